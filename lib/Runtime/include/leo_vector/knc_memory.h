/* The loads and stores that only Knights Corner had. They can convert from and
   to a narrower format in memory, and an unaligned access takes two of them:
   "lo" up to the next 64-byte boundary, and "hi" beyond it. */

#define _MM_HINT_NONE 0
#define _MM_HINT_NT 1

#define LEO_CONVERSIONS(way)                                                   \
  typedef enum {                                                               \
    _MM_##way##_PS_NONE,                                                       \
    _MM_##way##_PS_FLOAT16,                                                    \
    _MM_##way##_PS_UINT8,                                                      \
    _MM_##way##_PS_SINT8,                                                      \
    _MM_##way##_PS_UINT16,                                                     \
    _MM_##way##_PS_SINT16                                                      \
  } _MM_##way##_PS_ENUM;                                                       \
  typedef enum {                                                               \
    _MM_##way##_EPI32_NONE,                                                    \
    _MM_##way##_EPI32_UINT8,                                                   \
    _MM_##way##_EPI32_SINT8,                                                   \
    _MM_##way##_EPI32_UINT16,                                                  \
    _MM_##way##_EPI32_SINT16                                                   \
  } _MM_##way##_EPI32_ENUM;                                                    \
  typedef enum { _MM_##way##_PD_NONE } _MM_##way##_PD_ENUM;                    \
  typedef enum { _MM_##way##_EPI64_NONE } _MM_##way##_EPI64_ENUM;
LEO_CONVERSIONS(UPCONV)
LEO_CONVERSIONS(DOWNCONV)
#undef LEO_CONVERSIONS

typedef enum {
  _MM_BROADCAST32_NONE,
  _MM_BROADCAST_16X16 = _MM_BROADCAST32_NONE,
  _MM_BROADCAST_1X16,
  _MM_BROADCAST_4X16
} _MM_BROADCAST32_ENUM;
typedef enum {
  _MM_BROADCAST64_NONE,
  _MM_BROADCAST_8X8 = _MM_BROADCAST64_NONE,
  _MM_BROADCAST_1X8,
  _MM_BROADCAST_4X8
} _MM_BROADCAST64_ENUM;

/* For each type: the size of a converted element, and the conversions of a
   whole vector. Signed formats saturate and unsigned ones wrap. */

#define LEO_NARROW_TYPE(T) __typeof__(T __attribute__((ext_vector_type(16))))
#define LEO_WIDEN(T, To)                                                       \
  {                                                                            \
    LEO_NARROW_TYPE(T) __narrow;                                               \
    __builtin_memcpy(&__narrow, __p, sizeof __narrow);                         \
    __v = __builtin_convertvector(__narrow, To);                               \
  }
#define LEO_NARROW(T, value)                                                   \
  {                                                                            \
    const LEO_NARROW_TYPE(T) __narrow =                                        \
        __builtin_convertvector(value, LEO_NARROW_TYPE(T));                    \
    __builtin_memcpy(__p, &__narrow, sizeof __narrow);                         \
  }

LEO_INTRINSIC int leo_size_epi32(int __conv) {
  return !__conv ? 4 : __conv < _MM_UPCONV_EPI32_UINT16 ? 1 : 2;
}
LEO_INTRINSIC __m512i leo_widen_epi32(const void *__p, int __conv) {
  leo_epi32 __v;
  if (__conv == _MM_UPCONV_EPI32_UINT8)
    LEO_WIDEN(unsigned char, leo_epi32)
  else if (__conv == _MM_UPCONV_EPI32_SINT8)
    LEO_WIDEN(signed char, leo_epi32)
  else if (__conv == _MM_UPCONV_EPI32_UINT16)
    LEO_WIDEN(unsigned short, leo_epi32)
  else if (__conv == _MM_UPCONV_EPI32_SINT16)
    LEO_WIDEN(short, leo_epi32)
  else
    LEO_WIDEN(int, leo_epi32)
  return (__m512i)__v;
}
LEO_INTRINSIC void leo_store_epi32(void *__p, __m512i __a, int __conv) {
  const leo_epi32 __v = (leo_epi32)__a;
  if (__conv == _MM_DOWNCONV_EPI32_UINT8)
    LEO_NARROW(unsigned char, __v)
  else if (__conv == _MM_DOWNCONV_EPI32_SINT8)
    LEO_NARROW(signed char, LEO_CLAMP(epi32, __v, -128, 127))
  else if (__conv == _MM_DOWNCONV_EPI32_UINT16)
    LEO_NARROW(unsigned short, __v)
  else if (__conv == _MM_DOWNCONV_EPI32_SINT16)
    LEO_NARROW(short, LEO_CLAMP(epi32, __v, -32768, 32767))
  else
    LEO_NARROW(int, __v)
}

LEO_INTRINSIC int leo_size_ps(int __conv) {
  return !__conv ? 4 : __conv == 1 ? 2 : leo_size_epi32(__conv - 1);
}
LEO_INTRINSIC __m512 leo_widen_ps(const void *__p, int __conv) {
  leo_ps __v;
  if (__conv == _MM_UPCONV_PS_NONE)
    LEO_WIDEN(float, leo_ps)
  else if (__conv == _MM_UPCONV_PS_FLOAT16)
    LEO_WIDEN(_Float16, leo_ps)
  else
    __v = __builtin_convertvector((leo_epi32)leo_widen_epi32(__p, __conv - 1),
                                  leo_ps);
  return (__m512)__v;
}
LEO_INTRINSIC void leo_store_ps(void *__p, __m512 __a, int __conv) {
  if (__conv == _MM_DOWNCONV_PS_NONE)
    LEO_NARROW(float, __a)
  else if (__conv == _MM_DOWNCONV_PS_FLOAT16)
    LEO_NARROW(_Float16, __a)
  else
    leo_store_epi32(__p,
                    _mm512_cvtfxpnt_round_adjustps_epi32(
                        __a, _MM_FROUND_TO_NEAREST_INT, _MM_EXPADJ_NONE),
                    __conv - 1);
}
#undef LEO_NARROW
#undef LEO_WIDEN
#undef LEO_NARROW_TYPE

#define LEO_UNCONVERTED(s, V)                                                  \
  LEO_INTRINSIC int leo_size_##s(int __conv) { return 8; }                     \
  LEO_INTRINSIC V leo_widen_##s(const void *__p, int __conv) {                 \
    V __v;                                                                     \
    __builtin_memcpy(&__v, __p, 64);                                           \
    return __v;                                                                \
  }                                                                            \
  LEO_INTRINSIC void leo_store_##s(void *__p, V __v, int __conv) {             \
    __builtin_memcpy(__p, &__v, 64);                                           \
  }
LEO_UNCONVERTED(pd, __m512d)
LEO_UNCONVERTED(epi64, __m512i)
#undef LEO_UNCONVERTED

/* One half of a stream that holds the lanes of a mask, packed. */
typedef struct {
  char *first;    /* Where the element of the lowest of `lanes` is. */
  unsigned lanes; /* The lanes whose elements lie in this half. */
  int dense;      /* Lane i is at first[i] instead, as nothing is skipped. */
} leo_half;

LEO_INTRINSIC leo_half leo_half_of(const void *__p, int __high, unsigned __k,
                                   int __lanes, int __size) {
  char *const __start = (char *)__p - 64 * __high;
  const int __room = (64 - (__UINTPTR_TYPE__)__start % 64) / __size;
  leo_half __half = {__start, __k, __k == (1u << __lanes) - 1};
  if (__half.dense)
    __half.lanes &= ~0u << (__room < __lanes ? __room : __lanes);
  else
    for (int __i = 0; __i < __room && __half.lanes; ++__i)
      __half.lanes &= __half.lanes - 1;
  if (!__high)
    __half.lanes ^= __k;
  else if (!__half.dense)
    __half.first += __room * __size;
  return __half;
}

/* Copies between a half and the lanes of a converted vector. */
LEO_INTRINSIC void leo_move_half(leo_half __half, char *__lanes, int __size,
                                 int __store) {
  for (int __n = 0; __half.lanes; __half.lanes &= __half.lanes - 1, ++__n) {
    const int __i = __builtin_ctz(__half.lanes);
    char *const __element = __half.first + (__half.dense ? __i : __n) * __size;
    if (__store)
      __builtin_memcpy(__element, __lanes + __i * __size, __size);
    else
      __builtin_memcpy(__lanes + __i * __size, __element, __size);
  }
}

#define LEO_HALF(half, high, s, V, n)                                          \
  LEO_INTRINSIC V _mm512_mask_extloadunpack##half##_##s(                       \
      V __off, __mmask##n __k, const void *__p, int __conv, int __hint) {      \
    const leo_half __h = leo_half_of(__p, high, __k, n, leo_size_##s(__conv)); \
    char __lanes[64] = {0};                                                    \
    if (__h.dense && !__conv)                                                  \
      return (V)__builtin_masked_load(                                         \
          LEO_MASK##n(__h.lanes), LEO_LANES(s, __h.first), (leo_##s)__off);    \
    leo_move_half(__h, __lanes, leo_size_##s(__conv), 0);                      \
    return leo_select_##s(__off, __h.lanes, leo_widen_##s(__lanes, __conv));   \
  }                                                                            \
  LEO_INTRINSIC void _mm512_mask_extpackstore##half##_##s(                     \
      void *__p, __mmask##n __k, V __a, int __conv, int __hint) {              \
    const leo_half __h = leo_half_of(__p, high, __k, n, leo_size_##s(__conv)); \
    char __lanes[64];                                                          \
    if (__h.dense && !__conv) {                                                \
      __builtin_masked_store(LEO_MASK##n(__h.lanes), (leo_##s)__a,             \
                             LEO_LANES(s, __h.first));                         \
      return;                                                                  \
    }                                                                          \
    leo_store_##s(__lanes, __a, __conv);                                       \
    leo_move_half(__h, __lanes, leo_size_##s(__conv), 1);                      \
  }                                                                            \
  LEO_INTRINSIC V _mm512_extloadunpack##half##_##s(V __off, const void *__p,   \
                                                   int __conv, int __hint) {   \
    return _mm512_mask_extloadunpack##half##_##s(__off, -1, __p, __conv, 0);   \
  }                                                                            \
  LEO_INTRINSIC V _mm512_mask_loadunpack##half##_##s(V __off, __mmask##n __k,  \
                                                     const void *__p) {        \
    return _mm512_mask_extloadunpack##half##_##s(__off, __k, __p, 0, 0);       \
  }                                                                            \
  LEO_INTRINSIC V _mm512_loadunpack##half##_##s(V __off, const void *__p) {    \
    return _mm512_mask_extloadunpack##half##_##s(__off, -1, __p, 0, 0);        \
  }                                                                            \
  LEO_INTRINSIC void _mm512_extpackstore##half##_##s(void *__p, V __a,         \
                                                     int __conv, int __hint) { \
    _mm512_mask_extpackstore##half##_##s(__p, -1, __a, __conv, 0);             \
  }                                                                            \
  LEO_INTRINSIC void _mm512_mask_packstore##half##_##s(                        \
      void *__p, __mmask##n __k, V __a) {                                      \
    _mm512_mask_extpackstore##half##_##s(__p, __k, __a, 0, 0);                 \
  }                                                                            \
  LEO_INTRINSIC void _mm512_packstore##half##_##s(void *__p, V __a) {          \
    _mm512_mask_extpackstore##half##_##s(__p, -1, __a, 0, 0);                  \
  }

#define LEO_ALIGNED(s, V, n)                                                   \
  LEO_INTRINSIC V _mm512_extload_##s(const void *__p, int __conv,              \
                                     int __broadcast, int __hint) {            \
    const int __count = __broadcast == _MM_BROADCAST_1X16 ? 1 : 4;             \
    char __lanes[64] = {0};                                                    \
    if (!__broadcast)                                                          \
      return leo_widen_##s(__p, __conv);                                       \
    __builtin_memcpy(__lanes, __p, __count * leo_size_##s(__conv));            \
    leo_##s __v = (leo_##s)leo_widen_##s(__lanes, __conv);                     \
    _Pragma("unroll") for (int __i = 1; __i < n; ++__i) __v[__i] =             \
        __v[__i % __count];                                                    \
    return (V)__v;                                                             \
  }                                                                            \
  LEO_INTRINSIC V _mm512_mask_extload_##s(V __off, __mmask##n __k,             \
                                          const void *__p, int __conv,         \
                                          int __broadcast, int __hint) {       \
    return __k ? leo_select_##s(                                               \
                     __off, __k,                                               \
                     _mm512_extload_##s(__p, __conv, __broadcast, 0))          \
               : __off;                                                        \
  }                                                                            \
  LEO_INTRINSIC void _mm512_extstore_##s(void *__p, V __a, int __conv,         \
                                         int __hint) {                         \
    leo_store_##s(__p, __a, __conv);                                           \
  }                                                                            \
  LEO_INTRINSIC void _mm512_mask_extstore_##s(void *__p, __mmask##n __k,       \
                                              V __a, int __conv, int __hint) { \
    const leo_half __all = {(char *)__p, __k, 1};                              \
    char __lanes[64];                                                          \
    if (!__conv) {                                                             \
      _mm512_mask_storeu_##s(__p, __k, __a);                                   \
      return;                                                                  \
    }                                                                          \
    leo_store_##s(__lanes, __a, __conv);                                       \
    leo_move_half(__all, __lanes, leo_size_##s(__conv), 1);                    \
  }                                                                            \
  LEO_HALF(lo, 0, s, V, n)                                                     \
  LEO_HALF(hi, 1, s, V, n)
LEO_EACH_TYPE(LEO_ALIGNED)
#undef LEO_ALIGNED
#undef LEO_HALF

#define LEO_INDEXED(index, s, V, n)                                            \
  LEO_INTRINSIC V _mm512_mask_##index##extgather_##s(                          \
      V __off, __mmask##n __k, __m512i __i, const void *__p, int __conv,       \
      int __scale, int __hint) {                                               \
    char __lanes[64] = {0};                                                    \
    leo_gather(__lanes, leo_size_##s(__conv), __k, __i, __p, __scale);         \
    return leo_select_##s(__off, __k, leo_widen_##s(__lanes, __conv));         \
  }                                                                            \
  LEO_INTRINSIC V _mm512_##index##extgather_##s(                               \
      __m512i __i, const void *__p, int __conv, int __scale, int __hint) {     \
    return _mm512_mask_##index##extgather_##s((V)__i, -1, __i, __p, __conv,    \
                                              __scale, 0);                     \
  }                                                                            \
  LEO_INTRINSIC void _mm512_mask_##index##extscatter_##s(                      \
      void *__p, __mmask##n __k, __m512i __i, V __a, int __conv, int __scale,  \
      int __hint) {                                                            \
    char __lanes[64];                                                          \
    leo_store_##s(__lanes, __a, __conv);                                       \
    leo_scatter(__lanes, leo_size_##s(__conv), __k, __i, __p, __scale);        \
  }                                                                            \
  LEO_INTRINSIC void _mm512_##index##extscatter_##s(                           \
      void *__p, __m512i __i, V __a, int __conv, int __scale, int __hint) {    \
    _mm512_mask_##index##extscatter_##s(__p, -1, __i, __a, __conv, __scale,    \
                                        0);                                    \
  }
LEO_INDEXED(i32, ps, __m512, 16)
LEO_INDEXED(i32, epi32, __m512i, 16)
LEO_INDEXED(i32lo, pd, __m512d, 8)
LEO_INDEXED(i32lo, epi64, __m512i, 8)
#undef LEO_INDEXED

/* These stores skipped a read of the line. Plain ones need no fence. */
#define _mm512_storenr_ps(p, a) leo_store_ps(p, a, 0)
#define _mm512_storenr_pd(p, a) leo_store_pd(p, a, 0)
#define _mm512_storenrngo_ps(p, a) leo_store_ps(p, a, 0)
#define _mm512_storenrngo_pd(p, a) leo_store_pd(p, a, 0)

#define _mm512_prefetch_i32gather_ps(i, p, scale, hint) ((void)(i), (void)(p))
#define _mm512_prefetch_i32scatter_ps(p, i, scale, hint) ((void)(i), (void)(p))
#define _mm512_mask_prefetch_i32gather_ps(i, k, p, scale, hint)                \
  ((void)(i), (void)(k), (void)(p))
#define _mm512_mask_prefetch_i32scatter_ps(p, k, i, scale, hint)               \
  ((void)(i), (void)(k), (void)(p))
