# The stand-ins for MKL. Programs link libleo_blas.so, a linker script that
# brings each of the libraries below only if the program calls it.

set(LEO_BLAS OpenBLAS CACHE STRING "gemm's host BLAS: OpenBLAS, MKL or BLIS")
set(LEO_MKL_ROOT "" CACHE PATH "The real MKL, for FFT and VSL or as the BLAS")

find_library(LEO_OpenBLAS_LIBRARY openblas REQUIRED)
find_library(LEO_LAPACKE_LIBRARY lapacke REQUIRED)
find_path(LEO_LAPACKE_INCLUDE lapacke.h REQUIRED)
set(Libraries ${LEO_OpenBLAS_LIBRARY} ${LEO_LAPACKE_LIBRARY})

if(LEO_MKL_ROOT)
  find_library(LEO_MKL_LIBRARY mkl_rt REQUIRED NO_DEFAULT_PATH
               HINTS ${LEO_MKL_ROOT} PATH_SUFFIXES lib lib/intel64)
  find_path(LEO_MKL_INCLUDE mkl_dfti.h REQUIRED NO_DEFAULT_PATH
            HINTS ${LEO_MKL_ROOT} PATH_SUFFIXES include include/mkl)
  list(APPEND Libraries ${LEO_MKL_LIBRARY})
endif()
if(LEO_BLAS STREQUAL BLIS)
  find_library(LEO_BLIS_LIBRARY blis REQUIRED)
endif()
if(NOT LEO_BLAS MATCHES "^(OpenBLAS|MKL|BLIS)$" OR NOT LEO_${LEO_BLAS}_LIBRARY)
  message(FATAL_ERROR "LEO_BLAS is OpenBLAS, BLIS, or MKL with LEO_MKL_ROOT")
endif()
set(LEO_HOST_BLAS ${LEO_${LEO_BLAS}_LIBRARY} PARENT_SCOPE)

set(Generated ${CMAKE_CURRENT_BINARY_DIR}/include)
set(LEO_GENERATED_INCLUDE ${Generated} PARENT_SCOPE)
include(Headers.cmake)

add_library(leoMklRuntime OBJECT
  AutomaticOffload.cpp Memory.cpp Service.cpp Sparse.cpp Transpose.cpp
  VectorMath.cpp)
target_include_directories(leoMklRuntime PRIVATE .. ../include ${Generated})
target_compile_options(leoMklRuntime PRIVATE -fPIC -fopenmp -fno-math-errno)
target_compile_definitions(leoMklRuntime PRIVATE LEO_VERSION="${PROJECT_VERSION}")
target_sources(leo PRIVATE $<TARGET_OBJECTS:leoMklRuntime>)

add_library(leo_mkl SHARED Forwarding.cpp)
target_include_directories(leo_mkl PRIVATE ../include ${Generated})
target_link_libraries(leo_mkl PRIVATE ${LEO_OpenBLAS_LIBRARY})

list(JOIN Libraries "\" \"" Quoted)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/libleo_blas.so
     CONTENT "INPUT(AS_NEEDED(libleo_mkl.so \"@Quoted@\"))\n" @ONLY)
add_dependencies(leo leo_mkl)
