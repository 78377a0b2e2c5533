// RUN: %{run} %s
#include <expect.h>
#include <unistd.h>

// A9 V1: however many maps come before the scalar's.
int main(void) {
  struct {
    int size, *data;
  } box = {4, ramp(4, 10)};
  int total = 0;
#pragma offload target(mic : 0) in(box.data : length(4)) signal(&total)
  total = box.data[3];
#pragma offload_wait target(mic : 0) wait(&total)
  EXPECT(total, 13);

  // G10 A8: in and out of one directive are inout, and leave it a plain value.
  int step = 1;
#pragma offload target(mic : 0) in(step) out(step)
  step++;
#pragma offload target(mic : 0) signal(&total)
  usleep(20000);
#pragma offload target(mic : 0) in(step) signal(&step)
  total = step;
  step = 50;
#pragma offload_wait target(mic : 0) wait(&total, &step)
  EXPECT(total, 2);
  return 0;
}
