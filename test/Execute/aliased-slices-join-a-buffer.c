// RUN: %{run} %s
#include <expect.h>

// M9 M11: a slice whose first element is mapped need not have element 0 mapped.
int main(void) {
  int *whole = ramp(16, 0), *tail = whole + 4, sum = 0;
#pragma offload target(mic) in(tail : length(12)) in(whole[6 : 2])
  sum = tail[0] + whole[7];
  EXPECT(sum, 11);

#pragma offload_transfer target(mic) nocopy(tail : length(12) alloc_if(1))
#pragma offload target(mic) in(whole[6 : 3 : 2])
  sum = whole[6] + whole[10];
  EXPECT(sum, 16);

  // M9: items are allocated in the order of their clauses.
  int *a = ramp(4, 0), *wide = ramp(8, 0), *narrow = wide;
#pragma offload_transfer target(mic) in(a : length(4)) nocopy(wide : length(8) alloc_if(1)) \
    in(narrow : length(2))
#pragma offload target(mic) nocopy(wide : free_if(1))
  sum = wide[1];
  EXPECT(sum, 1);
  return 0;
}
