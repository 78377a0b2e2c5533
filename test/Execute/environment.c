// RUN: leo-cc %s -o %t
// RUN: env WHO=host %t | FileCheck %s --check-prefix=PLAIN
// PLAIN: 4 devices, physical 1, 2 threads, WHO=host
// RUN: env WHO=host OFFLOAD_DEVICES=3,2[0-3] OFFLOAD_INIT=on_start MIC_ENV_PREFIX=X \
// RUN:   X_OMP_NUM_THREADS=5 X_3_ENV='A=1|WHO=card' %t | FileCheck %s --check-prefix=PREFIX
// PREFIX: 2 devices, physical 3, 5 threads, WHO=card
// RUN: env MIC_STACKSIZE=40M %t 30 | FileCheck %s --check-prefix=STACK
// STACK: 4 devices
// RUN: not --crash %t 30
#include <offload.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  const size_t bytes = argc > 1 ? (size_t)atoi(argv[1]) << 20 : 1;
#pragma offload target(mic:1)
  {
    char *stack = __builtin_alloca(bytes);
    for (size_t i = bytes; i-- > 0;)
      ((volatile char *)stack)[i] = 0;
    printf("%d devices, physical %d, %d threads, WHO=%s\n",
           _Offload_number_of_devices(), _Offload_get_physical_device_number(),
           omp_get_max_threads(), getenv("WHO"));
  }
  return 0;
}
