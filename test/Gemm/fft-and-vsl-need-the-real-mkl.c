// RUN: if grep -q LEO_REAL_MKL %{build}/include/leo2omp/mkl_config.h; then \
// RUN:   clang-22 %{cflags} %s -o %t %{libs} && %t | FileCheck %s; else \
// RUN:   not clang-22 %{cflags} -c %s -o %t 2>&1 | FileCheck %s --check-prefix=NO; fi
// CHECK: 3 -1 in range 1
// NO-DAG: error: call to 'DftiCreateDescriptor' {{.*}} come from the real MKL
// NO-DAG: error: call to 'vdRngUniform' {{.*}} -DLEO_MKL_ROOT

#include <mkl.h>
#include <stdio.h>

int main(void) {
  MKL_Complex16 x[2] = {{1, 0}, {2, 0}};
  double random = 0;
#pragma omp target map(random)
  {
    DFTI_DESCRIPTOR_HANDLE plan;
    DftiCreateDescriptor(&plan, DFTI_DOUBLE, DFTI_COMPLEX, 1, (MKL_LONG)2);
    DftiCommitDescriptor(plan);
    DftiComputeForward(plan, x);
    VSLStreamStatePtr stream;
    vslNewStream(&stream, VSL_BRNG_MT19937, 1);
    vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, 1, &random, 5, 6);
  }
  printf("%g %g in range %d\n", x[0].real, x[1].real, random >= 5 && random < 6);
}
