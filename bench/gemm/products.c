// Times C += A B on square matrices: a batch call in an offloaded region,
// against a threaded loop of OpenBLAS calls and MKL's batch call on the host's
// own arrays. A batch that fits the cache is repeated within each timing. The
// three take turns, and each keeps its best time.

#include <dlfcn.h>
#include <math.h>
#include <mkl.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define KEPT length(0) alloc_if(0) free_if(0)

enum { CACHED_BYTES_PER_THREAD = 256 << 10, STREAMED_BYTES = 384 << 20 };
enum { REPEATS = 16 };
enum { LEO, OPENBLAS, MKL, CONTESTANTS };

static const int element_sizes[] = {4, 8, 8, 16};
static void *libraries[CONTESTANTS];
static void (*set_openblas_threads)(int);
static double peak, bandwidth; // Double-precision flop/s, and bytes/s.

typedef struct {
  int type, n, count;
  char *a, *b, *c;
} Problem;

#pragma offload_attribute(push, target(mic))
typedef void Gemm(const char *, const char *, const int *, const int *,
                  const int *, const void *, const void *, const int *,
                  const void *, const int *, const void *, void *, const int *);
typedef void Batch(const char *, const char *, const int *, const int *,
                   const int *, const void *, const void *, const int *,
                   const int *, const void *, const int *, const int *,
                   const void *, void *, const int *, const int *, const int *);

static const void *one(int type) {
  static const float single[2] = {1};
  static const double twice[2] = {1};
  return type % 2 ? (const void *)twice : single;
}

static void call_batch(Batch *batch, int type, int n, int count, char *a,
                       char *b, char *c) {
  int stride = n * n;
  batch("N", "N", &n, &n, &n, one(type), a, &n, &stride, b, &n, &stride,
        one(type), c, &n, &stride, &count);
}

static Batch *own_batch(int type) {
  return type == 0   ? (Batch *)sgemm_batch_strided
         : type == 1 ? (Batch *)dgemm_batch_strided
         : type == 2 ? (Batch *)cgemm_batch_strided
                     : (Batch *)zgemm_batch_strided;
}
#pragma offload_attribute(pop)

static void *routine(int library, int type, const char *name) {
  char symbol[32];
  snprintf(symbol, sizeof symbol, "%c%s", "sdcz"[type], name);
  return dlsym(libraries[library], symbol);
}

static void multiply(int who, void *peer, Problem p, int repeats) {
  int type = p.type, n = p.n, count = p.count;
  char *a = p.a, *b = p.b, *c = p.c;
  size_t step = (size_t)n * n * element_sizes[type];
  if (who == LEO) {
#pragma offload target(mic : 0) in(a, b, c : KEPT) in(type, n, count, repeats)
    for (int r = 0; r < repeats; r++)
      call_batch(own_batch(type), type, n, count, a, b, c);
    return;
  }
  for (int r = 0; r < repeats; r++) {
    if (who == MKL && count > 1) {
      call_batch(peer, type, n, count, a, b, c);
      continue;
    }
#pragma omp parallel for if (count > 1)
    for (int i = 0; i < count; i++)
      ((Gemm *)peer)("N", "N", &n, &n, &n, one(type), a + i * step, &n,
                     b + i * step, &n, one(type), c + i * step, &n);
  }
}

static double bytes_of(Problem p) {
  return 3.0 * p.n * p.n * p.count * element_sizes[p.type];
}

static double best_time(int who, Problem p) {
  const char *name = who == MKL && p.count > 1 ? "gemm_batch_strided" : "gemm_";
  void *peer = who == LEO ? NULL : routine(who, p.type, name);
  set_openblas_threads(p.count > 1 ? 1 : omp_get_max_threads());
  if (p.count == 1)
    usleep(300000); // Until the last contestant's threads stop spinning.
  int repeats = p.count > 1 && bytes_of(p) < STREAMED_BYTES / 2 ? REPEATS : 1;
  double best = INFINITY;
  for (double end = dsecnd() + 0.003, now = 0; now < end;) {
    double start = dsecnd();
    multiply(who, peer, p, repeats);
    now = dsecnd();
    best = fmin(best, (now - start) / repeats);
  }
  return best;
}

// Prints a row, and returns the speed as a multiple of the faster peer's.
static double compare(Problem p, int rounds) {
  double best[CONTESTANTS] = {INFINITY, INFINITY, INFINITY};
  for (int round = 0; round < rounds; round++)
    for (int who = 0; who < CONTESTANTS; who++)
      if (who == LEO || libraries[who])
        best[who] = fmin(best[who], best_time(who, p));
  double flops = (double)p.count * p.n * p.n * p.n * (p.type < 2 ? 2 : 8);
  double moved = bytes_of(p) * 4 / 3;
  double ratio = fmin(best[OPENBLAS], best[MKL]) / best[LEO];
  printf("%c %4d %8d %9.1f %9.1f %9.1f %7.2fx %5.0f%%", "sdcz"[p.type], p.n,
         p.count, flops / best[LEO] / 1e9, flops / best[OPENBLAS] / 1e9,
         flops / best[MKL] / 1e9, ratio,
         100 * flops / best[LEO] / (p.type % 2 ? peak : 2 * peak));
  if (moved > STREAMED_BYTES)
    printf(" %9.0f%%", 100 * moved / best[LEO] / bandwidth);
  printf("\n");
  fflush(stdout);
  return ratio;
}

// Bytes is the size of a whole batch, or 0 for single products.
static void run_set(const char *name, Problem p, const int *sizes, double bytes,
                    int rounds) {
  printf("\n%s\n  size    count   leo2omp  OpenBLAS       MKL    ratio   peak"
         "  bandwidth\n", name);
  double logs = 0, least = INFINITY;
  int shapes = 0;
  for (p.type = 0; p.type < 4; p.type++)
    for (const int *n = sizes; (p.n = *n); n++, shapes++) {
      int threads = omp_get_max_threads();
      int each = bytes / threads / (3.0 * p.n * p.n * element_sizes[p.type]);
      p.count = bytes ? threads * (each ? each : 1) : 1;
      double ratio = compare(p, rounds);
      logs += log(ratio);
      least = fmin(least, ratio);
    }
  printf("%s: geometric mean %.2fx, least %.2fx\n", name, exp(logs / shapes),
         least);
}

static void measure_limits(float *a, float *b, float *c, size_t count) {
#ifdef __AVX512F__
  typedef double Vector __attribute__((vector_size(64)));
#else
  typedef double Vector __attribute__((vector_size(32)));
#endif
  enum { CHAINS = 12, STEPS = 1000000 };
  for (int round = 0; round < 10; round++) {
    double start = dsecnd(), flops = 0;
#pragma omp parallel reduction(+ : flops)
    {
      volatile Vector seed = {0};
      Vector x = seed, sums[CHAINS];
      for (int i = 0; i < CHAINS; i++)
        sums[i] = seed;
      for (int step = 0; step < STEPS; step++)
#pragma clang loop unroll(full)
        for (int i = 0; i < CHAINS; i++)
          sums[i] = sums[i] * x + x;
      for (int i = 0; i < CHAINS; i++)
        seed = sums[i];
      flops = 2.0 * CHAINS * STEPS * sizeof x / sizeof(double);
    }
    double middle = dsecnd();
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
      c[i] += a[i] * b[i];
    peak = fmax(peak, flops / (middle - start));
    bandwidth = fmax(bandwidth, 16 * count / (dsecnd() - middle));
  }
  printf("%d threads, peak %.0f GFLOP/s in double, memory %.1f GB/s; speeds in "
         "GFLOP/s\n", omp_get_max_threads(), peak / 1e9, bandwidth / 1e9);
}

int main(int argc, char **argv) {
  libraries[OPENBLAS] = dlopen("libopenblas.so.0", RTLD_LAZY);
  if (argc < 2 || !libraries[OPENBLAS])
    return fputs("run this through bench/gemm/run, with OpenBLAS\n", stderr), 2;
  set_openblas_threads = dlsym(libraries[OPENBLAS], "openblas_set_num_threads");
  if (!(libraries[MKL] = dlopen(argv[1], RTLD_LAZY)))
    puts("MKL was not found, so OpenBLAS is the only peer");

  // These bytes are small normal numbers both as floats and as doubles.
  size_t size = STREAMED_BYTES / 3;
  char *a = memset(mkl_malloc(size, 4096), 0x30, size);
  char *b = memset(mkl_malloc(size, 4096), 0x30, size);
  char *c = memset(mkl_malloc(size, 4096), 0x30, size);
  measure_limits((float *)a, (float *)b, (float *)c, size / sizeof(float));
#pragma offload_transfer target(mic : 0) in(a, b, c : length(size) free_if(0))

  static const int small[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 0};
  static const int medium[] = {17, 20, 24, 31, 32, 40, 48, 57, 64, 0};
  static const int streamed[] = {4, 8, 16, 17, 24, 32, 48, 64, 0};
  static const int large[] = {1536, 0};
  double cached = CACHED_BYTES_PER_THREAD * omp_get_max_threads();
  Problem p = {.a = a, .b = b, .c = c};
  for (int i = 2; i < argc; i++) {
    if (!strcmp(argv[i], "small"))
      run_set("Sizes 2 to 16, in cache", p, small, cached, 5);
    else if (!strcmp(argv[i], "medium"))
      run_set("Sizes 17 to 64, in cache", p, medium, cached, 5);
    else if (!strcmp(argv[i], "streaming"))
      run_set("Out of cache", p, streamed, STREAMED_BYTES, 4);
    else if (!strcmp(argv[i], "large"))
      run_set("One large product", p, large, 0, 4);
    else
      return fprintf(stderr, "unknown set '%s'\n", argv[i]), 2;
  }
  return 0;
}
