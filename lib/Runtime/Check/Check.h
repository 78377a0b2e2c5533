// The checking mode, LEO_CHECK=1. It shows the mistakes that a card hid or that
// the CPU device would: reads of fresh buffers, buffers and signals that are
// left at exit, and host addresses that reach a region.

#ifndef LEO_RUNTIME_CHECK_CHECK_H
#define LEO_RUNTIME_CHECK_CHECK_H

#include "Abi.h"
#include "Issue.h"

namespace leo::check {

bool enabled();

/// Fills a new buffer with what is a NaN as a float or a double, and no valid
/// pointer.
void poison(void *Buffer, size_t Size);

/// Called as each is issued, after the offload report has learnt its line.
void noteAllocation(int Device, const abi::KernelArguments &Maps);
void noteSignal(const char *Tag);
void noteWait(const char *Tag);

/// Lives while a region runs, and reports the host addresses that it is given.
class PointerWatch {
public:
  PointerWatch(int Device, const abi::KernelArguments &Given);
  ~PointerWatch();
  PointerWatch(const PointerWatch &) = delete;

private:
  const abi::KernelArguments *Maps; ///< Null if there is nothing to watch.
  std::vector<const void *> Sent;
};

} // namespace leo::check

#endif
