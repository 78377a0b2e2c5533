// The back end of the host and the CPU device: shares a call's products among
// OpenMP's threads, and gives each to the small kernels or the host BLAS.

#ifndef LEO_RUNTIME_GEMM_CPU_H
#define LEO_RUNTIME_GEMM_CPU_H

#include "Batch.h"
#include <span>

namespace leo::gemm {

/// Callers is how many host threads may be doing the same at once.
Outcome runOnCpu(std::span<const Batch> Batches, int Device, int Callers);

} // namespace leo::gemm

#endif
