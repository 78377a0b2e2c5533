// RUN: leo-cc %s -o %t
// RUN: not %t 0 2>&1 | FileCheck %s --check-prefixes=ALL,ABSENT,LINE
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefixes=ALL,OVERLAP
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefixes=ALL,ABSENT
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefixes=ALL,NEGATIVE
// RUN: not %t 4 2>&1 | FileCheck %s --check-prefixes=ALL,SIZE
// RUN: not %t 5 2>&1 | FileCheck %s --check-prefixes=ALL,TAG
// RUN: not %t 6 2>&1 | FileCheck %s --check-prefixes=ALL,NUMBER
// RUN: not %t 7 2>&1 | FileCheck %s --check-prefixes=ALL,FUNCTION
// RUN: not %t 8 2>&1 | FileCheck %s --check-prefixes=ALL,EXIT
// RUN: not %t 9 2>&1 | FileCheck %s --check-prefixes=ALL,STREAM
// RUN: not %t 10 2>&1 | FileCheck %s --check-prefixes=ALL,ABSENT
// RUN: not %t 11 2>&1 | FileCheck %s --check-prefixes=ALL,COUNT
// RUN: not %t 12 2>&1 | FileCheck %s --check-prefixes=ALL,EMPTY
// RUN: not %t 13 2>&1 | FileCheck %s --check-prefixes=ALL,ABSENT
// RUN: env OFFLOAD_DEVICES=none not %t 5 2>&1 | FileCheck %s --check-prefixes=ALL,NONE
// ALL-DAG: output so far
#include <expect.h>
#include <offload.h>

int main(int argc, char **argv) {
  int *p = ramp(8, 0), *q = p + 2, *none = 0, *rows[2] = {p, q}, sizes[2] = {1, 1}, list[4];
  int (*host_only)(int) = abs, minus = -argc;
  printf("output so far\n");
  // S3 S6
  // NONE-DAG: offload error: cannot offload to MIC - device is not available
#pragma offload_transfer target(mic) in(p : length(4) free_if(0))
  switch (atoi(argv[1])) {
  case 0: // X10
    // ABSENT-DAG: 'present' {{.*}} does not exist
    // LINE-DAG: the directive at {{.*}}misuse.c:[[#@LINE+1]] failed
#pragma offload target(mic:1) in(p : length(0) alloc_if(0))
    *p = 1;
    break;
  case 1: // M6
    // OVERLAP-DAG: extension not allowed
#pragma offload_transfer target(mic) in(q : length(4))
    break;
  case 2: // M3
#pragma offload_transfer target(mic) out(q : length(3) alloc_if(0) free_if(0))
    break;
  case 3: // M22
    // NEGATIVE-DAG: memory allocation of zero or negative length
#pragma offload_transfer target(mic:1) in(p : length(minus))
    break;
  case 4: // M13
    // SIZE-DAG: size of the source 12 differs from size of the destination 8
#pragma offload_transfer target(mic) in(q[0:3] : into(p[0:2]))
    break;
  case 5: // A4
    // TAG-DAG: device 0 does not have a pending signal for wait(
#pragma offload_transfer target(mic:1) signal(p)
#pragma offload_wait target(mic:0) wait(p)
    break;
  case 6:
    // NUMBER-DAG: expected a number greater than or equal to -1
#pragma offload_transfer target(mic:minus) optional
    break;
  case 7:
    // FUNCTION-DAG: cannot find function name for address
#pragma offload target(mic)
    minus = host_only(1);
    break;
  case 8:
    // EXIT-DAG: process on the device 1 unexpectedly exited with code 0
#pragma offload target(mic:1)
    exit(0);
    break;
  case 9:
    // STREAM-DAG: there was created no streams
#pragma offload_wait target(mic) stream(3)
    break;
  case 10: // M24
#pragma offload_transfer target(mic) in(none : length(0) alloc_if(0) free_if(0))
    break;
  case 11:
    // COUNT-DAG: number of extent length elements is less than described
#pragma offload_transfer target(mic) in(rows[0:argc] : extent(0 : sizes[0:1]))
    break;
  case 12: // M23
    // EMPTY-DAG: data transfer of zero or negative size
#pragma offload_transfer target(mic) in(list[0:minus])
    break;
  case 13: // M2 M12
#pragma offload_transfer target(mic:1) nocopy(p[2:2] : alloc(p[1:4]) alloc_if(1))
#pragma offload_transfer target(mic:1) out(p : length(0) alloc_if(0))
    break;
  }
  return 0;
}
