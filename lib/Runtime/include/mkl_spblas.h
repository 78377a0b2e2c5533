/* The products with a matrix in compressed rows, from MKL's old sparse BLAS. */

#ifndef LEO_MKL_SPBLAS_H
#define LEO_MKL_SPBLAS_H

#include "mkl_types.h"

LEO_MKL_BEGIN

#define LEO_CSRGEMV(name, T)                                                   \
  void name(const char *trans, const MKL_INT *m, const T *a,                   \
            const MKL_INT *ia, const MKL_INT *ja, const T *x, T *y)            \
      LEO_MKL_WIDE(name);
#define LEO_SPARSE(p, T)                                                       \
  LEO_CSRGEMV(mkl_##p##csrgemv, T)                                             \
  LEO_CSRGEMV(mkl_cspblas_##p##csrgemv, T)                                     \
  void mkl_##p##csrmv(const char *trans, const MKL_INT *m, const MKL_INT *k,   \
                      const T *alpha, const char *description, const T *a,     \
                      const MKL_INT *columns, const MKL_INT *begins,           \
                      const MKL_INT *ends, const T *x, const T *beta, T *y)    \
      LEO_MKL_WIDE(mkl_##p##csrmv);
LEO_SPARSE(s, float)
LEO_SPARSE(d, double)
LEO_SPARSE(c, MKL_Complex8)
LEO_SPARSE(z, MKL_Complex16)
#undef LEO_SPARSE
#undef LEO_CSRGEMV

LEO_MKL_END

#endif
