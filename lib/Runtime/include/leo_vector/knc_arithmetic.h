/* The shuffles, arithmetic and conversions that only Knights Corner had. */

#define _mm512_set_1to16_ps _mm512_set1_ps
#define _mm512_set_1to16_pi _mm512_set1_epi32
#define _mm512_set_1to16_epi32 _mm512_set1_epi32
#define _mm512_set_16to16_ps _mm512_set_ps
#define _mm512_set_16to16_pi _mm512_set_epi32
#define _mm512_set_16to16_epi32 _mm512_set_epi32
#define _mm512_set_8to8_pd _mm512_set_pd
#define _mm512_set_8to8_epi64 _mm512_set_epi64
#define _mm512_set_4to16_ps _mm512_set4_ps
#define _mm512_set_4to16_pi _mm512_set4_epi32
#define _mm512_set_4to16_epi32 _mm512_set4_epi32
#define _mm512_set_4to8_pd _mm512_set4_pd
#define _mm512_set_4to8_epi64 _mm512_set4_epi64
#define _mm512_set_1to8_pd _mm512_set1_pd
#define _mm512_set_1to8_epi64 _mm512_set1_epi64

#define _mm512_kandnr(a, b) _mm512_kandn(b, a)
#define _mm512_kmovlhb(a, b) ((__mmask16)((__mmask8)(a) | (__mmask8)(b) << 8))

/* Each name lists the sources of a group's lanes, from the highest. */
typedef enum {
  _MM_SWIZ_REG_NONE,
  _MM_SWIZ_REG_DCBA = _MM_SWIZ_REG_NONE,
  _MM_SWIZ_REG_CDAB,
  _MM_SWIZ_REG_BADC,
  _MM_SWIZ_REG_AAAA,
  _MM_SWIZ_REG_BBBB,
  _MM_SWIZ_REG_CCCC,
  _MM_SWIZ_REG_DDDD,
  _MM_SWIZ_REG_DACB
} _MM_SWIZZLE_ENUM;

#define LEO_SWIZZLE(s, V, n)                                                   \
  LEO_INTRINSIC V _mm512_swizzle_##s(V __a, int __swizzle) {                   \
    const unsigned char __orders[] = {                                         \
        _MM_PERM_DCBA, _MM_PERM_CDAB, _MM_PERM_BADC, _MM_PERM_AAAA,            \
        _MM_PERM_BBBB, _MM_PERM_CCCC, _MM_PERM_DDDD, _MM_PERM_DACB};           \
    const leo_epi32 __from = leo_within_fours(__orders[__swizzle]);            \
    leo_##s __v;                                                               \
    _Pragma("unroll") for (int __i = 0; __i < n; ++__i) __v[__i] =             \
        ((leo_##s)__a)[__from[__i]];                                           \
    return (V)__v;                                                             \
  }                                                                            \
  LEO_INTRINSIC V _mm512_mask_swizzle_##s(V __off, __mmask##n __k, V __a,      \
                                          int __swizzle) {                     \
    return leo_select_##s(__off, __k, _mm512_swizzle_##s(__a, __swizzle));     \
  }
LEO_EACH_TYPE(LEO_SWIZZLE)
#undef LEO_SWIZZLE

#define LEO_PERMUTE(s, V)                                                      \
  LEO_INTRINSIC V _mm512_permute4f128_##s(V __a, int __order) {                \
    const leo_epi32 __lane = leo_within_fours(_MM_PERM_DCBA);                  \
    const leo_epi32 __group = (leo_epi32)__order >> 2 * (__lane >> 2) & 3;     \
    return (V)__builtin_shufflevector((leo_##s)__a,                            \
                                      4 * __group + (__lane & 3));             \
  }                                                                            \
  LEO_INTRINSIC V _mm512_mask_permute4f128_##s(V __off, __mmask16 __k, V __a,  \
                                               int __order) {                  \
    return leo_select_##s(__off, __k, _mm512_permute4f128_##s(__a, __order));  \
  }
LEO_PERMUTE(ps, __m512)
LEO_PERMUTE(epi32, __m512i)
#undef LEO_PERMUTE

#define LEO_BINARY(name, s, V, n, T, value)                                    \
  LEO_INTRINSIC V _mm512_##name##_##s(V __x, V __y) {                          \
    const leo_##T __a = (leo_##T)__x, __b = (leo_##T)__y;                      \
    return (V)(value);                                                         \
  }                                                                            \
  LEO_MASKED_2(name, s, V, n)
#define LEO_FLOAT(s, V, n)                                                     \
  LEO_BINARY(addn, s, V, n, s, -(__a + __b))                                   \
  LEO_BINARY(subr, s, V, n, s, __b - __a)                                      \
  LEO_BINARY(gmin, s, V, n, s, __builtin_elementwise_minnum(__a, __b))         \
  LEO_BINARY(gmax, s, V, n, s, __builtin_elementwise_maxnum(__a, __b))
LEO_EACH_FLOAT(LEO_FLOAT)
#undef LEO_FLOAT
LEO_BINARY(gmaxabs, ps, __m512, 16, ps,
           __builtin_elementwise_maxnum(__builtin_elementwise_abs(__a),
                                        __builtin_elementwise_abs(__b)))
LEO_BINARY(subr, epi32, __m512i, 16, epu32, __b - __a)

typedef long long leo_products __attribute__((ext_vector_type(16)));
typedef unsigned long long leo_uproducts __attribute__((ext_vector_type(16)));
#define LEO_HIGH_PRODUCT(Wide)                                                 \
  __builtin_convertvector(__builtin_convertvector(__a, Wide) *                 \
                                  __builtin_convertvector(__b, Wide) >>        \
                              32,                                              \
                          leo_epi32)
#define leo_select_epu32 leo_select_epi32
LEO_BINARY(mulhi, epi32, __m512i, 16, epi32, LEO_HIGH_PRODUCT(leo_products))
LEO_BINARY(mulhi, epu32, __m512i, 16, epu32, LEO_HIGH_PRODUCT(leo_uproducts))
#undef LEO_HIGH_PRODUCT
#undef LEO_BINARY

#define _mm512_reduce_gmin_ps(a) __builtin_reduce_min((leo_ps)(a))
#define _mm512_reduce_gmax_ps(a) __builtin_reduce_max((leo_ps)(a))
#define _mm512_reduce_gmin_pd(a) __builtin_reduce_min((leo_pd)(a))
#define _mm512_reduce_gmax_pd(a) __builtin_reduce_max((leo_pd)(a))

LEO_INTRINSIC __m512 _mm512_rcp23_ps(__m512 __a) { return 1.0f / __a; }
LEO_INTRINSIC __m512 _mm512_rsqrt23_ps(__m512 __a) {
  return 1.0f / __builtin_elementwise_sqrt(__a);
}
LEO_MASKED_1(rcp23, ps, __m512, 16)
LEO_MASKED_1(rsqrt23, ps, __m512, 16)

LEO_INTRINSIC __m512i _mm512_fmadd_epi32(__m512i __a, __m512i __b,
                                         __m512i __c) {
  return (__m512i)((leo_epu32)__a * (leo_epu32)__b + (leo_epu32)__c);
}
LEO_INTRINSIC __m512i _mm512_mask_fmadd_epi32(__m512i __a, __mmask16 __k,
                                              __m512i __b, __m512i __c) {
  return leo_select_epi32(__a, __k, _mm512_fmadd_epi32(__a, __b, __c));
}
LEO_INTRINSIC __m512i _mm512_mask3_fmadd_epi32(__m512i __a, __m512i __b,
                                               __m512i __c, __mmask16 __k) {
  return leo_select_epi32(__c, __k, _mm512_fmadd_epi32(__a, __b, __c));
}

/* Sums and differences with a carry for each lane. */
LEO_INTRINSIC __m512i _mm512_adc_epi32(__m512i __x, __mmask16 __carry,
                                       __m512i __y, __mmask16 *__out) {
  const leo_epu32 __a = (leo_epu32)__x, __sum = __a + (leo_epu32)__y;
  const leo_epu32 __all = LEO_MASK16(__carry) ? __sum + 1 : __sum;
  *__out = LEO_BITS16((__sum < __a) | (__all < __sum));
  return (__m512i)__all;
}
LEO_INTRINSIC __m512i _mm512_sbb_epi32(__m512i __a, __mmask16 __borrow,
                                       __m512i __b, __mmask16 *__out) {
  const __m512i __difference = _mm512_adc_epi32(__a, ~__borrow, ~__b, __out);
  *__out = ~*__out;
  return __difference;
}
#define _mm512_addsetc_epi32(a, b, out) _mm512_adc_epi32(a, 0, b, out)
#define _mm512_subsetb_epi32(a, b, out) _mm512_sbb_epi32(a, 0, b, out)

/* Fixed-point conversions, with this many bits after the point. */
typedef enum {
  _MM_EXPADJ_NONE,
  _MM_EXPADJ_4,
  _MM_EXPADJ_5,
  _MM_EXPADJ_8,
  _MM_EXPADJ_16,
  _MM_EXPADJ_24,
  _MM_EXPADJ_31,
  _MM_EXPADJ_32
} _MM_EXP_ADJ_ENUM;

#define _MM_ROUND_MODE_NEAREST _MM_FROUND_TO_NEAREST_INT
#define _MM_ROUND_MODE_DOWN _MM_FROUND_TO_NEG_INF
#define _MM_ROUND_MODE_UP _MM_FROUND_TO_POS_INF
#define _MM_ROUND_MODE_TOWARD_ZERO _MM_FROUND_TO_ZERO
#define _MM_ROUND_MODE_DEFAULT _MM_FROUND_CUR_DIRECTION

LEO_INTRINSIC float leo_fixed_point_one(int __adjust) {
  const int __bits[] = {0, 4, 5, 8, 16, 24, 31, 32};
  return (float)(1ull << __bits[__adjust]);
}

LEO_INTRINSIC __m512 _mm512_round_ps(__m512 __a, int __mode, int __adjust) {
  __a *= leo_fixed_point_one(__adjust);
  switch (__mode & 7) {
  case _MM_FROUND_TO_NEG_INF:
    return __builtin_elementwise_floor(__a);
  case _MM_FROUND_TO_POS_INF:
    return __builtin_elementwise_ceil(__a);
  case _MM_FROUND_TO_ZERO:
    return __builtin_elementwise_trunc(__a);
  case _MM_FROUND_TO_NEAREST_INT:
    return __builtin_elementwise_roundeven(__a);
  default:
    return __builtin_elementwise_rint(__a);
  }
}
#define _mm512_roundfxpnt_adjust_ps _mm512_round_ps

#define LEO_CLAMP(s, a, low, high)                                             \
  ((a) < (low) ? (leo_##s)(low) : (a) > (high) ? (leo_##s)(high) : (a))

/* A value out of range saturates, and a NaN gives zero. */
#define LEO_FIXED_POINT(s, low, high, limit)                                   \
  LEO_INTRINSIC __m512i _mm512_cvtfxpnt_round_adjustps_##s(                    \
      __m512 __a, int __mode, int __adjust) {                                  \
    const leo_ps __r = (leo_ps)_mm512_round_ps(__a, __mode, __adjust);         \
    const leo_ps __inside = __r >= low   ? __r < limit ? __r : 0               \
                            : __r == __r ? (leo_ps)low                         \
                                         : 0;                                  \
    return (__m512i)(__r >= limit                                              \
                         ? (leo_##s)high                                       \
                         : __builtin_convertvector(__inside, leo_##s));        \
  }                                                                            \
  LEO_INTRINSIC __m512 _mm512_cvtfxpnt_round_adjust##s##_ps(                   \
      __m512i __a, int __mode, int __adjust) {                                 \
    const leo_ps __near = __builtin_convertvector((leo_##s)__a, leo_ps);       \
    const leo_products __error =                                               \
        __builtin_convertvector(__near, leo_products) -                        \
        __builtin_convertvector((leo_##s)__a, leo_products);                   \
    return leo_redirect(__near, __builtin_convertvector(__error, leo_epi32),   \
                        __mode) /                                              \
           leo_fixed_point_one(__adjust);                                      \
  }

/* Rounds in a direction, given the nearest value and by how much it errs. */
LEO_INTRINSIC __m512 leo_redirect(leo_ps __near, leo_epi32 __error,
                                  int __mode) {
  /* A comparison gives -1 for true. Adding 1 to the bits moves from zero. */
  const leo_epi32 __outward = (__near > 0) * -2 - 1;
  leo_epi32 __step = 0;
  if ((__mode & 7) == _MM_FROUND_TO_NEG_INF)
    __step = (__error > 0) * __outward;
  else if ((__mode & 7) == _MM_FROUND_TO_POS_INF)
    __step = (__error < 0) * -__outward;
  else if ((__mode & 7) == _MM_FROUND_TO_ZERO)
    __step = __error * __outward > 0;
  return (__m512)((leo_epi32)__near + __step);
}
LEO_FIXED_POINT(epi32, -2147483648.0f, 2147483647, 2147483648.0f)
LEO_FIXED_POINT(epu32, 0.0f, 4294967295u, 4294967296.0f)
#undef LEO_FIXED_POINT
