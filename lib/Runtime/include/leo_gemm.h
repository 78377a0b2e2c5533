/* gemm that the host calls and a device runs. Each routine takes an OpenMP
   device number, then the arguments of the BLAS routine it is named after:

     leo_dgemm                    cblas_dgemm
     leo_dgemm_batch              cblas_dgemm_batch
     leo_dgemm_batch_strided      cblas_dgemm_batch_strided
     leo_dgemm_f77                dgemm, and likewise the two batched forms

   and the same for s, c and z. A matrix is given by its device address or by a
   host address that is mapped; any other goes to xerbla. Arrays of pointers,
   alpha and beta may be on either side. All else is on the host. The result is
   complete on return. The device LEO_HOST makes it a host call. */

#ifndef LEO_GEMM_H
#define LEO_GEMM_H

#include "leo.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LEO_HOST (-1)
int leo_default_device(void);
/* The device address of a host one that is mapped, or else the same address. */
const void *leo_device_copy(int device, const void *address);

/* Each precedes a statement, and sends the gemm calls that it makes to a
   device. LEO_DISPATCH stops the program if it makes none, since whatever it
   did then stayed on the host. */
#define LEO_GEMM_ON(device) LEO_GEMM_SCOPE(device, 0)
#define LEO_DISPATCH(device) LEO_GEMM_SCOPE(device, __FILE__)
#define LEO_GEMM_SCOPE(device, file)                                           \
  for (int leo_open = LEO_AT(leo_dispatch_begin(device)); leo_open;            \
       leo_open = leo_dispatch_end(file, __LINE__))
int leo_dispatch_begin(int device);
int leo_dispatch_end(const char *file, int line);

/* As a depend item, puts a host task in a queue of leo.h. The task's `in` items
   are the buffers that it uses, and its private values must be plain data. */
char *leo_lifted(int device, char *queue);

#ifdef MKL_ILP64
#define LEO_INT long
#define LEO_GEMM(name, ...)                                                    \
  void name(int device, __VA_ARGS__) __asm__(#name "_64");
#else
#define LEO_INT int
#define LEO_GEMM(name, ...) void name(int device, __VA_ARGS__);
#endif

#define LEO_BY_ADDRESS                                                         \
  const void *transa, const void *transb, const void *m, const void *n,        \
      const void *k, const void *alpha, const void *a, const void *lda,        \
      const void *b, const void *ldb, const void *beta, const void *c,         \
      const void *ldc

#define LEO_GEMMS(p, Scalar)                                                   \
  LEO_GEMM(leo_##p##gemm, int layout, int transa, int transb, LEO_INT m,       \
           LEO_INT n, LEO_INT k, Scalar alpha, const void *a, LEO_INT lda,     \
           const void *b, LEO_INT ldb, Scalar beta, void *c, LEO_INT ldc)      \
  LEO_GEMM(leo_##p##gemm_batch, int layout, LEO_BY_ADDRESS,                    \
           LEO_INT group_count, const void *group_size)                        \
  LEO_GEMM(leo_##p##gemm_batch_strided, int layout, int transa, int transb,    \
           LEO_INT m, LEO_INT n, LEO_INT k, Scalar alpha, const void *a,       \
           LEO_INT lda, LEO_INT stridea, const void *b, LEO_INT ldb,           \
           LEO_INT strideb, Scalar beta, void *c, LEO_INT ldc,                 \
           LEO_INT stridec, LEO_INT batch_size)                                \
  LEO_GEMM(leo_##p##gemm_f77, LEO_BY_ADDRESS)                                  \
  LEO_GEMM(leo_##p##gemm_batch_f77, LEO_BY_ADDRESS, const void *group_count,   \
           const void *group_size)                                             \
  LEO_GEMM(leo_##p##gemm_batch_strided_f77, const void *transa,                \
           const void *transb, const void *m, const void *n, const void *k,    \
           const void *alpha, const void *a, const void *lda,                  \
           const void *stridea, const void *b, const void *ldb,                \
           const void *strideb, const void *beta, const void *c,               \
           const void *ldc, const void *stridec, const void *batch_size)

LEO_GEMMS(s, float)
LEO_GEMMS(d, double)
LEO_GEMMS(c, const void *)
LEO_GEMMS(z, const void *)

#undef LEO_INT
#undef LEO_GEMM
#undef LEO_GEMMS
#undef LEO_BY_ADDRESS

#ifdef LEO_AT
#define leo_sgemm(...) LEO_AT(leo_sgemm(__VA_ARGS__))
#define leo_dgemm(...) LEO_AT(leo_dgemm(__VA_ARGS__))
#define leo_cgemm(...) LEO_AT(leo_cgemm(__VA_ARGS__))
#define leo_zgemm(...) LEO_AT(leo_zgemm(__VA_ARGS__))
#define leo_sgemm_batch(...) LEO_AT(leo_sgemm_batch(__VA_ARGS__))
#define leo_dgemm_batch(...) LEO_AT(leo_dgemm_batch(__VA_ARGS__))
#define leo_cgemm_batch(...) LEO_AT(leo_cgemm_batch(__VA_ARGS__))
#define leo_zgemm_batch(...) LEO_AT(leo_zgemm_batch(__VA_ARGS__))
#define leo_sgemm_batch_strided(...)                                           \
  LEO_AT(leo_sgemm_batch_strided(__VA_ARGS__))
#define leo_dgemm_batch_strided(...)                                           \
  LEO_AT(leo_dgemm_batch_strided(__VA_ARGS__))
#define leo_cgemm_batch_strided(...)                                           \
  LEO_AT(leo_cgemm_batch_strided(__VA_ARGS__))
#define leo_zgemm_batch_strided(...)                                           \
  LEO_AT(leo_zgemm_batch_strided(__VA_ARGS__))
#define leo_sgemm_f77(...) LEO_AT(leo_sgemm_f77(__VA_ARGS__))
#define leo_dgemm_f77(...) LEO_AT(leo_dgemm_f77(__VA_ARGS__))
#define leo_cgemm_f77(...) LEO_AT(leo_cgemm_f77(__VA_ARGS__))
#define leo_zgemm_f77(...) LEO_AT(leo_zgemm_f77(__VA_ARGS__))
#define leo_sgemm_batch_f77(...) LEO_AT(leo_sgemm_batch_f77(__VA_ARGS__))
#define leo_dgemm_batch_f77(...) LEO_AT(leo_dgemm_batch_f77(__VA_ARGS__))
#define leo_cgemm_batch_f77(...) LEO_AT(leo_cgemm_batch_f77(__VA_ARGS__))
#define leo_zgemm_batch_f77(...) LEO_AT(leo_zgemm_batch_f77(__VA_ARGS__))
#define leo_sgemm_batch_strided_f77(...)                                       \
  LEO_AT(leo_sgemm_batch_strided_f77(__VA_ARGS__))
#define leo_dgemm_batch_strided_f77(...)                                       \
  LEO_AT(leo_dgemm_batch_strided_f77(__VA_ARGS__))
#define leo_cgemm_batch_strided_f77(...)                                       \
  LEO_AT(leo_cgemm_batch_strided_f77(__VA_ARGS__))
#define leo_zgemm_batch_strided_f77(...)                                       \
  LEO_AT(leo_zgemm_batch_strided_f77(__VA_ARGS__))
#endif

#ifdef __cplusplus
}
#endif

#endif
