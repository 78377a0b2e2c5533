// How Flang describes an array: ISO_Fortran_binding.h's CFI_cdesc_t.

#ifndef LEO_RUNTIME_FORTRAN_DESCRIPTOR_H
#define LEO_RUNTIME_FORTRAN_DESCRIPTOR_H

#include <cstddef>
#include <cstdint>
#include <span>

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
};

} // namespace leo::fortran

#endif
