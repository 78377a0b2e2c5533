// Eight threads offload in every way at once. The argument is how many
// directives they issue in all; memory must not grow after the first fifth.
// RUN: leo-cc %s -pthread -o %t && %t 20000
#include "../Execute/Inputs/expect.h"
#include <malloc.h>
#include <offload.h>
#include <pthread.h>
#include <stdint.h>

enum { Threads = 8, DirectivesInRound = 10, Length = 32 };

static long rounds;
static pthread_barrier_t measure;
static int *table;

static void *work(void *argument) {
  const int device = (intptr_t)argument % 2;
  int *p = ramp(Length, 0), *q = ramp(Length, 0);
  const _Offload_stream stream = _Offload_stream_create(device, 1);
  for (long round = 0; round <= rounds; round++) {
    if (round == rounds / 5 || round == rounds) {
      pthread_barrier_wait(&measure);
      pthread_barrier_wait(&measure);
    }
    long sum = 0, kept = round;
    p[1] = round;
#pragma offload_transfer target(mic : device) in(p : length(Length) free_if(0)) signal(p)
#pragma offload target(mic : device) nocopy(p) in(kept) wait(p) signal(&sum)
    sum = p[1] + kept++;
#pragma offload_wait target(mic : device) wait(&sum)
    EXPECT(sum, 2 * round);
#pragma offload target(mic : device) nocopy(kept) in(table : length(0) alloc_if(1) free_if(1))
    sum = kept + table[3];
    EXPECT(sum, round + 4);
#pragma offload target(mic) stream(stream) inout(q : length(Length))
    q[0]++;
#pragma offload target(mic) stream(stream) inout(q[1 : 2 : 2])
    q[3]++;
#pragma offload_wait target(mic) stream(stream)
    EXPECT(q[0] + q[3], 2 * round + 5);
#pragma offload target(mic : device) in(p : length(0) alloc_if(0) free_if(0)) if (round % 8)
    sum = p[2];
#pragma offload_transfer target(mic : device) out(p[1 : 1] : into(q[9 : 1]) alloc_if(0) free_if(0))
#pragma offload_transfer target(mic : device) nocopy(p : free_if(1))
    EXPECT(sum + q[9], round + 2);
  }
  return NULL;
}

static size_t bytes_in_use(void) {
  pthread_barrier_wait(&measure);
  const struct mallinfo2 heap = mallinfo2();
  pthread_barrier_wait(&measure);
  return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv) {
  rounds = atol(argv[1]) / DirectivesInRound / Threads;
  table = ramp(Length, 0);
  for (int device = 0; device < 2; device++) {
#pragma offload_transfer target(mic : device) in(table : length(Length) free_if(0))
  }
  pthread_t threads[Threads];
  pthread_barrier_init(&measure, NULL, Threads + 1);
  for (intptr_t i = 0; i < Threads; i++)
    pthread_create(&threads[i], NULL, work, (void *)i);
  const size_t early = bytes_in_use(), late = bytes_in_use();
  for (int i = 0; i < Threads; i++)
    pthread_join(threads[i], NULL);
  printf("heap: %zu kB after a fifth, %zu kB at the end\n", early >> 10, late >> 10);
  EXPECT(late < early + (256 << 10), 1);
  return 0;
}
