// LLVM's CUDA plugin and libleo against a fake driver. No GPU takes part.
//
// REQUIRES: nvptx
// RUN: rm -rf %t && mkdir %t && cd %t
//
// Every other function that the plugin looks for succeeds and does nothing.
// RUN: strings $(llvm-config --libdir)/libomptarget.so | \
// RUN:   grep -E '^cu[A-Z][A-Za-z0-9_]*$' | sort -u | \
// RUN:   sed 's/.*/__attribute__((weak)) int &(void) { return 0; }/' >rest.c
// RUN: clang-22 -shared -fPIC %S/Inputs/fake-driver.c rest.c -o libcuda.so
// RUN: leo-cc --offload-arch=sm_90 %s -L. -lcuda -o program
// RUN: env LD_LIBRARY_PATH=%t ./program | FileCheck %s

#include <stdio.h>

int fake_allocations(void), fake_pinned(void);
size_t fake_held(void);

void never(void) {
#pragma offload target(mic)
  puts("");
}

int main(void) {
  char *data = _mm_malloc(60 << 20, 64);
  // CHECK: pinned 1
  printf("pinned %d\n", fake_pinned());
  for (int i = 0; i < 20; i++) {
#pragma offload_transfer target(mic) in(data : length(1 << 20))
  }
  // CHECK: allocations 1
  printf("allocations %d\n", fake_allocations());
  for (int i = 2; i < 8; i++) {
#pragma offload_transfer target(mic) in(data : length(i << 20))
  }
  // CHECK: within an eighth 1
  printf("within an eighth %d\n", fake_held() <= 8 << 20);
  // This fits only if the idle blocks are given up.
#pragma offload_transfer target(mic) in(data : length(60 << 20))
  // CHECK: held 0 MB
  printf("held %zu MB\n", fake_held() >> 20);
  _mm_free(data);
}
