// Intel's vector classes compute lane by lane, and mix with intrinsics.
// RUN: %{intel-cc} -std=c++11 %s -lm -o %t && %t | FileCheck %s

#include <mathimf.h>
#include <micvec.h>
#include <stdio.h>

int main() {
  F32vec16 wide = F32vec16(3) * 2.0f - 2.0f;
  wide[5] = 16;
  wide += sqrt(wide);
  // CHECK: 6 20 110
  printf("%g %g %g\n", wide[0], wide[5], _mm512_reduce_add_ps(wide));
  const F64vec4 narrow = simd_max(F64vec4(4, 3, 2, 1), _mm256_set1_pd(2.5));
  // CHECK-NEXT: 2.5 4 12
  printf("%g %g %g\n", narrow[0], narrow[3], reduce_add(narrow));
  // CHECK-NEXT: 0.25 0.5
  printf("%g %g\n", invsqrtf(16), cdfnorm(0));
}
