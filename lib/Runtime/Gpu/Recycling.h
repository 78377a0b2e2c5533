// Recycles an NVIDIA GPU's buffers, within a bound.
//
// LLVM's plugin pools only blocks of up to 8 KB. Every larger map calls
// cuMemAlloc and cuMemFree, which waits for the whole device. Its threshold can
// be raised, but that pool then grows until the memory is full.

#ifndef LEO_RUNTIME_GPU_RECYCLING_H
#define LEO_RUNTIME_GPU_RECYCLING_H

namespace leo {

/// Must come before libomptarget loads the CUDA driver.
void takeOverGpuBuffers();

} // namespace leo

#endif
