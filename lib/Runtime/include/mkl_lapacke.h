/* LAPACKE on MKL's complex types. The system's lapacke.h would bring
   <complex.h>, and prototypes that clash with those of mkl_lapack.h. */

#ifndef _LAPACKE_H_
#define _LAPACKE_H_

#include "mkl_types.h"

#define LAPACK_ROW_MAJOR 101
#define LAPACK_COL_MAJOR 102
#define LAPACK_WORK_MEMORY_ERROR -1010
#define LAPACK_TRANSPOSE_MEMORY_ERROR -1011

#ifndef lapack_int
#define lapack_int MKL_INT
#endif
#ifndef lapack_logical
#define lapack_logical lapack_int
#endif
#ifndef lapack_complex_float
#define lapack_complex_float MKL_Complex8
#endif
#ifndef lapack_complex_double
#define lapack_complex_double MKL_Complex16
#endif

LEO_MKL_BEGIN

#define LEO_SELECT(P, T)                                                       \
  typedef lapack_logical (*LAPACK_##P##_SELECT1)(const T *);                   \
  typedef lapack_logical (*LAPACK_##P##_SELECT2)(const T *, const T *);        \
  typedef lapack_logical (*LAPACK_##P##_SELECT3)(const T *, const T *,         \
                                                 const T *);
LEO_SELECT(S, float)
LEO_SELECT(D, double)
LEO_SELECT(C, lapack_complex_float)
LEO_SELECT(Z, lapack_complex_double)
#undef LEO_SELECT

#ifdef MKL_ILP64
#pragma clang attribute push(LEO_MKL_LP64_ONLY, apply_to = function)
#endif
#include <mkl_lapacke_routines.h>
#ifdef MKL_ILP64
#pragma clang attribute pop
#endif

LEO_MKL_END

#endif
