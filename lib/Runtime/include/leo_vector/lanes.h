/* 512-bit vectors and their masks as Clang's own types, which it builds for any
   target: as one instruction with AVX-512, and in pieces without. */

typedef float leo_ps __attribute__((ext_vector_type(16)));
typedef int leo_epi32 __attribute__((ext_vector_type(16)));
typedef unsigned leo_epu32 __attribute__((ext_vector_type(16)));
typedef double leo_pd __attribute__((ext_vector_type(8)));
typedef long long leo_epi64 __attribute__((ext_vector_type(8)));
typedef unsigned long long leo_epu64 __attribute__((ext_vector_type(8)));
#ifdef __cplusplus
typedef bool leo_bool;
#else
typedef _Bool leo_bool;
#endif
typedef leo_bool leo_mask16 __attribute__((ext_vector_type(16)));
typedef leo_bool leo_mask8 __attribute__((ext_vector_type(8)));

#define LEO_MASK16(bits) __builtin_bit_cast(leo_mask16, (__mmask16)(bits))
#define LEO_MASK8(bits) __builtin_bit_cast(leo_mask8, (__mmask8)(bits))
/* The bits of a comparison's result. */
#define LEO_BITS16(lanes)                                                      \
  __builtin_bit_cast(__mmask16, __builtin_convertvector(lanes, leo_mask16))
#define LEO_BITS8(lanes)                                                       \
  __builtin_bit_cast(__mmask8, __builtin_convertvector(lanes, leo_mask8))

/* Applies F to (suffix, intrinsic type, lanes). */
#define LEO_EACH_FLOAT(F) F(ps, __m512, 16) F(pd, __m512d, 8)
#define LEO_EACH_TYPE(F)                                                       \
  LEO_EACH_FLOAT(F) F(epi32, __m512i, 16) F(epi64, __m512i, 8)

/* leo_select gives the lanes of `on` where the mask is set, and else `off`. */
#define LEO_SELECT(s, V, n)                                                    \
  LEO_INTRINSIC V leo_select_##s(V __off, __mmask##n __k, V __on) {            \
    return (V)(LEO_MASK##n(__k) ? (leo_##s)__on : (leo_##s)__off);             \
  }
LEO_EACH_TYPE(LEO_SELECT)
#undef LEO_SELECT

/* Define _mm512_mask_NAME from _mm512_NAME, of one or two vectors. */
#define LEO_MASKED_1(name, s, V, n)                                            \
  LEO_INTRINSIC V _mm512_mask_##name##_##s(V __off, __mmask##n __k, V __a) {   \
    return leo_select_##s(__off, __k, _mm512_##name##_##s(__a));               \
  }
#define LEO_MASKED_2(name, s, V, n)                                            \
  LEO_INTRINSIC V _mm512_mask_##name##_##s(V __off, __mmask##n __k, V __a,     \
                                           V __b) {                            \
    return leo_select_##s(__off, __k, _mm512_##name##_##s(__a, __b));          \
  }

/* The indices that a _MM_PERM_ value picks within each group of four. */
LEO_INTRINSIC leo_epi32 leo_within_fours(int __order) {
  const leo_epi32 __lane = {0, 1, 2,  3,  4,  5,  6,  7,
                            8, 9, 10, 11, 12, 13, 14, 15};
  return (__lane & ~3) | ((leo_epi32)__order >> 2 * (__lane & 3) & 3);
}

/* Move lanes of `size` bytes to or from base + index * scale. */
LEO_INTRINSIC void leo_gather(void *__lanes, int __size, unsigned __k,
                              __m512i __index, const void *__base,
                              int __scale) {
#pragma unroll
  for (int __i = 0; __i < 16; ++__i)
    if (__k >> __i & 1)
      __builtin_memcpy((char *)__lanes + __i * __size,
                       (const char *)__base +
                           (long)((leo_epi32)__index)[__i] * __scale,
                       __size);
}
LEO_INTRINSIC void leo_scatter(const void *__lanes, int __size, unsigned __k,
                               __m512i __index, void *__base, int __scale) {
#pragma unroll
  for (int __i = 0; __i < 16; ++__i)
    if (__k >> __i & 1)
      __builtin_memcpy((char *)__base +
                           (long)((leo_epi32)__index)[__i] * __scale,
                       (const char *)__lanes + __i * __size, __size);
}

/* An address as a pointer to the elements of a leo_ type. */
#define LEO_LANES(s, address) ((__typeof__(((leo_##s){0})[0]) *)(address))
