// Tells array sections from the other colons in brackets, and from the slices
// that macros hand to pragmas.

#ifndef LEO_DIALECT_SECTIONS_H
#define LEO_DIALECT_SECTIONS_H

#include "Dialect/Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

namespace leo::dialect {

/// A macro such as `#define ROW(i) a[i * n : n]`.
struct SectionMacro {
  Range Parameters;
  unsigned Section;
};

/// Where a file's array sections are.
class Sections {
public:
  explicit Sections(const Code &C);

  /// Whether I is the bracket of a section, or a word that stands for one.
  bool at(unsigned I) const { return Marks[I]; }
  /// Whether R has a section that no reduction within R consumes.
  bool within(Range R) const;
  const llvm::StringMap<SectionMacro> &macros() const { return Macros; }
  /// Whether I names a call of one of the __sec_reduce functions.
  bool isReduction(unsigned I) const;

private:
  void findMacros();

  const Code &C;
  llvm::BitVector Marks;
  llvm::StringMap<SectionMacro> Macros;
};

} // namespace leo::dialect

#endif
