/* oneMKL declares its device variants here. leo2omp rewrites each dispatch
   construct instead, so the ordinary declarations are all that is needed. */

#include "mkl_blas.h"
#include "mkl_cblas.h"
