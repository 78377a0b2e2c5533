// Compares each lane of a vector with a scalar definition, in terms of `i`.

#include <immintrin.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures, checks;
static float f[64] __attribute__((aligned(64)));
static double d[32] __attribute__((aligned(64)));
static int n[64] __attribute__((aligned(64)));
static volatile __mmask16 k = 0xb6d1;

#define ON (k >> i & 1)
#define F(at) _mm512_load_ps(f + 16 * (at))
#define D(at) _mm512_load_pd(d + 8 * (at))
#define N(at) _mm512_load_epi32(n + 16 * (at))

static void compare(double got, double want, double slack, int line, int i) {
  ++checks;
  if (got != want && !(fabs(got - want) <= slack * fabs(want)) && ++failures)
    printf("line %d lane %d: %.17g, not %.17g\n", line, i, got, want);
}

#define NEAR(T, vector, scalar, slack)                                         \
  do {                                                                         \
    __typeof__(vector) whole = vector;                                         \
    T lane[sizeof whole / sizeof(T)];                                          \
    memcpy(lane, &whole, sizeof whole);                                        \
    for (int i = 0; i < (int)(sizeof whole / sizeof(T)); ++i)                  \
      compare(lane[i], (T)(scalar), slack, __LINE__, i);                       \
  } while (0)
#define LANES(T, vector, scalar) NEAR(T, vector, scalar, 0)
#define EACH(count, got, want)                                                 \
  for (int i = 0; i < (count); ++i)                                            \
  compare(got, want, 0, __LINE__, i)
#define BITS(mask, scalar) EACH(16, (mask) >> i & 1, !!(scalar))

static void check(void);

int main(void) {
  for (int i = 0; i < 64; ++i) {
    n[i] = (i * 7919 % 61 - 30) * 9;
    d[i / 2] = f[i] = (i * 104729 % 53 - 26) / 4.0f + 0.25f * (i % 53 == 26);
  }
  check();
  printf("%d failures%s\n", failures, checks ? "" : ", nothing checked");
  return failures || !checks;
}
