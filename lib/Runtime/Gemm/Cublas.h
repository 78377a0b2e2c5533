// The back end of NVIDIA GPUs. The driver and cuBLAS are loaded at run time,
// and a build without CUDA's headers has NoCublas.cpp instead.

#ifndef LEO_RUNTIME_GEMM_CUBLAS_H
#define LEO_RUNTIME_GEMM_CUBLAS_H

#include "Batch.h"
#include <span>

namespace leo::gemm {

/// A stream with its cuBLAS handle, which one queue uses at a time.
struct Lane;

namespace cuda {

/// If an OpenMP device is CUDA's, makes it usable in the functions below.
bool adopt(int Device);

/// Completes a sentence on why adopt() may have failed.
const char *whyNotAdopted();

/// The allocation that the device can reach at Address, or nothing.
std::span<const char> memoryAround(int Device, const void *Address);

void fetch(int Device, void *To, const void *From, size_t Bytes);

/// Lanes are reused, so there are no more than were ever busy at once.
Lane &takeLane(int Device);
void finish(Lane &L);
/// Finishes its work first.
void returnLane(Lane &L);

/// Leaves the work on Queue if there is one, and otherwise waits for it.
void run(int Device, Lane *Queue, std::span<const Batch> Batches);

} // namespace cuda
} // namespace leo::gemm

#endif
