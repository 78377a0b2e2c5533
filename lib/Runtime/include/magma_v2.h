/* Stands in for MAGMA: its gemm routines, and the queues, memory and copies
   that programs set them up with. A MAGMA device is the OpenMP device of the
   same number. */

#ifndef LEO_MAGMA_V2_H
#define LEO_MAGMA_V2_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int magma_int_t, magma_index_t, magma_device_t;
typedef double real_Double_t;
typedef struct magma_queue *magma_queue_t;
typedef void *magma_ptr;
typedef const void *magma_const_ptr;
typedef enum {
  MagmaNoTrans = 111,
  MagmaTrans,
  MagmaConjTrans,
  Magma_ConjTrans = MagmaConjTrans
} magma_trans_t;

/* With CUDA's complex header in scope, they are its types, as in MAGMA. */
#ifdef CU_COMPLEX_H_
typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;
#else
typedef struct {
  float x, y;
} magmaFloatComplex;
typedef struct {
  double x, y;
} magmaDoubleComplex;
#endif

#define MAGMA_SUCCESS 0
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)

#define LEO_MAGMA_COMPLEX(p, T, R)                                             \
  static __inline T leo_magma_##p##make(R re, R im) {                          \
    T value;                                                                   \
    value.x = re, value.y = im;                                                \
    return value;                                                              \
  }                                                                            \
  static __inline T leo_magma_##p##add(T a, T b) {                             \
    return leo_magma_##p##make(a.x + b.x, a.y + b.y);                          \
  }                                                                            \
  static __inline T leo_magma_##p##sub(T a, T b) {                             \
    return leo_magma_##p##make(a.x - b.x, a.y - b.y);                          \
  }                                                                            \
  static __inline T leo_magma_##p##mul(T a, T b) {                             \
    return leo_magma_##p##make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);  \
  }                                                                            \
  static __inline T leo_magma_##p##conj(T a) {                                 \
    return leo_magma_##p##make(a.x, -a.y);                                     \
  }                                                                            \
  static __inline R leo_magma_##p##abs(T a) {                                  \
    return __builtin_hypot(a.x, a.y);                                          \
  }
LEO_MAGMA_COMPLEX(c, magmaFloatComplex, float)
LEO_MAGMA_COMPLEX(z, magmaDoubleComplex, double)
#undef LEO_MAGMA_COMPLEX

#define MAGMA_Z_MAKE leo_magma_zmake
#define MAGMA_Z_ADD leo_magma_zadd
#define MAGMA_Z_SUB leo_magma_zsub
#define MAGMA_Z_MUL leo_magma_zmul
#define MAGMA_Z_CONJ leo_magma_zconj
#define MAGMA_Z_ABS leo_magma_zabs
#define MAGMA_Z_REAL(a) (a).x
#define MAGMA_Z_IMAG(a) (a).y
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1, 0)
#define MAGMA_C_MAKE leo_magma_cmake
#define MAGMA_C_ADD leo_magma_cadd
#define MAGMA_C_SUB leo_magma_csub
#define MAGMA_C_MUL leo_magma_cmul
#define MAGMA_C_CONJ leo_magma_cconj
#define MAGMA_C_ABS leo_magma_cabs
#define MAGMA_C_REAL(a) (a).x
#define MAGMA_C_IMAG(a) (a).y
#define MAGMA_C_ZERO MAGMA_C_MAKE(0, 0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1, 0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1, 0)
#define MAGMA_D_MAKE(re, im) ((double)(re))
#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_ZERO (0.0)
#define MAGMA_D_ONE (1.0)
#define MAGMA_D_NEG_ONE (-1.0)
#define MAGMA_S_MAKE(re, im) ((float)(re))
#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_ZERO (0.0f)
#define MAGMA_S_ONE (1.0f)
#define MAGMA_S_NEG_ONE (-1.0f)

static __inline magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y) {
  return (x + y - 1) / y;
}
static __inline magma_int_t magma_roundup(magma_int_t x, magma_int_t y) {
  return magma_ceildiv(x, y) * y;
}

magma_int_t magma_init(void);
magma_int_t magma_finalize(void);
void magma_getdevice(magma_device_t *device);
void magma_setdevice(magma_device_t device);
void magma_getdevices(magma_device_t *devices, magma_int_t size,
                      magma_int_t *count);
magma_trans_t magma_trans_const(char letter);
double magma_wtime(void);
double magma_sync_wtime(magma_queue_t queue);

#define magma_queue_create(device, queue)                                      \
  magma_queue_create_internal(device, queue, __func__, __FILE__, __LINE__)
#define magma_queue_destroy(queue)                                             \
  magma_queue_destroy_internal(queue, __func__, __FILE__, __LINE__)
#define magma_queue_sync(queue)                                                \
  magma_queue_sync_internal(queue, __func__, __FILE__, __LINE__)
void magma_queue_create_internal(magma_device_t device, magma_queue_t *queue,
                                 const char *, const char *, int);
void magma_queue_destroy_internal(magma_queue_t queue, const char *,
                                  const char *, int);
void magma_queue_sync_internal(magma_queue_t queue, const char *, const char *,
                               int);
magma_int_t magma_queue_get_device(magma_queue_t queue);

magma_int_t magma_malloc(magma_ptr *block, size_t bytes);
magma_int_t magma_malloc_cpu(void **block, size_t bytes);
magma_int_t magma_malloc_pinned(void **block, size_t bytes);
magma_int_t magma_free(magma_ptr block);
magma_int_t magma_free_cpu(void *block);
magma_int_t magma_free_pinned(void *block);

void magma_setmatrix(magma_int_t m, magma_int_t n, magma_int_t size,
                     const void *host, magma_int_t ldh, magma_ptr device,
                     magma_int_t ldd, magma_queue_t queue);
void magma_getmatrix(magma_int_t m, magma_int_t n, magma_int_t size,
                     magma_const_ptr device, magma_int_t ldd, void *host,
                     magma_int_t ldh, magma_queue_t queue);
#define magma_setvector(n, size, ...) magma_setmatrix(1, n, size, __VA_ARGS__)
#define magma_getvector(n, size, ...) magma_getmatrix(1, n, size, __VA_ARGS__)

#define LEO_MAGMA_ALLOCATOR(name, general, T)                                  \
  static __inline magma_int_t name(T **block, size_t n) {                      \
    return general((void **)block, n * sizeof(T));                             \
  }
#define LEO_MAGMA_COPIES(p, way, suffix, T)                                    \
  static __inline void magma_##p##way##matrix##suffix(                         \
      magma_int_t m, magma_int_t n, const T *from, magma_int_t ldf, T *to,     \
      magma_int_t ldt, magma_queue_t queue) {                                  \
    magma_##way##matrix(m, n, sizeof(T), from, ldf, to, ldt, queue);           \
  }                                                                            \
  static __inline void magma_##p##way##vector##suffix(                         \
      magma_int_t n, const T *from, magma_int_t incf, T *to, magma_int_t inct, \
      magma_queue_t queue) {                                                   \
    magma_##way##matrix(1, n, sizeof(T), from, incf, to, inct, queue);         \
  }

#define LEO_MAGMA_SHAPE(T)                                                     \
  magma_trans_t transa, magma_trans_t transb, magma_int_t m, magma_int_t n,    \
      magma_int_t k, T alpha
#define LEO_MAGMA_GEMMS(prefix, T)                                             \
  void prefix##gemm(LEO_MAGMA_SHAPE(T), const T *a, magma_int_t lda,           \
                    const T *b, magma_int_t ldb, T beta, T *c,                 \
                    magma_int_t ldc, magma_queue_t queue);                     \
  void prefix##gemm_batched(LEO_MAGMA_SHAPE(T), const T *const *a,             \
                            magma_int_t lda, const T *const *b,                \
                            magma_int_t ldb, T beta, T **c, magma_int_t ldc,   \
                            magma_int_t count, magma_queue_t queue);           \
  void prefix##gemm_batched_strided(                                           \
      LEO_MAGMA_SHAPE(T), const T *a, magma_int_t lda, magma_int_t stridea,    \
      const T *b, magma_int_t ldb, magma_int_t strideb, T beta, T *c,          \
      magma_int_t ldc, magma_int_t stridec, magma_int_t count,                 \
      magma_queue_t queue);

#define LEO_MAGMA(p, T, Name)                                                  \
  typedef T *magma##Name##_ptr;                                                \
  typedef const T *magma##Name##_const_ptr;                                    \
  LEO_MAGMA_GEMMS(magma_##p, T)                                                \
  LEO_MAGMA_GEMMS(magmablas_##p, T)                                            \
  void magma_##p##set_pointer(T **table, T *first, magma_int_t ld,             \
                              magma_int_t row, magma_int_t column,             \
                              magma_int_t stride, magma_int_t count,           \
                              magma_queue_t queue);                            \
  LEO_MAGMA_ALLOCATOR(magma_##p##malloc, magma_malloc, T)                      \
  LEO_MAGMA_ALLOCATOR(magma_##p##malloc_cpu, magma_malloc_cpu, T)              \
  LEO_MAGMA_ALLOCATOR(magma_##p##malloc_pinned, magma_malloc_pinned, T)        \
  LEO_MAGMA_COPIES(p, set, , T)                                                \
  LEO_MAGMA_COPIES(p, get, , T)                                                \
  LEO_MAGMA_COPIES(p, set, _async, T)                                          \
  LEO_MAGMA_COPIES(p, get, _async, T)
LEO_MAGMA(s, float, Float)
LEO_MAGMA(d, double, Double)
LEO_MAGMA(c, magmaFloatComplex, FloatComplex)
LEO_MAGMA(z, magmaDoubleComplex, DoubleComplex)

#undef LEO_MAGMA
#undef LEO_MAGMA_GEMMS
#undef LEO_MAGMA_COPIES
#undef LEO_MAGMA_ALLOCATOR

#ifdef __cplusplus
}
#endif

#endif
