// Products of matrices so small that a BLAS spends longer preparing them than
// multiplying. Each result is covered with tiles that fit the vector registers.

#ifndef LEO_RUNTIME_GEMM_SMALL_H
#define LEO_RUNTIME_GEMM_SMALL_H

#include "Batch.h"

namespace leo::gemm::small {

/// The kernels in use: the best that the CPU runs, or LEO_GEMM_KERNELS.
const char *name();

bool accepts(const Batch &B);

/// Computes the products [First, End) on the calling thread. K is positive.
void multiply(const Batch &B, int64_t First, int64_t End);

} // namespace leo::gemm::small

#endif
