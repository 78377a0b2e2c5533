// Compares the output of two runs as a person would: numbers within a
// tolerance, and the words round them exactly.

#ifndef LEO_VERIFY_COMPARE_H
#define LEO_VERIFY_COMPARE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"
#include <optional>
#include <vector>

namespace leo {

struct Leniency {
  /// Two numbers agree if either bound holds. Two integers must be equal.
  double Relative = 1e-6, Absolute = 0;
  /// Lines that match are left out.
  std::vector<llvm::Regex> Ignored;
};

struct OutputLine {
  size_t Number;
  llvm::StringRef Text;
};

/// Lines that disagree, or one that the other side lacks.
struct Difference {
  std::optional<OutputLine> First, Second;
};

struct Comparison {
  size_t Agreeing = 0;
  std::vector<Difference> Differences;
};

/// The result refers to both texts.
Comparison compareOutputs(llvm::StringRef First, llvm::StringRef Second,
                          const Leniency &Allowed);

} // namespace leo

#endif
