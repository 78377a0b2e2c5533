// RUN: %{run} %s -pthread
#include <expect.h>
#include <gate.h>
#include <offload.h>
#include <pthread.h>

#define NEW alloc_if(1) free_if(0)
#define OLD alloc_if(0) free_if(0)
#define END alloc_if(0) free_if(1)

__attribute__((target(mic))) long trail, *shared;

// A1 A8 A9 A13 X19
static void captured_at_issue(void) {
  GATE(gate);
  int scalar = 1, list[2] = {2, 3}, both = 4, result = 0;
  long double wide = 5;
  char held, done;
#pragma offload target(mic:0) signal(&held)
  PASS(gate);
#pragma offload target(mic:0) in(scalar, list) signal(&done)
  result = scalar + list[1] + both++ + (int)wide;
  scalar = list[1] = both = wide = 100;
  EXPECT(_Offload_signaled(0, &done), 0);
  OPEN(gate);
  while (!_Offload_signaled(0, &done))
    sched_yield();
#pragma offload_wait target(mic:0) wait(&done, &held)
  EXPECT(result * 10 + both, 135);
}

// A11 X18 X20
static void regions_keep_their_order(void) {
  GATE(gate);
  int other = 0;
  for (int k = 1; k <= 3; k++) {
#pragma offload target(mic:0) nocopy(trail) signal(k)
    {
      PASS(gate);
      trail = trail * 10 + k;
    }
  }
#pragma offload target(mic:1) signal(1)
  other = 1;
#pragma offload_wait target(mic:1) wait(1)
#pragma omp taskwait
#pragma omp barrier
  EXPECT(other, 1);
  OPEN(gate);
#pragma offload target(mic:0) out(trail)
  {}
  EXPECT(trail, 123);
}

// A2 A5 A6 A7 X17
static void tags_are_values(void) {
  int *p = ramp(1, 0), *same = p;
  long ticket = 7;
#pragma offload target(mic:0) inout(p) signal(p)
  *p = 1;
#pragma offload target(mic:0) inout(p) signal(same)
  *p += 10;
#pragma offload target(mic:0) in(p) wait(p) signal(ticket++)
  trail = *p;
  EXPECT(*p, 11);
#pragma offload_wait target(mic:0) wait(same, ticket - 1)
#pragma offload_wait target(mic:0) (7)
  EXPECT(trail + ticket, 19);
}

// A10 A12
static void table_changes_at_issue(void) {
  GATE(gate);
  int *p = ramp(8, 1), *q = ramp(2, 0), seen = 0;
#pragma offload_transfer target(mic:0) in(q : length(2) NEW)
#pragma offload target(mic:0) in(q : length(0) OLD) signal(&gate)
  {
    PASS(gate);
    seen = q[1];
  }
  // These copies pass the region that is held.
#pragma offload_transfer target(mic:0) in(p : length(4) NEW) signal(p)
#pragma offload_wait target(mic:0) wait(p)
  q[1] = 77;
#pragma offload_transfer target(mic:0) in(q : length(2) OLD)
  // A buffer that is freed behind it makes way for a longer one at once.
#pragma offload_transfer target(mic:0) nocopy(p, q : END) signal(q)
#pragma offload_transfer target(mic:0) in(p : length(8) NEW) signal(p)
  OPEN(gate);
#pragma offload_wait target(mic:0) wait(p, q, &gate)
  p[7] = 0;
#pragma offload_transfer target(mic:0) out(p : length(8) END)
  EXPECT(seen + p[7], 85);
}

// A3
static void *finish(void *result) {
#pragma offload_wait target(mic:2) wait(result)
  return (void *)(long)*(int *)result;
}

__attribute__((noinline)) static void start(int *result, size_t gate, int seed) {
  int list[2] = {seed, seed}, kept = 3;
#pragma offload_transfer target(mic:2) in(kept) signal(0x100)
#pragma offload target(mic:2) out(result) in(list) nocopy(kept) signal(result) wait(0x100)
  {
    PASS(gate);
    *result = list[0] + list[1] + kept;
  }
}

static void across_functions_and_threads(void) {
  GATE(gate);
  int *result = ramp(1, 0);
  pthread_t thread;
  void *seen;
  start(result, gate, 20);
  pthread_create(&thread, 0, finish, result);
  OPEN(gate);
  pthread_join(thread, &seen);
  EXPECT(seen, 43);
}

// A14 A15 A16
static void streams(void) {
  GATE(gate);
  _Offload_stream slow = _Offload_stream_create(1, 2), quick = _Offload_stream_create(5, 2);
  int *p = ramp(2, 1), *back = ramp(2, 0), where = -1;
  EXPECT(quick, slow + 1);
#pragma offload_transfer target(mic) stream(slow) in(p : length(2) NEW)
#pragma offload target(mic) stream(slow) in(p : length(0) OLD)
  {
    PASS(gate);
    p[1] *= 21;
  }
#pragma offload_transfer target(mic) stream(slow) out(p[0:2] : into(back[0:2]) END)
#pragma offload target(mic) stream(quick) signal(&where)
  where = _Offload_get_device_number();
#pragma offload_wait target(mic) stream(quick)
  EXPECT(where, 1);
  EXPECT(_Offload_stream_completed(1, quick), 1);
  EXPECT(_Offload_stream_is_empty(slow), 0);
  EXPECT(_Offload_device_streams_completed(1), 0);
#pragma offload_wait target(mic:0) stream(0)
  OPEN(gate);
#pragma offload_wait target(mic) stream(0)
  EXPECT(back[1], 42);
  EXPECT(_Offload_stream_destroy(1, slow) && _Offload_stream_delete(quick), 1);
}

static void pointers_follow_their_regions(void) {
  GATE(gate);
  long a = 1, b = 2;
  GATE(started);
  shared = &a;
#pragma offload target(mic:0) inout(shared) signal(&a)
  {
    OPEN(started);
    PASS(gate);
    **(long *volatile *)&shared += 10;
  }
  PASS(started);
  shared = &b;
#pragma offload target(mic:0) inout(shared) signal(&b)
  *shared += 20;
  OPEN(gate);
#pragma offload_wait target(mic:0) wait(&a, &b)
  EXPECT(a * 100 + b, 1122);
}

static void each_thread_of_a_team(void) {
  int total = 0;
#pragma omp parallel num_threads(3) reduction(+ : total)
  {
    int members = 0;
#pragma offload target(mic:omp_get_thread_num()) signal(&members)
#pragma omp parallel reduction(+ : members)
    members++;
#pragma offload_wait target(mic:omp_get_thread_num()) wait(&members)
    total += members;
  }
  EXPECT(total, 6);
}

// Both threads use one counter, and each region must have its own.
static void regions_share_no_value(void) {
  GATE(first);
  GATE(second);
  int counter = 0, wrong = 0;
#pragma omp parallel num_threads(2) reduction(+ : wrong)
  {
    const int me = omp_get_thread_num();
    const size_t mine = me ? first : second, other = me ? second : first;
#pragma offload target(mic:0)
    {
      counter = me;
      OPEN(mine);
      PASS(other);
      wrong = counter != me;
    }
  }
  EXPECT(wrong, 0);
}

int main(void) {
  regions_share_no_value();
  captured_at_issue();
  regions_keep_their_order();
  tags_are_values();
  table_changes_at_issue();
  across_functions_and_threads();
  streams();
  pointers_follow_their_regions();
  each_thread_of_a_team();
  return 0;
}
