#include "Fortran/Descriptor.h"
#include <algorithm>

namespace leo::fortran {
namespace {

using Dimensions = std::span<const Descriptor::Dimension>;

ptrdiff_t countOf(Dimensions All) {
  ptrdiff_t Count = 1;
  for (const Descriptor::Dimension &Each : All)
    Count *= std::max<ptrdiff_t>(Each.Extent, 0);
  return Count;
}

/// A range is whole slabs of the last dimension, between two parts of one.
void addElements(Dimensions All, char *First, size_t ElementSize,
                 ptrdiff_t Begin, ptrdiff_t End, std::vector<leo_section> &To) {
  const Dimensions Inner = All.first(All.size() - 1);
  const ptrdiff_t Slab = countOf(Inner);
  while (Begin < End) {
    char *Start = First + Begin / Slab * All.back().Stride;
    const ptrdiff_t Within = Begin % Slab, Whole = (End - Begin) / Slab;
    if (Within || !Whole) {
      const ptrdiff_t Part = std::min(End - Begin, Slab - Within);
      addElements(Inner, Start, ElementSize, Within, Within + Part, To);
      Begin += Part;
      continue;
    }
    leo_section S = leo_bytes(Start, ElementSize);
    for (const Descriptor::Dimension &Each : Inner)
      S = leo_repeat(S, Each.Extent, Each.Stride);
    To.push_back(leo_repeat(S, Whole, All.back().Stride));
    Begin += Whole * Slab;
  }
}

} // namespace

ptrdiff_t Descriptor::count() const { return countOf(dimensions()); }

leo_section Descriptor::whole() const {
  leo_section S = leo_bytes(First, First ? ElementSize : 0);
  for (const Dimension &Each : dimensions())
    S = leo_repeat(S, Each.Extent, Each.Stride);
  return S;
}

std::vector<leo_section> Descriptor::elements(ptrdiff_t Begin,
                                              ptrdiff_t End) const {
  std::vector<leo_section> All;
  addElements(dimensions(), First, ElementSize, Begin, std::min(End, count()),
              All);
  return All;
}

} // namespace leo::fortran
