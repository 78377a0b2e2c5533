// How Flang describes an array: ISO_Fortran_binding.h's CFI_cdesc_t.

#ifndef LEO_RUNTIME_FORTRAN_DESCRIPTOR_H
#define LEO_RUNTIME_FORTRAN_DESCRIPTOR_H

#include <cstddef>
#include <cstdint>
#include <leo.h>
#include <span>
#include <vector>

namespace leo::fortran {

struct Descriptor {
  struct Dimension {
    ptrdiff_t Lower, Extent, Stride; ///< The stride counts bytes.
  };
  static constexpr int FlangVersion = 20240719;

  char *First;
  size_t ElementSize;
  int Version;
  uint8_t Rank, Type, Attribute, Extra;

  std::span<const Dimension> dimensions() const {
    return {reinterpret_cast<const Dimension *>(this + 1), Rank};
  }

  ptrdiff_t count() const;
  leo_section whole() const;
  bool hasGaps() const { return First && count() && whole().rank; }
  /// A range of an array's elements, counted from 0 in their order.
  std::vector<leo_section> elements(ptrdiff_t Begin, ptrdiff_t End) const;
};

} // namespace leo::fortran

#endif
