# The gemm dispatch and its back ends.

add_library(leoGemmRuntime OBJECT
  Check.cpp Cpu.cpp Dispatch.cpp HostBlas.cpp LiftedTask.cpp Magma.cpp
  Residence.cpp Small.cpp Spellings.cpp Threads.cpp Verbose.cpp Xerbla.cpp)
target_include_directories(leoGemmRuntime PRIVATE
  .. ../include ${LEO_GENERATED_INCLUDE})
target_compile_options(leoGemmRuntime PRIVATE
  -fPIC -fopenmp -fvisibility-inlines-hidden -fno-semantic-interposition)
target_compile_definitions(leoGemmRuntime PRIVATE
  LEO_BLAS_NAME="${LEO_BLAS}" LEO_BLAS_LIBRARY="${LEO_HOST_BLAS}")
target_sources(leo PRIVATE $<TARGET_OBJECTS:leoGemmRuntime>)

set_property(GLOBAL APPEND PROPERTY LEO_WRAPPED_SYMBOLS __kmpc_omp_task_alloc)

function(leo_tile_kernels name bytes registers)
  add_library(leo${name}Tiles OBJECT Tiles.cpp)
  target_compile_definitions(leo${name}Tiles PRIVATE LEO_KERNELS=${name}Kernels
    LEO_VECTOR_BYTES=${bytes} LEO_REGISTERS=${registers})
  # Optimised in every build type: the loops over registers must be unrolled.
  target_compile_options(leo${name}Tiles PRIVATE
    -fPIC -O2 -fno-vectorize -fno-slp-vectorize ${ARGN})
  target_sources(leo PRIVATE $<TARGET_OBJECTS:leo${name}Tiles>)
endfunction()
leo_tile_kernels(Portable 16 16)
leo_tile_kernels(Avx2 32 16 -march=x86-64-v3)
leo_tile_kernels(Avx512 64 32 -march=x86-64-v4 -mprefer-vector-width=512)

option(LEO_CUDA "Build the cuBLAS back end if CUDA is found" ON)
if(LEO_CUDA)
  find_package(CUDAToolkit QUIET)
endif()
if(TARGET CUDA::cublas)
  message(STATUS "gemm on NVIDIA GPUs: cuBLAS of CUDA ${CUDAToolkit_VERSION}")
  target_sources(leoGemmRuntime PRIVATE Cublas.cpp)
  target_include_directories(leoGemmRuntime SYSTEM PRIVATE
    ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(leoGemmRuntime PRIVATE
    LEO_CUBLAS_LIBRARY="${CUDA_cublas_LIBRARY}")
  list(GET CUDAToolkit_INCLUDE_DIRS 0 Include)
  set(LEO_CUDA_INCLUDE ${Include} CACHE INTERNAL "For the tests")
  set(LEO_CUDA_MAJOR ${CUDAToolkit_VERSION_MAJOR} CACHE INTERNAL "For the tests")
else()
  unset(LEO_CUDA_INCLUDE CACHE)
  message(STATUS "gemm on NVIDIA GPUs: off")
  target_sources(leoGemmRuntime PRIVATE NoCublas.cpp)
endif()
