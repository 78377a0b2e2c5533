// The loops that a GPU kernel runs for a gemm left in place. Here they run on
// the CPU, against the plain reference, and are then compiled for a GPU.
//
// RUN: clang++-22 -O1 -std=c++17 %{cflags} -DLEO_GPU_GEMM %s -o %t %{libs}
// RUN: env MKL_VERBOSE=1 %t | FileCheck %s --implicit-check-not=MKL_VERBOSE
// CHECK-COUNT-2: {{[sz]}}: 0 wrong
//
// RUN: clang-22 -O1 -fopenmp --offload-arch=sm_90 -nogpulib -nogpuinc --cuda-feature=+ptx80 \
// RUN:   --offload-device-only -isystem %{build}/include/leo2omp -S -emit-llvm \
// RUN:   %S/Inputs/gemm-in-a-kernel.c -o - | \
// RUN:   FileCheck %s --check-prefix=GPU --implicit-check-not='declare {{.*}}gemm'
// GPU: define weak {{.*}} @cblas_dgemm(

#include <mkl_blas.h>

#include "Inputs/random-products.h"

/// Calls a BLAS routine with the arguments of its twin in leo_gemm.h.
template <auto Routine> struct InPlace;
template <class... Parameters, void Routine(Parameters...)>
struct InPlace<Routine> {
  template <class P>
  using Loose = std::conditional_t<std::is_pointer_v<P>, const void *,
                                   std::conditional_t<std::is_enum_v<P>, int, P>>;
  static void call(int, Loose<Parameters>... Arguments) {
    Routine((Parameters)Arguments...);
  }
};

int main() {
#pragma omp target
  {
  }
#define IN_PLACE(p, T)                                                         \
  checkType<T, InPlace<cblas_##p##gemm>::call, InPlace<p##gemm>::call,         \
            InPlace<cblas_##p##gemm_batch_strided>::call,                      \
            InPlace<cblas_##p##gemm_batch>::call>(*#p, 200)
  IN_PLACE(s, float);
  IN_PLACE(z, std::complex<double>);
}
