// RUN: leo-cc %s -o %t && %t
#include <expect.h>
#include <malloc.h>

static void offload(long first, long count) {
  int *p = ramp(4, 0);
  for (long tag = first; tag < first + count; tag++) {
#pragma offload_transfer target(mic:0) in(p : length(4)) signal(tag)
    if (tag % 100 == 0) {
#pragma offload_wait target(mic:0) wait(tag)
    }
  }
#pragma offload_wait target(mic:0) wait(1, first + count - 1)
  free(p);
}

int main(void) {
  offload(1, 20000);
  const size_t before = mallinfo2().uordblks;
  offload(20001, 60000);
  EXPECT(mallinfo2().uordblks < before + (1 << 20), 1);
}
