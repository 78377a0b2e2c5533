// Maps an assumed-shape or pointer array that is not contiguous.
//
// Flang maps as many bytes as its elements would fill with no gaps. As on the
// card, the buffer is to span all of them, and only they are copied.

#ifndef LEO_RUNTIME_FORTRAN_GAPS_H
#define LEO_RUNTIME_FORTRAN_GAPS_H

#include "AddressTable.h"
#include "Fortran/Descriptor.h"

namespace leo {
class Construct;
} // namespace leo

namespace leo::fortran {

class GappedArray {
public:
  /// Makes an item of C the span of its elements, and takes over its copies.
  GappedArray(const Descriptor &D, Construct &C, unsigned Item);

  /// Each copies once at most, while the buffer is there.
  void copyIn(int Device);
  void copyOut(int Device);

  /// Two rows of one matrix interleave, so a region gives them one buffer.
  void shareWith(GappedArray &Other);
  /// Holds the buffer from before a region until after it.
  void enter(int Device);
  void leave(int Device);

private:
  std::vector<leo_section> Elements;
  Range Span;
  int64_t Flags;
  bool In, Out;
};

} // namespace leo::fortran

#endif
