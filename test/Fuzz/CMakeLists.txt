# The fuzzers. `run` builds them in a folder of their own, with sanitizers.

add_link_options(-fsanitize=fuzzer)

add_executable(fuzz-directives Directives.cpp)
target_link_libraries(fuzz-directives PRIVATE leoSyntax leoGemm)

add_executable(fuzz-dialect Dialect.cpp)
target_link_libraries(fuzz-dialect PRIVATE leoDialect)

# The driver's library would bring the whole translator with it.
set(Driver CommandLine.cpp FileKind.cpp Files.cpp IccFlags.cpp Process.cpp
           Toolchain.cpp)
list(TRANSFORM Driver PREPEND ${PROJECT_SOURCE_DIR}/lib/Driver/)
add_executable(fuzz-flags Flags.cpp ${Driver})
target_include_directories(fuzz-flags PRIVATE ${PROJECT_BINARY_DIR}/lib/Driver)
target_link_libraries(fuzz-flags PRIVATE leoLLVM)
