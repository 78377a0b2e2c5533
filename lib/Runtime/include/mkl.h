/* Stands in for Intel MKL's umbrella header. docs/gemm.md lists what works. */

#ifndef LEO_MKL_H
#define LEO_MKL_H

#include "mkl_blas.h"
#include "mkl_cblas.h"
#include "mkl_dfti.h"
#include "mkl_lapack.h"
#include "mkl_lapacke.h"
#include "mkl_service.h"
#include "mkl_spblas.h"
#include "mkl_trans.h"
#include "mkl_types.h"
#include "mkl_version.h"
#include "mkl_vml.h"
#include "mkl_vsl.h"

#endif
