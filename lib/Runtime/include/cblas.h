/* The system's cblas.h, and a gemm that GPU kernels can call. */

#include_next <cblas.h>

#include "leo_gemm_gpu.h"
