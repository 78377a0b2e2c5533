// Intrinsics of SSE4, AVX2 and AVX-512 work with no -m flag.
// RUN: %{intel-cc} -O1 %s -lm -o %t && %t
// RUN: %if avx2 %{ %{intel-cc} -x c++ -mavx2 -mfma %s -o %t -lm && %t %}
// RUN: %{intel-cc} -mavx512f %s -lm -o %t %if avx512f %{ && %t %}

#include "Inputs/lanes.h"

// <complex.h> must not come with the intrinsics.
static const int I = 3;

static void comparisons(void) {
  BITS(_mm512_cmplt_epi32_mask(N(0), N(1)), n[i] < n[16 + i]);
  BITS(_mm512_mask_cmpge_epi32_mask(k, N(0), N(1)), ON && n[i] >= n[16 + i]);
  BITS(_mm512_cmpgt_epu32_mask(N(0), N(1)), (unsigned)n[i] > (unsigned)n[16 + i]);
  BITS(_mm512_cmp_epi32_mask(N(0), N(0), _MM_CMPINT_NE), 0);
  BITS(_mm512_cmple_pd_mask(D(0), D(1)), i < 8 && d[i] <= d[8 + i]);
  const __m512 holes = _mm512_mask_mov_ps(F(0), k, _mm512_set1_ps(NAN));
  BITS(_mm512_cmpnle_ps_mask(holes, F(1)), ON || f[i] > f[16 + i]);
  BITS(_mm512_cmp_ps_mask(holes, F(1), _CMP_GT_OQ), !ON && f[i] > f[16 + i]);
  BITS(_mm512_cmp_ps_mask(holes, F(0), _CMP_EQ_UQ), 1);
  BITS(_mm512_cmpunord_ps_mask(holes, F(1)), ON);
  BITS(_mm512_kandn(k, _mm512_knot(_mm512_int2mask(1))), !ON && i);
  EACH(1, _mm512_kortestz(k, 0), 0);
}

static void reductions(void) {
  double sum = 0, least = INFINITY;
  int most = -1000, bits = 0;
  for (int i = 0; i < 16; ++i) {
    sum += f[i];
    bits |= n[i];
    least = ON && i < 8 ? fmin(least, d[i]) : least;
    most = ON && n[i] > most ? n[i] : most;
  }
  EACH(1, _mm512_reduce_add_ps(F(0)), sum);
  EACH(1, _mm512_reduce_or_epi32(N(0)), bits);
  EACH(1, _mm512_mask_reduce_min_pd(k, D(0)), least);
  EACH(1, _mm512_mask_reduce_max_epi32(k, N(0)), most);
}

static void check(void) {
  comparisons();
  reductions();
  LANES(int, _mm_max_epi32(_mm_load_si128((__m128i *)n), _mm_set1_epi32(I)), n[i] > I ? n[i] : I);
  LANES(int, _mm256_abs_epi32(_mm256_load_si256((__m256i *)n)), abs(n[i]));
  LANES(float, _mm512_mask_add_ps(F(2), k, F(0), F(1)), ON ? f[i] + f[16 + i] : f[32 + i]);
  LANES(float, _mm512_mask3_fnmadd_ps(F(0), F(1), F(2), k), f[32 + i] - (ON ? f[i] * f[16 + i] : 0));
  LANES(double, _mm512_mask_fmsub_pd(D(0), k, D(1), D(2)), ON ? d[i] * d[8 + i] - d[16 + i] : d[i]);
  LANES(int, _mm512_mask_permutevar_epi32(N(2), k, N(0), N(1)), ON ? n[16 + (n[i] & 15)] : n[32 + i]);
  LANES(int, _mm512_max_epi32(N(0), N(1)), n[i] > n[16 + i] ? n[i] : n[16 + i]);
  LANES(int, _mm512_min_epu32(N(0), N(1)), (unsigned)n[i] < (unsigned)n[16 + i] ? n[i] : n[16 + i]);
  LANES(int, _mm512_mullo_epi32(N(0), N(1)), n[i] * n[16 + i]);
  LANES(int, _mm512_shuffle_epi32(N(0), _MM_PERM_CDAB), n[i ^ 1]);
  LANES(int, _mm512_alignr_epi32(N(1), N(0), 5), n[5 + i]);
  LANES(int, _mm512_srai_epi32(N(0), 40), -(n[i] < 0));
  LANES(int, _mm512_mask_slli_epi32(N(1), k, N(0), 2), ON ? n[i] * 4 : n[16 + i]);
  LANES(int, _mm512_maskz_expand_epi32(k, N(0)), ON ? n[__builtin_popcount(k & ((1 << i) - 1))] : 0);
  LANES(double, _mm512_cvtpslo_pd(F(0)), f[i]);
  LANES(double, _mm512_cvtepi32lo_pd(N(0)), n[i]);
  LANES(float, _mm512_cvtpd_pslo(D(0)), i < 8 ? d[i] : 0);

  const __m512i index = _mm512_and_epi32(N(0), _mm512_set1_epi32(31));
  LANES(float, _mm512_mask_i32gather_ps(F(3), k, index, f, 4), f[ON ? n[i] & 31 : 48 + i]);
  LANES(double, _mm512_i32logather_pd(index, d, 8), d[n[i] & 31]);
  LANES(int, _mm512_mask_loadu_epi32(N(1), k, n + 1), n[ON ? 1 + i : 16 + i]);
  double out[32] = {0};
  _mm512_mask_storeu_pd(out + 1, k, D(0));
  EACH(8, out[1 + i], ON ? d[i] : 0);
  _mm512_i32loscatter_pd(out, index, D(1), 8);
  EACH(1, out[n[7] & 31], d[15]);
}
