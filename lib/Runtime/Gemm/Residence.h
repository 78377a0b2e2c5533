// Finds the operands of a call that the host makes for a device. A program may
// pass a device address, or a host address that is mapped.

#ifndef LEO_RUNTIME_GEMM_RESIDENCE_H
#define LEO_RUNTIME_GEMM_RESIDENCE_H

#include "Call.h"
#include <vector>

namespace leo::gemm {

class Residence {
public:
  explicit Residence(const Site &Where);

  bool isGpu() const { return Gpu; }

  /// The device's address of a matrix, or null if it has none.
  char *matrix(const void *Address);

  /// An array of pointers that the back end can use, on the host or the device.
  /// Mapped says to take the device's copy of an array that has one.
  char *const *table(const void *Address, bool Mapped);

  /// Count entries of such an array as device addresses, or null if one has
  /// none. Copy holds them when they differ from the array's own.
  char *const *entries(char *const *Table, int64_t Count,
                       std::vector<char *> &Copy);

  Scalar scalar(Element Type, const void *Address) const;

private:
  bool isKnown(const char *Address) const {
    return uintptr_t(Address) - uintptr_t(Known.data()) < Known.size();
  }

  int Device;
  bool Remote, Gpu;
  /// The allocation last found, which most entries of a table share.
  std::span<const char> Known;
};

/// Whether the host must reach this device through CUDA. Stops the program if
/// the device is neither that nor the CPU device.
bool isCudaDevice(int Device);

} // namespace leo::gemm

#endif
