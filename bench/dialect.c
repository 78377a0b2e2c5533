// Each kernel twice: in Intel's dialect, and as an expert would write it today,
// with `omp simd` or on Clang's vector types. The data fits in the first cache.

// clang-format off
#include <immintrin.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { Size = 2048, Calls = 2000, Trials = 40 };

#define KERNEL(name)                                                           \
  __attribute__((noinline)) static void name(float *y, const float *x, int n)
#define EACH for (int i = 0; i < n; ++i)
#define EACH_16 for (int i = 0; i < n; i += 16)

typedef float Floats __attribute__((ext_vector_type(16), aligned(4)));
typedef int Ints __attribute__((ext_vector_type(16)));
typedef signed char Bytes __attribute__((ext_vector_type(16)));

KERNEL(update) { y[0:n] = 0.5f * y[0:n] + x[0] * x[0:n]; }
KERNEL(update_peer) {
  const float a = x[0];
#pragma omp simd
  EACH y[i] = 0.5f * y[i] + a * x[i];
}

KERNEL(choose) {
  if (x[0:n] > 0) y[0:n] = x[0:n]; else y[0:n] = 0.5f * y[0:n] + 1;
}
KERNEL(choose_peer) {
#pragma omp simd
  EACH y[i] = x[i] > 0 ? x[i] : 0.5f * y[i] + 1;
}

KERNEL(dot) { y[n] = __sec_reduce_add(x[0:n] * y[0:n]); }
KERNEL(dot_simd) {
  float sum = 0;
#pragma simd reduction(+:sum)
  for (int i = 0; i < n; ++i) sum += x[i] * y[i];
  y[n] = sum;
}
KERNEL(dot_peer) {
  float sum = 0;
#pragma omp simd reduction(+:sum)
  EACH sum += x[i] * y[i];
  y[n] = sum;
}

KERNEL(peak) { y[n] = __sec_reduce_max(x[0:n]); }
KERNEL(peak_peer) {
  Floats best = *(const Floats *)x;
  EACH_16 best = *(const Floats *)(x + i) > best ? *(const Floats *)(x + i) : best;
  y[n] = __builtin_reduce_max(best);
}

KERNEL(stream) {
  const __m512 a = _mm512_extload_ps(x, _MM_UPCONV_PS_NONE, _MM_BROADCAST_1X16, 0);
  EACH_16 _mm512_storenrngo_ps(y + i, _mm512_fmadd_ps(a, _mm512_load_ps(x + i), a));
}
KERNEL(stream_peer) {
  const float a = x[0];
  EACH_16 *(Floats *)(y + i) = a * *(const Floats *)(x + i) + a;
}

// The inner step of a sequence alignment.
KERNEL(score) {
  const __m512i gap = _mm512_set1_epi32(3);
  EACH_16 {
    const __m512i gain = _mm512_extload_epi32((const char *)x + i, _MM_UPCONV_EPI32_SINT8, _MM_BROADCAST32_NONE, 0);
    const __m512i old = _mm512_load_epi32(y + i);
    _mm512_store_epi32(y + i, _mm512_max_epi32(_mm512_add_epi32(old, gain), _mm512_sub_epi32(old, gap)));
  }
}
KERNEL(score_peer) {
  EACH_16 {
    const Ints gain = __builtin_convertvector(*(const Bytes *)((const char *)x + i), Ints);
    Ints *old = (Ints *)(y + i);
    *old = __builtin_elementwise_max(*old + gain, *old - 3);
  }
}

KERNEL(masked) {
  EACH_16 {
    const __m512 a = _mm512_load_ps(x + i);
    _mm512_store_ps(y + i, _mm512_mask_mul_ps(a, _mm512_cmplt_ps_mask(a, _mm512_setzero_ps()), a, a));
  }
}
KERNEL(masked_peer) {
  EACH_16 {
    const Floats a = *(const Floats *)(x + i);
    *(Floats *)(y + i) = a < 0 ? a * a : a;
  }
}

KERNEL(shifted) {
  EACH_16 {
    __m512 a = _mm512_loadunpacklo_ps(_mm512_undefined_ps(), x + i + 1);
    a = _mm512_loadunpackhi_ps(a, x + i + 17);
    _mm512_store_ps(y + i, _mm512_add_ps(a, _mm512_load_ps(x + i)));
  }
}
KERNEL(shifted_peer) {
  EACH_16 *(Floats *)(y + i) = *(const Floats *)(x + i + 1) + *(const Floats *)(x + i);
}

typedef void Kernel(float *, const float *, int);
static float Input[Size + 32] __attribute__((aligned(64)));
static float Output[2][Size + 32] __attribute__((aligned(64)));

/// Prints the best time of each form. Returns whether their results differ.
static int compare(const char *name, Kernel *dialect, Kernel *peer) {
  static volatile int size = Size;
  Kernel *const forms[] = {dialect, peer};
  double best[] = {1e9, 1e9};
  for (int trial = 0; trial < 2 * Trials; ++trial) {
    float *y = Output[0];
    memcpy(y, Input, sizeof Input);
    const double start = omp_get_wtime();
    for (int call = 0; call < Calls; ++call)
      forms[trial % 2](y, Input, size);
    const double spent = omp_get_wtime() - start;
    if (spent < best[trial % 2])
      best[trial % 2] = spent;
    if (trial % 2 == 0)
      memcpy(Output[1], y, sizeof Input);
  }
  const int differ = memcmp(Output[0], Output[1], sizeof Input) != 0;
  printf("%s\t%g\t%g\n", name, best[0] / Calls, best[1] / Calls);
  if (differ)
    fprintf(stderr, "%s: the two forms give different results\n", name);
  return differ;
}

int main(void) {
  Input[:] = __sec_implicit_index(0) * 37 % 23 - 11;
  return compare("Section assignment", update, update_peer) |
         compare("Element-wise `if`", choose, choose_peer) |
         compare("`__sec_reduce_add`", dot, dot_peer) |
         compare("`__sec_reduce_max`", peak, peak_peer) |
         compare("`#pragma simd reduction`", dot_simd, dot_peer) |
         compare("`extload`, `fmadd`, `storenrngo`", stream, stream_peer) |
         compare("Widening load, add, max", score, score_peer) |
         compare("Compare and masked multiply", masked, masked_peer) |
         compare("`loadunpacklo` and `hi`", shifted, shifted_peer);
}
