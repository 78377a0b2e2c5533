/* The Fortran BLAS in MKL's spellings for C: dgemm and DGEMM. As in MKL, dgemm_
   is left for the program to declare. */

#ifndef LEO_MKL_BLAS_H
#define LEO_MKL_BLAS_H

#include "leo_gemm_gpu.h"
#include "mkl_types.h"

LEO_MKL_BEGIN

#define LEO_BLAS(result, name, NAME, parameters)                               \
  result name parameters, NAME parameters;
#include "mkl_blas_routines.h"

#define LEO_GEMM(name, T)                                                      \
  void name(const char *, const char *, const MKL_INT *, const MKL_INT *,      \
            const MKL_INT *, const T *, const T *, const MKL_INT *, const T *, \
            const MKL_INT *, const T *, T *, const MKL_INT *);
#define LEO_GEMM_BATCH(name, T)                                                \
  void name(const char *, const char *, const MKL_INT *, const MKL_INT *,      \
            const MKL_INT *, const T *, const T **, const MKL_INT *,           \
            const T **, const MKL_INT *, const T *, T **, const MKL_INT *,     \
            const MKL_INT *, const MKL_INT *) LEO_MKL_WIDE(name);
#define LEO_GEMM_STRIDED(name, T)                                              \
  void name(const char *, const char *, const MKL_INT *, const MKL_INT *,      \
            const MKL_INT *, const T *, const T *, const MKL_INT *,            \
            const MKL_INT *, const T *, const MKL_INT *, const MKL_INT *,      \
            const T *, T *, const MKL_INT *, const MKL_INT *, const MKL_INT *) \
      LEO_MKL_WIDE(name);
#define LEO_GEMMS(p, P, T)                                                     \
  LEO_GEMM(p##gemm, T)                                                         \
  LEO_GEMM(P##GEMM, T)                                                         \
  LEO_GEMM_BATCH(p##gemm_batch, T)                                             \
  LEO_GEMM_BATCH(P##GEMM_BATCH, T)                                             \
  LEO_GEMM_STRIDED(p##gemm_batch_strided, T)                                   \
  LEO_GEMM_STRIDED(P##GEMM_BATCH_STRIDED, T)
LEO_GEMMS(s, S, float)
LEO_GEMMS(d, D, double)
LEO_GEMMS(c, C, MKL_Complex8)
LEO_GEMMS(z, Z, MKL_Complex16)

/* A complex result comes back through the first argument. */
#define LEO_DOT(name, NAME, T)                                                 \
  LEO_BLAS(void, name, NAME,                                                   \
           (T *, const MKL_INT *, const T *, const MKL_INT *, const T *,       \
            const MKL_INT *))
LEO_DOT(cdotc, CDOTC, MKL_Complex8)
LEO_DOT(cdotu, CDOTU, MKL_Complex8)
LEO_DOT(zdotc, ZDOTC, MKL_Complex16)
LEO_DOT(zdotu, ZDOTU, MKL_Complex16)

void xerbla(const char *routine, const int *position, const int length);
void XERBLA(const char *routine, const int *position, const int length);

#undef LEO_BLAS
#undef LEO_DOT
#undef LEO_GEMM
#undef LEO_GEMM_BATCH
#undef LEO_GEMM_STRIDED
#undef LEO_GEMMS

LEO_MKL_END

#endif
