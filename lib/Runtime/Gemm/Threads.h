// How many threads a product may use. Each device has its own setting, as each
// card ran its own copy of MKL.

#ifndef LEO_RUNTIME_GEMM_THREADS_H
#define LEO_RUNTIME_GEMM_THREADS_H

namespace leo::gemm {

/// For the calling thread; 1 inside a parallel region. Device -1 is the host.
int threadLimit(int Device);

/// Zero returns to MKL_NUM_THREADS, or else to OpenMP's setting.
void setThreadLimit(int Device, int Threads);

/// Overrides the device's limit for the calling thread, unless Threads is zero.
/// Returns the previous override.
int setLocalThreadLimit(int Threads);

} // namespace leo::gemm

#endif
