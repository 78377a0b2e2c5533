# leo_library(NAME SOURCES... [DEPENDS libraries...]) declares one stage of the
# translator: a static library that may use LLVM and Clang.

find_library(LEO_CLANG_LIBRARY clang-cpp REQUIRED
             HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)

add_library(leoLLVM INTERFACE)
target_include_directories(leoLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(leoLLVM INTERFACE ${PROJECT_SOURCE_DIR}/lib)
# A program with the property LEO_LEXER_ONLY takes the little that it needs from
# the archives, and starts in a tenth of the time that the shared libraries take.
set(Archives clangOptions clangLex clangBasic LLVMOption LLVMTargetParser
             LLVMSupport LLVMDemangle)
list(TRANSFORM Archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/lib\\0.a")
target_link_libraries(leoLLVM INTERFACE
  "$<IF:$<BOOL:$<TARGET_PROPERTY:LEO_LEXER_ONLY>>,${Archives},${LEO_CLANG_LIBRARY};LLVM>")
target_link_options(leoLLVM INTERFACE -fuse-ld=lld)

function(leo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" DEPENDS)
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_DEPENDS} leoLLVM)
endfunction()
