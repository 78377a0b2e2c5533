cmake_minimum_required(VERSION 3.25)

# The runtime is written against Clang's OpenMP, so Clang builds the project.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(leo2omp VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(LEO_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${LEO_WERROR}>:-Werror>)
add_compile_options(
  --warning-suppression-mappings=${PROJECT_SOURCE_DIR}/cmake/system-warnings.txt)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
include(cmake/LeoLibrary.cmake)

option(LEO_FORTRAN "Translate Fortran if Flang and its libraries are found" ON)
if(LEO_FORTRAN AND EXISTS ${LLVM_TOOLS_BINARY_DIR}/flang AND
   EXISTS ${LLVM_LIBRARY_DIR}/libFortranSemantics.a)
  set(LEO_FLANG ${LLVM_TOOLS_BINARY_DIR}/flang)
endif()

add_subdirectory(lib)
add_subdirectory(tool)
include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
