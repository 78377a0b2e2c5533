/* The Fortran BLAS routines that are the host BLAS's own under another name,
   each as LEO_BLAS(result, name, NAME, parameters). Both their declarations and
   their forwarding symbols are made from this list. */

/* clang-format off */
#define LEO_N const MKL_INT *
#define LEO_O const char *

#define LEO_ANY(p, P, T, R) \
  LEO_BLAS(void, p##swap, P##SWAP, (LEO_N, T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##copy, P##COPY, (LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##scal, P##SCAL, (LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##axpy, P##AXPY, (LEO_N, const T *, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##axpby, P##AXPBY, (LEO_N, const T *, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##rotg, P##ROTG, (T *, T *, R *, T *)) \
  LEO_BLAS(int, i##p##amax, I##P##AMAX, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(int, i##p##amin, I##P##AMIN, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(void, p##gemv, P##GEMV, (LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##gbmv, P##GBMV, (LEO_O, LEO_N, LEO_N, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##trmv, P##TRMV, (LEO_O, LEO_O, LEO_O, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##trsv, P##TRSV, (LEO_O, LEO_O, LEO_O, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##tbmv, P##TBMV, (LEO_O, LEO_O, LEO_O, LEO_N, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##tbsv, P##TBSV, (LEO_O, LEO_O, LEO_O, LEO_N, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##tpmv, P##TPMV, (LEO_O, LEO_O, LEO_O, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##tpsv, P##TPSV, (LEO_O, LEO_O, LEO_O, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##symm, P##SYMM, (LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##syrk, P##SYRK, (LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##syr2k, P##SYR2K, (LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##trmm, P##TRMM, (LEO_O, LEO_O, LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##trsm, P##TRSM, (LEO_O, LEO_O, LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, T *, LEO_N))

#define LEO_REAL(p, P, T) \
  LEO_ANY(p, P, T, T) \
  LEO_BLAS(T, p##dot, P##DOT, (LEO_N, const T *, LEO_N, const T *, LEO_N)) \
  LEO_BLAS(T, p##nrm2, P##NRM2, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(T, p##asum, P##ASUM, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(void, p##rot, P##ROT, (LEO_N, T *, LEO_N, T *, LEO_N, const T *, const T *)) \
  LEO_BLAS(void, p##rotm, P##ROTM, (LEO_N, T *, LEO_N, T *, LEO_N, const T *)) \
  LEO_BLAS(void, p##rotmg, P##ROTMG, (T *, T *, T *, const T *, T *)) \
  LEO_BLAS(void, p##ger, P##GER, (LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##symv, P##SYMV, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##sbmv, P##SBMV, (LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##spmv, P##SPMV, (LEO_O, LEO_N, const T *, const T *, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##syr, P##SYR, (LEO_O, LEO_N, const T *, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##spr, P##SPR, (LEO_O, LEO_N, const T *, const T *, LEO_N, T *)) \
  LEO_BLAS(void, p##syr2, P##SYR2, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##spr2, P##SPR2, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *))

#define LEO_COMPLEX(p, P, T, r, Q, R) \
  LEO_ANY(p, P, T, R) \
  LEO_BLAS(R, r##p##nrm2, Q##P##NRM2, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(R, r##p##asum, Q##P##ASUM, (LEO_N, const T *, LEO_N)) \
  LEO_BLAS(void, p##r##scal, P##Q##SCAL, (LEO_N, const R *, T *, LEO_N)) \
  LEO_BLAS(void, p##r##rot, P##Q##ROT, (LEO_N, T *, LEO_N, T *, LEO_N, const R *, const R *)) \
  LEO_BLAS(void, p##geru, P##GERU, (LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##gerc, P##GERC, (LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##hemv, P##HEMV, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##hbmv, P##HBMV, (LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##hpmv, P##HPMV, (LEO_O, LEO_N, const T *, const T *, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##her, P##HER, (LEO_O, LEO_N, const R *, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##hpr, P##HPR, (LEO_O, LEO_N, const R *, const T *, LEO_N, T *)) \
  LEO_BLAS(void, p##her2, P##HER2, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *, LEO_N)) \
  LEO_BLAS(void, p##hpr2, P##HPR2, (LEO_O, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, T *)) \
  LEO_BLAS(void, p##hemm, P##HEMM, (LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N)) \
  LEO_BLAS(void, p##herk, P##HERK, (LEO_O, LEO_O, LEO_N, LEO_N, const R *, const T *, LEO_N, const R *, T *, LEO_N)) \
  LEO_BLAS(void, p##her2k, P##HER2K, (LEO_O, LEO_O, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const R *, T *, LEO_N)) \
  LEO_BLAS(void, p##gemm3m, P##GEMM3M, (LEO_O, LEO_O, LEO_N, LEO_N, LEO_N, const T *, const T *, LEO_N, const T *, LEO_N, const T *, T *, LEO_N))

LEO_REAL(s, S, float)
LEO_REAL(d, D, double)
LEO_COMPLEX(c, C, MKL_Complex8, s, S, float)
LEO_COMPLEX(z, Z, MKL_Complex16, d, D, double)
LEO_BLAS(double, dsdot, DSDOT, (LEO_N, const float *, LEO_N, const float *, LEO_N))
LEO_BLAS(float, sdsdot, SDSDOT, (LEO_N, const float *, const float *, LEO_N, const float *, LEO_N))

#undef LEO_N
#undef LEO_O
#undef LEO_ANY
#undef LEO_REAL
#undef LEO_COMPLEX
/* clang-format on */
