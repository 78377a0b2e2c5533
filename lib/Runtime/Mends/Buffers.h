// Aligns and recycles the CPU device's buffers.
//
// Upstream they come from malloc. That aligns them to 16 bytes, where Xeon Phi
// kernels assume 64, and pages large ones in afresh at every offload.

#ifndef LEO_RUNTIME_MENDS_BUFFERS_H
#define LEO_RUNTIME_MENDS_BUFFERS_H

#include <cstddef>
#include <span>
#include <utility>

namespace leo {

/// Must come before libomptarget starts its first device.
void takeOverCpuBuffers();

/// The live buffer of a CPU device that holds Address, or nothing.
std::span<const char> cpuBufferAt(const void *Address);

/// While it lives, buffers that this thread allocates have this alignment.
class AlignmentScope {
public:
  explicit AlignmentScope(size_t Alignment)
      : Outer(std::exchange(Current, Alignment)) {}
  ~AlignmentScope() { Current = Outer; }

  static inline thread_local constinit size_t Current = 0;

private:
  size_t Outer;
};

} // namespace leo

#endif
