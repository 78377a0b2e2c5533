// RUN: %{run} %s
// RUN: env OFFLOAD_DEVICES=none %t.wrapped
// RUN: env OFFLOAD_DEVICES=none %t.migrated
#include <expect.h>
#include <offload.h>

__attribute__((target(mic))) int team(void) {
  int size = 0;
#pragma omp parallel reduction(+ : size)
  size++;
  return size;
}

// S4 S9 X14 M14
static void on_the_host(int wanted, int number) {
  int x = 1, *p = ramp(2, 1), *none = 0, other[2] = {0}, side;
  _Offload_status status = OFFLOAD_STATUS_INITIALIZER;
#pragma offload target(mic:number) if(wanted) status(status) in(x) \
    in(p : length(none[0]) into(other)) signal(&x)
  {
    side = _Offload_get_device_number();
    x = *p++ += 5;
  }
  EXPECT(side, -1);
  EXPECT(x * 10 + *p + other[0], 62);
  EXPECT(status.result, OFFLOAD_DISABLED);
#pragma offload_transfer target(mic:number) if(wanted) out(p : length(none[0]) alloc_if(0))
#pragma offload_wait target(mic:number) if(wanted) wait(&x)
}

// S1 S2 S8
static void status(void) {
  _Offload_status s;
  int *p = ramp(100, 0), ran = 0;
  OFFLOAD_STATUS_INIT(s);
  EXPECT(s.result, OFFLOAD_DISABLED);
#pragma offload target(mic:6) status(s) in(p : length(100)) out(ran)
  ran = p[1];
  EXPECT(s.result, OFFLOAD_SUCCESS);
  EXPECT(s.device_number, 2);
  EXPECT(s.data_sent, 400);
  EXPECT(s.data_received, 4);
#pragma offload target(mic) status(s) nocopy(p : length(1L << 50) alloc_if(1))
  ran = 2;
  EXPECT(s.result * 10 + ran, OFFLOAD_OUT_OF_MEMORY * 10 + 1);
}

// S5 S7 S10 X16
static void with_no_device(void) {
  _Offload_status s;
  int ran = 0;
#pragma offload target(mic) optional in(ran)
  ran += 1;
#pragma offload target(mic) mandatory status(s)
  ran += 10;
  EXPECT(ran * 10 + s.result, 10 + OFFLOAD_UNAVAILABLE);
#pragma offload_transfer target(mic) optional signal(&s)
#pragma offload_wait target(mic) optional wait(&s)
}

// X21 X22 X23 X25
static void a_whole_program(void) {
  int size, numbers = 0;
#pragma offload target(mic:1)
  omp_set_num_threads(3);
#pragma offload target(mic:1) signal(&size)
  size = team();
#pragma offload target(mic:1) wait(&size)
#pragma omp parallel
  {
#pragma omp barrier
#pragma omp critical
    numbers += omp_get_thread_num() + 10 * _Offload_get_device_number();
  }
  EXPECT(size * 100 + numbers, 333);
  EXPECT(omp_get_max_threads_target(TARGET_MIC, 1) * 10 + team(), 32);
#pragma offload target(mic)
  {
    volatile char big[11 << 20];
    big[0] = big[sizeof big - 1] = 1;
    size = big[0] + fflush(stdout);
  }
  EXPECT(size, 1);
}

static int as_a_body(int which) {
  int *p = ramp(1, 0), last = 1;
  if (which == 0)
#pragma offload target(mic) inout(p : alloc_if(1) free_if(last))
    if (last) *p = 1; else *p = 2;
  else if (which == 1)
#pragma offload_transfer target(mic) in(p)
    ;
  else
    switch (which) {
    case 2:
#pragma offload_transfer target(mic) in(p : free_if(0))
#pragma offload target(mic) out(p : alloc_if(0))
      do ++*p; while (*p < 3);
    }
  return *p;
}

int main(void) {
  on_the_host(0, -7);
  if (!_Offload_number_of_devices()) {
    with_no_device();
    return 0;
  }
  status();
  a_whole_program();
  EXPECT(as_a_body(0) * 100 + as_a_body(1) * 10 + as_a_body(2), 103);
  return 0;
}
