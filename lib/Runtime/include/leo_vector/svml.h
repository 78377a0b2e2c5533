/* The vector math functions of Intel's SVML, on glibc's libmvec. Both are
   accurate to 4 units in the last place. -lm brings libmvec. */

/* libmvec's variants for the widest registers, and for 128 bits. */
#if defined(__AVX512F__)
#define LEO_MVEC_ps "_ZGVeN16"
#define LEO_MVEC_pd "_ZGVeN8"
#define LEO_MVEC_BYTES 64
#elif defined(__AVX2__)
#define LEO_MVEC_ps "_ZGVdN8"
#define LEO_MVEC_pd "_ZGVdN4"
#define LEO_MVEC_BYTES 32
#else
#define LEO_MVEC_ps "_ZGVbN4"
#define LEO_MVEC_pd "_ZGVbN2"
#define LEO_MVEC_BYTES 16
#endif
typedef float leo_register_ps __attribute__((vector_size(LEO_MVEC_BYTES)));
typedef double leo_register_pd __attribute__((vector_size(LEO_MVEC_BYTES)));

/* Applies F to (name, prefix, suffix, intrinsic type). */
#define LEO_EACH_WIDTH(F, name)                                                \
  F(name, _mm, ps, __m128)                                                     \
  F(name, _mm, pd, __m128d)                                                    \
  F(name, _mm256, ps, __m256)                                                  \
  F(name, _mm256, pd, __m256d)                                                 \
  F(name, _mm512, ps, __m512)                                                  \
  F(name, _mm512, pd, __m512d)

/* A vector narrower than a register is repeated to fill it. */
#define LEO_BY_REGISTER(s, V, call)                                            \
  union {                                                                      \
    V whole[4];                                                                \
    leo_register_##s part[4];                                                  \
  } __x = {{__a, __a, __a, __a}}, __y = {{__b, __b, __b, __b}};                \
  _Pragma("unroll") for (unsigned __i = 0; __i * LEO_MVEC_BYTES < sizeof(V);   \
                         ++__i) __x.part[__i] = call;                          \
  (void)__y;                                                                   \
  return __x.whole[0];

#define LEO_UNARY_AS(name, prefix, s, V)                                       \
  LEO_INTRINSIC V prefix##_##name##_##s(V __a) {                               \
    const V __b = __a;                                                         \
    LEO_BY_REGISTER(s, V, leo_##name##_##s(__x.part[__i]))                     \
  }
#define LEO_BINARY_AS(name, prefix, s, V)                                      \
  LEO_INTRINSIC V prefix##_##name##_##s(V __a, V __b) {                        \
    LEO_BY_REGISTER(s, V, leo_##name##_##s(__x.part[__i], __y.part[__i]))      \
  }
#define LEO_WITH_MASKS(F, name) F(name, ps, __m512, 16) F(name, pd, __m512d, 8)

#define LEO_UNARY(name)                                                        \
  __attribute__((const)) leo_register_ps leo_##name##_ps(                      \
      leo_register_ps) __asm__(LEO_MVEC_ps "v_" #name "f");                    \
  __attribute__((const)) leo_register_pd leo_##name##_pd(                      \
      leo_register_pd) __asm__(LEO_MVEC_pd "v_" #name);                        \
  LEO_EACH_WIDTH(LEO_UNARY_AS, name) LEO_WITH_MASKS(LEO_MASKED_1, name)
#define LEO_BINARY(name)                                                       \
  __attribute__((const)) leo_register_ps leo_##name##_ps(                      \
      leo_register_ps, leo_register_ps) __asm__(LEO_MVEC_ps "vv_" #name "f");  \
  __attribute__((const)) leo_register_pd leo_##name##_pd(                      \
      leo_register_pd, leo_register_pd) __asm__(LEO_MVEC_pd "vv_" #name);      \
  LEO_EACH_WIDTH(LEO_BINARY_AS, name) LEO_WITH_MASKS(LEO_MASKED_2, name)

LEO_UNARY(sin)
LEO_UNARY(cos)
LEO_UNARY(tan)
LEO_UNARY(asin)
LEO_UNARY(acos)
LEO_UNARY(atan)
LEO_UNARY(sinh)
LEO_UNARY(cosh)
LEO_UNARY(tanh)
LEO_UNARY(asinh)
LEO_UNARY(acosh)
LEO_UNARY(atanh)
LEO_UNARY(exp)
LEO_UNARY(exp2)
LEO_UNARY(exp10)
LEO_UNARY(expm1)
LEO_UNARY(log)
LEO_UNARY(log2)
LEO_UNARY(log10)
LEO_UNARY(log1p)
LEO_UNARY(cbrt)
LEO_UNARY(erf)
LEO_UNARY(erfc)
LEO_BINARY(pow)
LEO_BINARY(atan2)
LEO_BINARY(hypot)

#define LEO_DERIVED(name, prefix, s, V)                                        \
  LEO_INTRINSIC V prefix##_recip_##s(V __a) { return 1 / __a; }                \
  LEO_INTRINSIC V prefix##_invsqrt_##s(V __a) {                                \
    return 1 / __builtin_elementwise_sqrt(__a);                                \
  }                                                                            \
  LEO_INTRINSIC V prefix##_sincos_##s(V *__cosine, V __a) {                    \
    *__cosine = prefix##_cos_##s(__a);                                         \
    return prefix##_sin_##s(__a);                                              \
  }
#define LEO_ROUNDING(name, s, V, n)                                            \
  LEO_INTRINSIC V _mm512_##name##_##s(V __a) {                                 \
    return __builtin_elementwise_##name(__a);                                  \
  }                                                                            \
  LEO_MASKED_1(name, s, V, n)
LEO_EACH_WIDTH(LEO_DERIVED, unused)
LEO_WITH_MASKS(LEO_MASKED_1, recip)
LEO_WITH_MASKS(LEO_MASKED_1, invsqrt)
LEO_WITH_MASKS(LEO_ROUNDING, trunc)
LEO_WITH_MASKS(LEO_ROUNDING, rint)
LEO_WITH_MASKS(LEO_ROUNDING, nearbyint)
#ifndef __AVX512F__
#define _mm512_floor_ps(a) __builtin_elementwise_floor((__m512)(a))
#define _mm512_floor_pd(a) __builtin_elementwise_floor((__m512d)(a))
#define _mm512_ceil_ps(a) __builtin_elementwise_ceil((__m512)(a))
#define _mm512_ceil_pd(a) __builtin_elementwise_ceil((__m512d)(a))
#endif

#define _mm512_log2ae23_ps _mm512_log2_ps
/* The argument is a fixed-point number with 24 bits after the point. */
#define _mm512_exp223_ps(a)                                                    \
  _mm512_exp2_ps(_mm512_cvtfxpnt_round_adjustepi32_ps(a, 0, _MM_EXPADJ_24))

#define _mm512_div_epi32(a, b) ((__m512i)((leo_epi32)(a) / (leo_epi32)(b)))
#define _mm512_div_epu32(a, b) ((__m512i)((leo_epu32)(a) / (leo_epu32)(b)))
#define _mm512_rem_epi32(a, b) ((__m512i)((leo_epi32)(a) % (leo_epi32)(b)))
#define _mm512_rem_epu32(a, b) ((__m512i)((leo_epu32)(a) % (leo_epu32)(b)))

#undef LEO_ROUNDING
#undef LEO_DERIVED
#undef LEO_BINARY
#undef LEO_UNARY
#undef LEO_WITH_MASKS
#undef LEO_BINARY_AS
#undef LEO_UNARY_AS
#undef LEO_BY_REGISTER
#undef LEO_EACH_WIDTH
