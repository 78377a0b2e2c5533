// Takes the place of Cublas.cpp without CUDA. No device is adopted, so nothing
// else is called.

#include "Cublas.h"

namespace leo::gemm::cuda {

bool adopt(int) { return false; }
const char *whyNotAdopted() { return "and leo2omp was built without CUDA"; }

std::span<const char> memoryAround(int, const void *) { __builtin_trap(); }
void fetch(int, void *, const void *, size_t) { __builtin_trap(); }
Lane &takeLane(int) { __builtin_trap(); }
void finish(Lane &) { __builtin_trap(); }
void returnLane(Lane &) { __builtin_trap(); }
void run(int, Lane *, std::span<const Batch>) { __builtin_trap(); }

} // namespace leo::gemm::cuda
