/* What icc had built in, so that programs use it with no #include. Every
   compilation starts with this header. It is therefore C89, and includes
   nothing: a program may still define _GNU_SOURCE on its first line. */

#ifndef LEO_INTEL_H
#define LEO_INTEL_H
#ifndef __ASSEMBLER__
#pragma clang system_header

/* icc was silent about a loop hint that it could not follow. */
#pragma clang diagnostic ignored "-Wpass-failed"

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline __inline__ __attribute__((__always_inline__))
#define _alloca(size) __builtin_alloca(size)

#define __assume(condition) __builtin_assume(condition)
/* Unaligned vector moves cost nothing on aligned data today, while a false
   promise, which icc forgave on the host, would crash Clang's code. */
#define __assume_aligned(pointer, alignment) ((void)0)

/* The extremes of an arithmetic type, at which a max or min reduction starts.
 */
#define LEO_LOWEST(T)                                                          \
  ((T)0.5 == 0.5 ? (T)(-__builtin_inf())                                       \
   : (T)(-1) > 0 ? (T)0                                                        \
                 : (T)(1ull << (sizeof(T) * 8 - 1) % 64))
#define LEO_HIGHEST(T)                                                         \
  ((T)0.5 == 0.5 ? (T)__builtin_inf() : (T)(-1 - LEO_LOWEST(T)))

#define LEO_INTRINSIC                                                          \
  static __inline__ __attribute__((__always_inline__, __nodebug__, __unused__))

#if defined(__NVPTX__) || defined(__AMDGCN__)
extern void *leo_memalign(__SIZE_TYPE__,
                          __SIZE_TYPE__) __asm__("leo_gpu_memalign");
extern void leo_aligned_free(void *) __asm__("leo_gpu_free");
#else
extern void *leo_memalign(__SIZE_TYPE__, __SIZE_TYPE__) __asm__("memalign");
#define leo_aligned_free __builtin_free
#endif

LEO_INTRINSIC
__attribute__((__malloc__)) void *_mm_malloc(__SIZE_TYPE__ __size,
                                             __SIZE_TYPE__ __alignment) {
  return leo_memalign(__alignment, __size);
}
LEO_INTRINSIC void _mm_free(void *__block) { leo_aligned_free(__block); }
#undef leo_aligned_free

/* These needed no offload.h. */
#ifdef __cplusplus
extern "C" {
#endif
int _Offload_number_of_devices(void);
int _Offload_get_device_number(void);
int _Offload_get_physical_device_number(void);
int _Offload_signaled(int, void *);
#ifdef __cplusplus
}
#endif

#define _rdtsc() __rdtsc()
#define _popcnt32(bits) __builtin_popcount(bits)
#define _popcnt64(bits) __builtin_popcountll(bits)
#define _mm_countbits_32(bits) ((unsigned)__builtin_popcount(bits))
#define _mm_countbits_64(bits) ((unsigned long)__builtin_popcountll(bits))

/* The first set bit above the given one, or the width if there is none. */
LEO_INTRINSIC int _mm_tzcnti_32(int __after, unsigned __bits) {
  return __after >= 31
             ? 32
             : __builtin_ctzg(__bits & ~0u << (__after < 0 ? 0 : __after + 1),
                              32);
}
LEO_INTRINSIC long _mm_tzcnti_64(long __after, unsigned long __bits) {
  return __after >= 63
             ? 64
             : __builtin_ctzg(__bits & ~0ul << (__after < 0 ? 0 : __after + 1),
                              64);
}

/* Programs delay inside spin loops. A pause lasts some 64 cycles. */
LEO_INTRINSIC void _mm_delay_64(unsigned long __cycles) {
#ifdef __x86_64__
  for (__cycles = __cycles / 64 + 1; __cycles; --__cycles)
    __builtin_ia32_pause();
#endif
  __asm__ __volatile__("" : : : "memory");
}
LEO_INTRINSIC void _mm_delay_32(unsigned __cycles) { _mm_delay_64(__cycles); }

/* The values are those of Clang's <xmmintrin.h>: 4 to write, plus locality. */
#define _MM_HINT_ET0 7
#define _MM_HINT_ET1 6
#define _MM_HINT_ET2 5
#define _MM_HINT_ENTA 4
#define _MM_HINT_T0 3
#define _MM_HINT_T1 2
#define _MM_HINT_T2 1
#define _MM_HINT_NTA 0
#define _mm_prefetch(address, hint)                                            \
  __builtin_prefetch((const void *)(address), ((hint) >> 2) & 1, (hint) & 3)
#define _mm_clevict(address, level) ((void)(address))

#define LEO_BIT_CAST(name, From, To)                                           \
  LEO_INTRINSIC To name(From __value) {                                        \
    return __builtin_bit_cast(To, __value);                                    \
  }
LEO_BIT_CAST(__intel_castf32_u32, float, unsigned)
LEO_BIT_CAST(__intel_castu32_f32, unsigned, float)
LEO_BIT_CAST(__intel_castf64_u64, double, unsigned long)
LEO_BIT_CAST(__intel_castu64_f64, unsigned long, double)
#undef LEO_BIT_CAST

/* icc took any pointer, and worked on the int that it points to. */
#define _InterlockedIncrement(p) __sync_add_and_fetch((volatile int *)(p), 1)
#define _InterlockedDecrement(p) __sync_sub_and_fetch((volatile int *)(p), 1)
#define _InterlockedExchangeAdd(p, n)                                          \
  __sync_fetch_and_add((volatile int *)(p), n)
#define _InterlockedExchange(p, value) __sync_swap((volatile int *)(p), value)
#define _InterlockedCompareExchange(p, value, expected)                        \
  __sync_val_compare_and_swap((volatile int *)(p), expected, value)

#endif
#endif
