add_subdirectory(Report)
add_subdirectory(Source)

add_subdirectory(Dialect)
add_subdirectory(Gemm)

add_subdirectory(Syntax)
add_subdirectory(Record)
add_subdirectory(Analysis)
add_subdirectory(Emit)
add_subdirectory(Translate)
add_subdirectory(Fortran)

add_subdirectory(Plugin)
add_subdirectory(Runtime)

# Last, since it reads the symbols that the runtime wraps.
add_subdirectory(Driver)
add_subdirectory(Verify)
