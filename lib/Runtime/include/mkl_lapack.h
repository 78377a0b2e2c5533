/* LAPACK in MKL's spellings for C: dpotrf, DPOTRF and dpotrf_, without the
   hidden lengths of Fortran's strings. */

#ifndef LEO_MKL_LAPACK_H
#define LEO_MKL_LAPACK_H

#include "mkl_types.h"

LEO_MKL_BEGIN

#define LEO_SELECT(P, T)                                                       \
  typedef MKL_INT (*MKL_##P##_SELECT_FUNCTION_1)(const T *);                   \
  typedef MKL_INT (*MKL_##P##_SELECT_FUNCTION_2)(const T *, const T *);        \
  typedef MKL_INT (*MKL_##P##_SELECT_FUNCTION_3)(const T *, const T *,         \
                                                 const T *);
LEO_SELECT(S, float)
LEO_SELECT(D, double)
LEO_SELECT(C, MKL_Complex8)
LEO_SELECT(Z, MKL_Complex16)
#undef LEO_SELECT

#ifdef MKL_ILP64
#define LEO_LAPACK(result, name, NAME, parameters)                             \
  LEO_MKL_LP64_ONLY result name parameters, NAME parameters, name##_ parameters;
#else
#define LEO_LAPACK(result, name, NAME, parameters)                             \
  result name parameters;                                                      \
  __typeof__(name) NAME, name##_;
#endif
#include <mkl_lapack_routines.h>
#undef LEO_LAPACK

LEO_MKL_END

#endif
