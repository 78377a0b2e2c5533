// RUN: %{run} %s
#include <expect.h>

// P1 P5: nocopy of a member that this call never set looks the host's value up.
int main(void) {
  struct {
    int size, *data;
  } box = {4, ramp(4, 10)};
  int *alias = box.data, last = 0;
#pragma offload_transfer target(mic) in(alias : length(4) free_if(0))
  alias[3] = 0;
#pragma offload target(mic) nocopy(box.data)
  last = box.data[3];
  EXPECT(last, 13);

  // The same when the flags are only false at run time.
  __typeof__(box) other = box;
#pragma offload target(mic) nocopy(other.data : length(4) free_if(last < 0))
  last = other.data[2];
  EXPECT(last, 12);

  // V1 V15: an unnamed local was sent, so a later out finds its value.
  int seen = 5;
#pragma offload target(mic)
  last = seen;
  seen = 6;
#pragma offload target(mic) out(seen)
  last = seen;
  EXPECT(seen, 5);
  return 0;
}
