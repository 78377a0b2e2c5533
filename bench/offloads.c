/* Usage: offloads CASE COUNT. Prints the best time of one step, in seconds.
   With -DPLAIN, each case is the port that a textbook would give, or the
   plain copy that it is compared with. */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef PLAIN
#include <offload.h>
#define NEW alloc_if(1) free_if(0)
#define OLD alloc_if(0) free_if(0)
#endif

static float *source, *result;
static long count;

// clang-format off
static void transfer(void) {
  float *a = source, *b = result;
  const long n = count;
#ifdef PLAIN
#pragma omp target map(to : a[0:n]) map(from : b[0:n])
#else
#pragma offload target(mic) in(a : length(n)) out(b : length(n))
#endif
  b[n - 1] = a[n - 1];
}

static void two_copies(void) {
  memcpy(result, source, count * sizeof(float));
  memcpy(source, result, count * sizeof(float));
}

static void hold(float *a, long n) {
#ifdef PLAIN
#pragma omp target enter data map(to : a[0:n])
#else
#pragma offload_transfer target(mic) in(a : length(n) NEW)
#endif
}

static void resident(void) {
  float *a = source;
  const long n = count;
#ifdef PLAIN
#pragma omp target
#else
#pragma offload target(mic) in(a : length(0) OLD)
#endif
  for (long i = 0; i < n; i++)
    a[i] += 1;
}

static void signalled(void) {
  float *a = source;
  const long n = count;
  char done;
#ifdef PLAIN
#pragma omp target nowait depend(out : done)
#else
#pragma offload target(mic:0) in(a : length(0) OLD) signal(&done)
#endif
#pragma omp parallel for if(n > 1)
  for (long i = 0; i < n; i++)
    for (int k = 0; k < (n > 1 ? 2000 : 1); k++)
      a[i] = a[i] * 0.999f + 1;
#ifdef PLAIN
#pragma omp taskwait depend(in : done)
#else
#pragma offload_wait target(mic:0) wait(&done)
#endif
}

static void nested(void) {
  float *a = source;
  const long n = count;
#pragma omp parallel num_threads(2)
#pragma omp master
#ifdef PLAIN
#pragma omp target
#else
#pragma offload target(mic) in(a : length(0) OLD)
#endif
#pragma omp parallel for
  for (long i = 0; i < n; i++)
    for (int k = 0; k < 2000; k++)
      a[i] = a[i] * 0.999f + 1;
}

static void raise_tag(const char *tag) {
#ifndef PLAIN
#pragma offload target(mic:0) signal(tag)
  {}
#endif
}

static void streamed(void) {
  float *a = source;
#ifdef PLAIN
  for (int k = 0; k < 16; k++)
#pragma omp target nowait depend(inout : count)
    a[0] += 1;
#pragma omp taskwait
#else
  static _Offload_stream stream;
  if (!stream)
    stream = _Offload_stream_create(0, 1);
  for (int k = 0; k < 16; k++)
#pragma offload target(mic) in(a : length(0) OLD) stream(stream)
    a[0] += 1;
#pragma offload_wait target(mic) stream(stream)
#endif
}

static void into(void) {
  float *a = source, *b = result;
  const long n = count;
#ifdef PLAIN
  memcpy(a, b, n * sizeof *a);
#else
#pragma offload_transfer target(mic) in(b[0:n] : into(a[0:n]) OLD)
#endif
}

static void strided(void) {
  float *a = source;
  const long n = count / 3;
#ifdef PLAIN
  for (long i = 0; i < n; i++)
    result[3 * i] = a[3 * i];
#else
#pragma offload_transfer target(mic) in(a[0:n:3] : OLD)
#endif
}
// clang-format on

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*step)(void);
  } cases[] = {{"transfer", transfer}, {"memcpy", two_copies},
               {"resident", resident}, {"crowded", resident},
               {"signal", signalled},  {"stream", streamed},
               {"into", into},         {"strided", strided},
               {"nested", nested},     {"tagged", signalled}};
  void (*step)(void) = NULL;
  for (size_t i = 0; argc == 3 && i < sizeof cases / sizeof *cases; i++)
    if (strcmp(argv[1], cases[i].name) == 0)
      step = cases[i].step;
  if (!step)
    return 2;
  count = atol(argv[2]);
  source = malloc(count * sizeof(float));
  result = malloc(count * sizeof(float));
  for (long i = 0; i < count; i++)
    source[i] = result[i] = 1;
  if (step != transfer && step != two_copies)
    hold(source, count);
  if (strcmp(argv[1], "crowded") == 0)
    for (int i = 0; i < 100000; i++)
      hold(calloc(4, sizeof(float)), 4);
  if (strcmp(argv[1], "tagged") == 0)
    for (int i = 0; i < 100000; i++)
      raise_tag(malloc(1));

  step();
  double best = 1e9;
  for (int round = 0; round < 5; round++) {
    const double start = omp_get_wtime();
    long steps = 0;
    do
      for (int i = 0; i < (count < 4096 ? 32 : 1); i++, steps++)
        step();
    while (omp_get_wtime() - start < 0.01);
    const double each = (omp_get_wtime() - start) / steps;
    best = each < best ? each : best;
  }
  printf("%g\n", best);
  return 0;
}
