/* AVX-512 for targets without it: SIMDe, and what SIMDe lacks of the part that
   Knights Corner had too. */

/* Every masked operation of SIMDe ends in these, which it does lane by lane. */
#include <simde/x86/avx512/mov.h>
#define simde_mm512_mask_mov_ps leo_select_ps
#define simde_mm512_mask_mov_pd leo_select_pd
#define simde_mm512_mask_mov_epi32 leo_select_epi32
#define simde_mm512_mask_mov_epi64 leo_select_epi64
/* Its math functions are scalar loops, and bring <complex.h> with its I. */
#define SIMDE_X86_SVML_H
#define SIMDE_X86_AVX512_SCALEF_H
#include <simde/x86/avx512.h>

/* Bits 0 and 1 of a predicate choose ==, <, <= or unordered; bit 2 negates the
   result, and bit 3 negates it for unordered operands. */
#define LEO_COMPARE(s, V, n)                                                   \
  LEO_INTRINSIC __mmask##n leo_compare_##s(V __x, V __y, int __p) {            \
    const leo_##s __a = (leo_##s)__x, __b = (leo_##s)__y;                      \
    const __mmask##n __nan = LEO_BITS##n((__a != __a) | (__b != __b));         \
    const __mmask##n __k = (__p & 3) == 0   ? LEO_BITS##n(__a == __b)          \
                           : (__p & 3) == 1 ? LEO_BITS##n(__a < __b)           \
                           : (__p & 3) == 2 ? LEO_BITS##n(__a <= __b)          \
                                            : __nan;                           \
    return __k ^ (__p & 4 ? -1 : 0) ^ (__p & 8 ? __nan : 0);                   \
  }                                                                            \
  LEO_INTRINSIC __mmask##n leo_mask_compare_##s(__mmask##n __k, V __a, V __b,  \
                                                int __p) {                     \
    return __k & leo_compare_##s(__a, __b, __p);                               \
  }
LEO_EACH_FLOAT(LEO_COMPARE)
LEO_COMPARE(epi32, __m512i, 16)
LEO_COMPARE(epu32, __m512i, 16)
#undef LEO_COMPARE

/* Halves are combined in the order of Clang's own reductions. */
#define LEO_REDUCE(op, s, V, n, T, neutral, step)                              \
  LEO_INTRINSIC T leo_reduce_##op##_##s(__mmask##n __k, V __all) {             \
    leo_##s __v = LEO_MASK##n(__k) ? (leo_##s)__all : (leo_##s)(T)(neutral);   \
    _Pragma("unroll") for (int __half = n / 2; __half; __half /= 2)            \
        _Pragma("unroll") for (int __i = 0; __i < __half; ++__i) {             \
      const T __a = __v[__i], __b = __v[__i + __half];                         \
      __v[__i] = step;                                                         \
    }                                                                          \
    return __v[0];                                                             \
  }
#define LEO_REDUCE_ORDER(s, V, n, T)                                           \
  LEO_REDUCE(min, s, V, n, T, LEO_HIGHEST(T), __a < __b ? __a : __b)           \
  LEO_REDUCE(max, s, V, n, T, LEO_LOWEST(T), __a > __b ? __a : __b)
LEO_REDUCE_ORDER(ps, __m512, 16, float)
LEO_REDUCE_ORDER(pd, __m512d, 8, double)
LEO_REDUCE_ORDER(epi32, __m512i, 16, int)
LEO_REDUCE_ORDER(epu32, __m512i, 16, unsigned)
LEO_REDUCE(add, ps, __m512, 16, float, 0, __a + __b)
LEO_REDUCE(mul, ps, __m512, 16, float, 1, __a *__b)
LEO_REDUCE(add, pd, __m512d, 8, double, 0, __a + __b)
LEO_REDUCE(mul, pd, __m512d, 8, double, 1, __a *__b)
LEO_REDUCE(add, epi32, __m512i, 16, int, 0, (unsigned)__a + __b)
LEO_REDUCE(mul, epi32, __m512i, 16, int, 1, (unsigned)__a *__b)
LEO_REDUCE(and, epi32, __m512i, 16, int, -1, __a &__b)
LEO_REDUCE(or, epi32, __m512i, 16, int, 0, __a | __b)
#undef LEO_REDUCE_ORDER
#undef LEO_REDUCE

#define LEO_MEMORY(s, V, n)                                                    \
  LEO_INTRINSIC V leo_mask_load_##s(V __off, __mmask##n __k,                   \
                                    const void *__p) {                         \
    return (V)__builtin_masked_load(LEO_MASK##n(__k), LEO_LANES(s, __p),       \
                                    (leo_##s)__off);                           \
  }                                                                            \
  LEO_INTRINSIC void leo_mask_store_##s(void *__p, __mmask##n __k, V __a) {    \
    __builtin_masked_store(LEO_MASK##n(__k), (leo_##s)__a, LEO_LANES(s, __p)); \
  }                                                                            \
  LEO_INTRINSIC V leo_expand_##s(V __off, __mmask##n __k, V __a) {             \
    return (V)__builtin_masked_expand_load(                                    \
        LEO_MASK##n(__k), LEO_LANES(s, &__a), (leo_##s)__off);                 \
  }                                                                            \
  LEO_INTRINSIC V leo_gather_##s(V __off, __mmask##n __k, __m512i __index,     \
                                 const void *__p, int __scale) {               \
    leo_gather(&__off, 64 / n, __k, __index, __p, __scale);                    \
    return __off;                                                              \
  }                                                                            \
  LEO_INTRINSIC void leo_scatter_##s(void *__p, __mmask##n __k,                \
                                     __m512i __index, V __a, int __scale) {    \
    leo_scatter(&__a, 64 / n, __k, __index, __p, __scale);                     \
  }
LEO_EACH_TYPE(LEO_MEMORY)
#undef LEO_MEMORY

/* Without FMA the product is rounded, since fma() would be a call per lane. */
#define LEO_FUSED_AS(op, s, V, n, value)                                       \
  LEO_INTRINSIC V leo_##op##_##s(V __a, V __b, V __c) { return value; }        \
  LEO_INTRINSIC V leo_mask_##op##_##s(V __a, __mmask##n __k, V __b, V __c) {   \
    return leo_select_##s(__a, __k, value);                                    \
  }                                                                            \
  LEO_INTRINSIC V leo_mask3_##op##_##s(V __a, V __b, V __c, __mmask##n __k) {  \
    return leo_select_##s(__c, __k, value);                                    \
  }
#define LEO_FUSED(s, V, n)                                                     \
  LEO_FUSED_AS(fmadd, s, V, n, __a *__b + __c)                                 \
  LEO_FUSED_AS(fmsub, s, V, n, __a *__b - __c)                                 \
  LEO_FUSED_AS(fnmadd, s, V, n, -__a *__b + __c)                               \
  LEO_FUSED_AS(fnmsub, s, V, n, -__a *__b - __c)
LEO_EACH_FLOAT(LEO_FUSED)
#undef LEO_FUSED
#undef LEO_FUSED_AS

LEO_INTRINSIC __m512i leo_align_right(__m512i __high, __m512i __low, int __n) {
  const __m512i __both[2] = {__low, __high};
  __builtin_memcpy(&__low, (const char *)__both + 4 * (__n & 15), 64);
  return __low;
}

LEO_INTRINSIC __m512i leo_shift_signed(__m512i __a, __m512i __n) {
  return (__m512i)((leo_epi32)__a >> (leo_epi32)__builtin_elementwise_min(
                                         (leo_epu32)__n, (leo_epu32)31u));
}

LEO_INTRINSIC __m512 leo_narrow_pd(__m512d __a) {
  leo_ps __result = 0;
  __result.lo = __builtin_convertvector(__a, __typeof__(__result.lo));
  return (__m512)__result;
}

#include <leo_vector/avx512_names.h>
