/* MKL's scaled copies and transpositions of a matrix. */

#ifndef LEO_MKL_TRANS_H
#define LEO_MKL_TRANS_H

#include "mkl_types.h"

LEO_MKL_BEGIN

#define mkl_somatcopy MKL_Somatcopy
#define mkl_domatcopy MKL_Domatcopy
#define mkl_comatcopy MKL_Comatcopy
#define mkl_zomatcopy MKL_Zomatcopy
#define mkl_simatcopy MKL_Simatcopy
#define mkl_dimatcopy MKL_Dimatcopy
#define mkl_cimatcopy MKL_Cimatcopy
#define mkl_zimatcopy MKL_Zimatcopy

#define LEO_MATCOPY(P, T)                                                      \
  void MKL_##P##omatcopy(char ordering, char trans, size_t rows, size_t cols,  \
                         T alpha, const T *a, size_t lda, T *b, size_t ldb);   \
  void MKL_##P##imatcopy(char ordering, char trans, size_t rows, size_t cols,  \
                         T alpha, T *ab, size_t lda, size_t ldb);
LEO_MATCOPY(S, float)
LEO_MATCOPY(D, double)
LEO_MATCOPY(C, MKL_Complex8)
LEO_MATCOPY(Z, MKL_Complex16)
#undef LEO_MATCOPY

LEO_MKL_END

#endif
