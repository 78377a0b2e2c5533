# leo_library(NAME SOURCES... [DEPENDS libraries...]) declares one stage of the
# translator: a static library that may use LLVM and Clang.

add_library(leoLLVM INTERFACE)
target_include_directories(leoLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(leoLLVM INTERFACE ${PROJECT_SOURCE_DIR}/lib)
# A program takes what it needs from the archives, and so starts in a fifth of the
# time that loading the shared libraries takes.
file(GLOB Archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER Archives EXCLUDE REGEX "Tidy|Daemon|Fuzz|Testing")
target_link_libraries(leoLLVM INTERFACE
  "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${Archives};z;zstd,LLVM>")
target_link_options(leoLLVM INTERFACE -fuse-ld=lld LINKER:--gc-sections,--as-needed)

function(leo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" DEPENDS)
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_DEPENDS} leoLLVM)
endfunction()
