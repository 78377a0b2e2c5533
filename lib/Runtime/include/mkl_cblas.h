/* CBLAS as MKL declares it, with the batched products. OpenBLAS's own cblas.h
   would bring <complex.h>, whose macro I breaks programs written for MKL. */

#ifndef LEO_MKL_CBLAS_H
#define LEO_MKL_CBLAS_H

#include "leo_gemm_gpu.h"
#include "mkl_types.h"

LEO_MKL_BEGIN

/* The guard of the system's cblas.h, which declares the same names. */
#ifndef CBLAS_H
#define CBLAS_H
#define CBLAS_INDEX size_t
#define CBLAS_LAYOUT CBLAS_ORDER
typedef enum CBLAS_ORDER { CblasRowMajor = 101, CblasColMajor } CBLAS_ORDER;
typedef enum CBLAS_TRANSPOSE {
  CblasNoTrans = 111,
  CblasTrans,
  CblasConjTrans
} CBLAS_TRANSPOSE;
typedef enum CBLAS_UPLO { CblasUpper = 121, CblasLower } CBLAS_UPLO;
typedef enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit } CBLAS_DIAG;
typedef enum CBLAS_SIDE { CblasLeft = 141, CblasRight } CBLAS_SIDE;

/* T is an element, S a scalar as it is passed, and R the real type. */
#define LEO_ANY(p, T, S, R)                                                    \
  void cblas_##p##swap(int, T *, int, T *, int);                               \
  void cblas_##p##copy(int, const T *, int, T *, int);                         \
  void cblas_##p##scal(int, S, T *, int);                                      \
  void cblas_##p##axpy(int, S, const T *, int, T *, int);                      \
  void cblas_##p##axpby(int, S, const T *, int, S, T *, int);                  \
  void cblas_##p##rotg(T *, T *, R *, T *);                                    \
  size_t cblas_i##p##amax(int, const T *, int);                                \
  size_t cblas_i##p##amin(int, const T *, int);                                \
  void cblas_##p##gemv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int, int, S, const T *,  \
                       int, const T *, int, S, T *, int);                      \
  void cblas_##p##gbmv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int, int, int, int, S,   \
                       const T *, int, const T *, int, S, T *, int);           \
  void cblas_##p##trmv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, const T *, int, T *, int);                         \
  void cblas_##p##trsv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, const T *, int, T *, int);                         \
  void cblas_##p##tbmv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, int, const T *, int, T *, int);                    \
  void cblas_##p##tbsv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, int, const T *, int, T *, int);                    \
  void cblas_##p##tpmv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, const T *, T *, int);                              \
  void cblas_##p##tpsv(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG,  \
                       int, const T *, T *, int);                              \
  void cblas_##p##gemm(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int,    \
                       int, int, S, const T *, int, const T *, int, S, T *,    \
                       int);                                                   \
  void cblas_##p##symm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, int, int, S,      \
                       const T *, int, const T *, int, S, T *, int);           \
  void cblas_##p##syrk(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int, S, \
                       const T *, int, S, T *, int);                           \
  void cblas_##p##syr2k(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int,   \
                        S, const T *, int, const T *, int, S, T *, int);       \
  void cblas_##p##trmm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE,  \
                       CBLAS_DIAG, int, int, S, const T *, int, T *, int);     \
  void cblas_##p##trsm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE,  \
                       CBLAS_DIAG, int, int, S, const T *, int, T *, int);

#define LEO_REAL(p, T)                                                         \
  LEO_ANY(p, T, T, T)                                                          \
  T cblas_##p##dot(int, const T *, int, const T *, int);                       \
  T cblas_##p##nrm2(int, const T *, int);                                      \
  T cblas_##p##asum(int, const T *, int);                                      \
  void cblas_##p##rot(int, T *, int, T *, int, T, T);                          \
  void cblas_##p##rotm(int, T *, int, T *, int, const T *);                    \
  void cblas_##p##rotmg(T *, T *, T *, T, T *);                                \
  void cblas_##p##ger(CBLAS_LAYOUT, int, int, T, const T *, int, const T *,    \
                      int, T *, int);                                          \
  void cblas_##p##symv(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, int,       \
                       const T *, int, T, T *, int);                           \
  void cblas_##p##sbmv(CBLAS_LAYOUT, CBLAS_UPLO, int, int, T, const T *, int,  \
                       const T *, int, T, T *, int);                           \
  void cblas_##p##spmv(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, const T *, \
                       int, T, T *, int);                                      \
  void cblas_##p##syr(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, int, T *,   \
                      int);                                                    \
  void cblas_##p##spr(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, int, T *);  \
  void cblas_##p##syr2(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, int,       \
                       const T *, int, T *, int);                              \
  void cblas_##p##spr2(CBLAS_LAYOUT, CBLAS_UPLO, int, T, const T *, int,       \
                       const T *, int, T *);

#define LEO_COMPLEX(p, T, r, R)                                                \
  LEO_ANY(p, T, const T *, R)                                                  \
  void cblas_##p##dotu_sub(int, const T *, int, const T *, int, T *);          \
  void cblas_##p##dotc_sub(int, const T *, int, const T *, int, T *);          \
  R cblas_##r##p##nrm2(int, const T *, int);                                   \
  R cblas_##r##p##asum(int, const T *, int);                                   \
  void cblas_##p##r##scal(int, R, T *, int);                                   \
  void cblas_##p##r##rot(int, T *, int, T *, int, R, R);                       \
  void cblas_##p##geru(CBLAS_LAYOUT, int, int, const T *, const T *, int,      \
                       const T *, int, T *, int);                              \
  void cblas_##p##gerc(CBLAS_LAYOUT, int, int, const T *, const T *, int,      \
                       const T *, int, T *, int);                              \
  void cblas_##p##hemv(CBLAS_LAYOUT, CBLAS_UPLO, int, const T *, const T *,    \
                       int, const T *, int, const T *, T *, int);              \
  void cblas_##p##hbmv(CBLAS_LAYOUT, CBLAS_UPLO, int, int, const T *,          \
                       const T *, int, const T *, int, const T *, T *, int);   \
  void cblas_##p##hpmv(CBLAS_LAYOUT, CBLAS_UPLO, int, const T *, const T *,    \
                       const T *, int, const T *, T *, int);                   \
  void cblas_##p##her(CBLAS_LAYOUT, CBLAS_UPLO, int, R, const T *, int, T *,   \
                      int);                                                    \
  void cblas_##p##hpr(CBLAS_LAYOUT, CBLAS_UPLO, int, R, const T *, int, T *);  \
  void cblas_##p##her2(CBLAS_LAYOUT, CBLAS_UPLO, int, const T *, const T *,    \
                       int, const T *, int, T *, int);                         \
  void cblas_##p##hpr2(CBLAS_LAYOUT, CBLAS_UPLO, int, const T *, const T *,    \
                       int, const T *, int, T *);                              \
  void cblas_##p##hemm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, int, int,         \
                       const T *, const T *, int, const T *, int, const T *,   \
                       T *, int);                                              \
  void cblas_##p##herk(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int, R, \
                       const T *, int, R, T *, int);                           \
  void cblas_##p##her2k(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int,   \
                        const T *, const T *, int, const T *, int, R, T *,     \
                        int);                                                  \
  void cblas_##p##gemm3m(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int,  \
                         int, int, const T *, const T *, int, const T *, int,  \
                         const T *, T *, int);

LEO_REAL(s, float)
LEO_REAL(d, double)
LEO_COMPLEX(c, void, s, float)
LEO_COMPLEX(z, void, d, double)
double cblas_dsdot(int, const float *, int, const float *, int);
float cblas_sdsdot(int, float, const float *, int, const float *, int);

#undef LEO_ANY
#undef LEO_REAL
#undef LEO_COMPLEX
#endif

#define LEO_BATCHES(p, T, S)                                                   \
  void cblas_##p##gemm_batch(                                                  \
      CBLAS_LAYOUT, const CBLAS_TRANSPOSE *, const CBLAS_TRANSPOSE *,          \
      const MKL_INT *, const MKL_INT *, const MKL_INT *, const T *,            \
      const T **, const MKL_INT *, const T **, const MKL_INT *, const T *,     \
      T **, const MKL_INT *, MKL_INT, const MKL_INT *)                         \
      LEO_MKL_WIDE(cblas_##p##gemm_batch);                                     \
  void cblas_##p##gemm_batch_strided(                                          \
      CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, MKL_INT, MKL_INT,        \
      MKL_INT, S, const T *, MKL_INT, MKL_INT, const T *, MKL_INT, MKL_INT, S, \
      T *, MKL_INT, MKL_INT, MKL_INT)                                          \
      LEO_MKL_WIDE(cblas_##p##gemm_batch_strided);
LEO_BATCHES(s, float, float)
LEO_BATCHES(d, double, double)
LEO_BATCHES(c, void, const void *)
LEO_BATCHES(z, void, const void *)
#undef LEO_BATCHES

LEO_MKL_END

#endif
