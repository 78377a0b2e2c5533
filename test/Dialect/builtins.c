// What icc had built in works with no #include, and beside the usual headers.
// RUN: %{intel-cc} -std=gnu89 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu %s -c -o %t.o
// RUN: %{intel-cc} -std=c99 -O2 %s -o %t && %t | FileCheck %s
// RUN: %{intel-cc} -x c++ -std=c++98 -DHEADERS %s -o %t && %t | FileCheck %s

#ifdef HEADERS
#include <malloc.h>
#include <mm_malloc.h>
#include <xmmintrin.h>
#endif
#include <stdio.h>

static __forceinline unsigned __int64 twice(unsigned __int64 n) { return 2 * n; }

int main(void) {
  int count = 0, offset;
#pragma omp target map(from : offset)
  {
    char *block = (char *)_mm_malloc(10, 4096);
    __assume_aligned(block, 4096);
    _mm_prefetch(block, _MM_HINT_ET1);
    _mm_delay_32(100);
    offset = (int)((size_t)block % 4096);
    _mm_free(block);
  }
  // CHECK: 0 8589934592
  printf("%d %llu\n", offset, twice(1ull << 32));
  // CHECK-NEXT: 3 2 5 32 40
  printf("%u %d %d %d %ld\n", _mm_countbits_32(0x70), _mm_tzcnti_32(-1, 0x24),
         _mm_tzcnti_32(2, 0x24), _mm_tzcnti_32(5, 0x24),
         _mm_tzcnti_64(0, 1ul << 40 | 1));
  // CHECK-NEXT: 3f800000 1
  printf("%x %d\n", __intel_castf32_u32(1.0f), _InterlockedIncrement(&count));
  return _rdtsc() == 0;
}
