// Knights Corner's arithmetic, and SVML, agree with their scalar definitions.
// RUN: %{intel-cc} -O1 %s -lm -o %t && %t
// RUN: %if avx2 %{ %{intel-cc} -x c++ -mavx2 -mfma %s -o %t -lm && %t %}
// RUN: %{intel-cc} -mavx512f %s -lm -o %t %if avx512f %{ && %t %}

#include "Inputs/lanes.h"

#define U(i) ((unsigned long)(unsigned)n[i])

static void shuffles(void) {
  LANES(float, _mm512_swizzle_ps(F(0), _MM_SWIZ_REG_NONE), f[i]);
  LANES(float, _mm512_swizzle_ps(F(0), _MM_SWIZ_REG_CDAB), f[i ^ 1]);
  LANES(double, _mm512_swizzle_pd(D(0), _MM_SWIZ_REG_BADC), d[i ^ 2]);
  LANES(int, _mm512_swizzle_epi32(N(0), _MM_SWIZ_REG_DACB), n[(i & ~3) + "\1\2\0\3"[i & 3]]);
  LANES(int, _mm512_mask_swizzle_epi32(N(1), k, N(0), _MM_SWIZ_REG_CCCC), ON ? n[(i & ~3) + 2] : n[16 + i]);
  LANES(float, _mm512_permute4f128_ps(F(0), _MM_PERM_ADCB), f[(i + 4) % 16]);
  LANES(int, _mm512_mask_permute4f128_epi32(N(0), k, N(0), _MM_PERM_BADC), n[ON ? i ^ 8 : i]);
}

static void integers(void) {
  __mmask16 out;
  LANES(int, _mm512_fmadd_epi32(N(0), N(1), N(2)), n[i] * n[16 + i] + n[32 + i]);
  LANES(int, _mm512_subr_epi32(N(0), N(1)), n[16 + i] - n[i]);
  LANES(int, _mm512_mulhi_epi32(N(0), N(1)), (long)n[i] * n[16 + i] >> 32);
  LANES(unsigned, _mm512_mulhi_epu32(N(0), N(1)), U(i) * U(16 + i) >> 32);
  LANES(unsigned, _mm512_adc_epi32(N(0), k, N(1), &out), U(i) + U(16 + i) + ON);
  BITS(out, (U(i) + U(16 + i) + ON) >> 32);
  LANES(unsigned, _mm512_sbb_epi32(N(0), k, N(1), &out), U(i) - U(16 + i) - ON);
  BITS(out, U(i) < U(16 + i) + ON);
  LANES(int, _mm512_div_epi32(N(0), _mm512_set_1to16_epi32(7)), n[i] / 7);
  LANES(int, _mm512_rem_epi32(N(0), _mm512_set_1to16_epi32(7)), n[i] % 7);
}

static void fixed_point(void) {
  LANES(float, _mm512_round_ps(F(0), _MM_FROUND_TO_NEAREST_INT, _MM_EXPADJ_NONE), rintf(f[i]));
  LANES(float, _mm512_round_ps(F(0), _MM_FROUND_TO_POS_INF, _MM_EXPADJ_NONE), ceilf(f[i]));
  LANES(int, _mm512_cvtfxpnt_round_adjustps_epi32(F(0), _MM_FROUND_TO_NEG_INF, _MM_EXPADJ_NONE), floorf(f[i]));
  LANES(int, _mm512_cvtfxpnt_round_adjustps_epi32(F(0), _MM_FROUND_TO_ZERO, _MM_EXPADJ_31), fmin(fmax(f[i] * 0x1p31, -0x1p31), 0x1p31 - 1));
  LANES(unsigned, _mm512_cvtfxpnt_round_adjustps_epu32(F(0), _MM_FROUND_TO_ZERO, _MM_EXPADJ_4), fmax(f[i] * 16, 0));
  LANES(float, _mm512_cvtfxpnt_round_adjustepi32_ps(N(0), _MM_FROUND_TO_ZERO, _MM_EXPADJ_8), n[i] / 256.0);
  const __m512i odd = _mm512_set4_epi32(-16777219, -16777217, 16777219, 16777217);
  const int down[] = {16777216, 16777218, -16777218, -16777220};
  const int inward[] = {16777216, 16777218, -16777216, -16777218};
  LANES(float, _mm512_cvtfxpnt_round_adjustepi32_ps(odd, _MM_FROUND_TO_NEG_INF, _MM_EXPADJ_NONE), down[i % 4]);
  LANES(float, _mm512_cvtfxpnt_round_adjustepi32_ps(odd, _MM_FROUND_TO_POS_INF, _MM_EXPADJ_NONE), -down[i % 4 ^ 2]);
  LANES(float, _mm512_cvtfxpnt_round_adjustepi32_ps(odd, _MM_FROUND_TO_ZERO, _MM_EXPADJ_NONE), inward[i % 4]);
}

// Each function on (0, 1) + shift, in both precisions.
#define X(v) (fabs(v) / 8 + 0.0625)
#define MATH(name, shift)                                                      \
  NEAR(float, _mm512_##name##_ps(x + shift), name(X(f[i]) + shift), 1e-6);     \
  NEAR(double, _mm512_##name##_pd(y + shift), name(X(d[i]) + shift), 2e-15)

static double recip(double v) { return 1 / v; }
static double invsqrt(double v) { return 1 / sqrt(v); }

static void math(void) {
  const __m512 x = _mm512_abs_ps(F(0)) / 8 + 0.0625f;
  const __m512d y = _mm512_abs_pd(D(0)) / 8 + 0.0625;
  MATH(sin, 0); MATH(cos, 0); MATH(tan, 0); MATH(asin, 0); MATH(acos, 0);
  MATH(atan, 0); MATH(sinh, 0); MATH(cosh, 0); MATH(tanh, 0); MATH(asinh, 0);
  MATH(acosh, 1); MATH(atanh, 0); MATH(exp, 0); MATH(exp2, 0); MATH(expm1, 0);
  MATH(log, 0); MATH(log2, 0); MATH(log10, 0); MATH(log1p, 0); MATH(cbrt, 0);
  MATH(erf, 0); MATH(erfc, 0); MATH(recip, 0); MATH(invsqrt, 0);
  MATH(floor, 3); MATH(ceil, 3); MATH(trunc, 3); MATH(rint, 3);
  NEAR(float, _mm512_exp10_ps(x), pow(10, X(f[i])), 1e-6);
  NEAR(float, _mm512_pow_ps(x, F(1)), pow(X(f[i]), f[16 + i]), 1e-6);
  NEAR(double, _mm512_mask_atan2_pd(D(2), k, y, D(1)), ON ? atan2(X(d[i]), d[8 + i]) : d[16 + i], 2e-15);
  NEAR(double, _mm256_hypot_pd(_mm256_load_pd(d), _mm256_load_pd(d + 4)), hypot(d[i], d[4 + i]), 2e-15);
  __m128 cosine;
  NEAR(float, _mm_sincos_ps(&cosine, _mm_load_ps(f)), sin(f[i]), 1e-6);
  NEAR(float, cosine, cos(f[i]), 1e-6);
  NEAR(float, _mm512_rcp23_ps(x), recip(X(f[i])), 2e-7);
  NEAR(float, _mm512_rsqrt23_ps(x), invsqrt(X(f[i])), 2e-7);
  NEAR(float, _mm512_exp223_ps(_mm512_slli_epi32(N(0), 20)), exp2(n[i] / 16.0), 1e-6);
}

static void check(void) {
  shuffles();
  integers();
  fixed_point();
  math();
  LANES(float, _mm512_addn_ps(F(0), F(1)), -(f[i] + f[16 + i]));
  LANES(double, _mm512_mask_subr_pd(D(2), k, D(0), D(1)), ON ? d[8 + i] - d[i] : d[16 + i]);
  LANES(float, _mm512_gmin_ps(F(0), _mm512_set_1to16_ps(NAN)), f[i]);
  LANES(double, _mm512_gmax_pd(D(0), D(1)), fmax(d[i], d[8 + i]));
  LANES(float, _mm512_gmaxabs_ps(F(0), F(1)), fmax(fabs(f[i]), fabs(f[16 + i])));
}
