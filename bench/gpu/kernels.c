/* Three kernels, each as LEO for the translator, as a literal port, and as
   OpenMP that was written for a GPU. docs/gpu.md gives the method. */

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

typedef void Kernel(float *a, float *b, int n);
enum { Steps = 10 };

#define PRAGMA(text) _Pragma(#text)
#define RESIDENT length(0) alloc_if(0) free_if(0)

#define TRIAD for (int i = 0; i < n; i++) a[i] = 0.5f * a[i] + 3 * b[i];
#define STENCIL                                                                \
  for (int y = 1; y < n - 1; y++)                                              \
    for (int x = 1; x < n - 1; x++)                                            \
      a[y * n + x] = 0.25f * (b[y * n + x - 1] + b[y * n + x + 1] +            \
                              b[(y - 1) * n + x] + b[(y + 1) * n + x]);
#define BODIES                                                                 \
  for (int i = 0; i < n; i++) {                                                \
    float force = 0;                                                           \
    for (int j = 0; j < n; j++) {                                              \
      const float x = b[j] - b[i], y = b[n + j] - b[n + i],                    \
                  z = b[2 * n + j] - b[2 * n + i];                             \
      const float square = x * x + y * y + z * z + 1;                          \
      force += x / (square * sqrtf(square));                                   \
    }                                                                          \
    a[i] = force;                                                              \
  }

static void triad_translated(float *a, float *b, int n) {
  for (int step = 0; step < Steps; step++) {
#pragma offload target(mic) in(a, b : RESIDENT)
#pragma omp parallel for num_threads(240)
    TRIAD
  }
}

static void stencil_translated(float *a, float *b, int n) {
#pragma offload target(mic) in(a, b : RESIDENT)
  for (int step = 0; step < Steps; step++) {
#pragma omp parallel for collapse(2)
    STENCIL
  }
}

static void bodies_translated(float *a, float *b, int n) {
  for (int step = 0; step < Steps; step++) {
#pragma offload target(mic) in(a, b : RESIDENT)
#pragma omp parallel for
    BODIES
  }
}

#define PEERS(name, clauses, loop)                                             \
  static void name##_literal(float *a, float *b, int n) {                      \
    for (int step = 0; step < Steps; step++) {                                 \
      PRAGMA(omp target)                                                       \
      PRAGMA(omp parallel for clauses)                                         \
      loop                                                                     \
    }                                                                          \
  }                                                                            \
  static void name##_tuned(float *a, float *b, int n) {                        \
    for (int step = 0; step < Steps; step++) {                                 \
      PRAGMA(omp target teams distribute parallel for clauses)                 \
      loop                                                                     \
    }                                                                          \
  }
PEERS(triad, , TRIAD)
PEERS(stencil, collapse(2), STENCIL)
PEERS(bodies, , BODIES)

static int is_gpu;

/* Returns whether the results agree and, on a GPU, the targets are met. */
static int compare(const char *name, int n, size_t size, Kernel *translated,
                   Kernel *literal, Kernel *tuned) {
  Kernel *const kernels[] = {translated, literal, tuned};
  double best[] = {INFINITY, INFINITY, INFINITY}, sums[3] = {0};
  float *a = calloc(size, sizeof *a), *b = malloc(size * sizeof *b);
  for (size_t i = 0; i < size; i++)
    b[i] = (float)(i % 97);
#pragma omp target data map(to : a[0 : size], b[0 : size])
  for (int round = 0; round < 7; round++)
    for (int k = 0; k < 3; k++) {
      const double start = omp_get_wtime();
      kernels[k](a, b, n);
      best[k] = fmin(best[k], omp_get_wtime() - start);
      if (round < 6)
        continue;
#pragma omp target update from(a[0 : size])
      for (size_t i = 0; i < size; i++)
        sums[k] += fabsf(a[i]);
    }
  free(a);
  free(b);
  const int agree = sums[0] > 0 && fabs(sums[0] - sums[1]) <= 1e-4 * sums[1];
  const int fast =
      !is_gpu || (best[1] / best[0] >= 20 && best[2] / best[0] >= 0.95);
  printf("%-12s %10.3f %10.2f %10.2f%s\n", name, 1e3 * best[0] / Steps,
         best[1] / best[0], best[2] / best[0],
         !agree ? "  WRONG" : !fast ? "  BELOW TARGET" : "");
  return agree && fast;
}

#define COMPARE(label, name, n, size)                                          \
  compare(label, n, size, name##_translated, name##_literal, name##_tuned)

int main(int argc, char **argv) {
  is_gpu = argc > 1;
  const int cells = is_gpu ? 1 << 26 : 1 << 20, side = is_gpu ? 8192 : 768,
            bodies = is_gpu ? 1 << 16 : 512;
  printf("%-12s %10s %10s %10s\n", "kernel", "ms", "x literal", "x tuned");
  int good = COMPARE("triad", triad, cells, cells);
  good &= COMPARE("stencil", stencil, side, (size_t)side * side);
  good &= COMPARE("n-body", bodies, bodies, 3 * (size_t)bodies);
  if (!is_gpu)
    good &= COMPARE("tiny triad", triad, 64, 64);
  return !good;
}
