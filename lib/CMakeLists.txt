add_subdirectory(Report)
add_subdirectory(Source)

add_subdirectory(Dialect)

add_subdirectory(Translate)

add_subdirectory(Runtime)
