// Turns an expression or statement on array sections into the same on one
// element, and builds the loops that visit them all.

#ifndef LEO_DIALECT_ELEMENTWISE_H
#define LEO_DIALECT_ELEMENTWISE_H

#include "Dialect/Rewriter.h"
#include "Dialect/Sections.h"

namespace leo::dialect {

class ElementWise {
public:
  ElementWise(Rewriter &R, const Sections &S) : R(R), C(R.code()), S(S) {}

  /// Plans the rewrite of some tokens. With Once, their scalar operands are
  /// computed before the loops, as Cilk Plus does.
  void add(Range Tokens, bool Once);
  /// Rewrites the tokens, or reports why not and changes nothing.
  bool apply();
  /// Makes the macro name one element, in the loop of any statement using it.
  void rewriteMacro(const SectionMacro &Macro);

  unsigned rank() const { return Rank; }
  /// The declarations that come before the loops.
  llvm::ArrayRef<std::string> setup() const { return Setup; }
  std::string loopHeader(unsigned Dimension) const;
  static std::string indexName(unsigned Dimension);

private:
  struct Section {
    unsigned Base; ///< The start of what is subscripted.
    unsigned At;
    unsigned Dimension;
    bool Once;
  };

  unsigned scan(Range Tokens, unsigned Dimension, bool Once);
  unsigned scanPostfix(Range Tokens, unsigned Dimension, bool Once);
  void planScalar(Range Operand, Range Within);
  void refuse(unsigned At, llvm::StringRef Why);

  std::string lengthOf(const Section &Of);
  std::string declaredLength(const Section &Of);
  std::string macroLength(unsigned Call) const;
  std::string computeOnce(llvm::StringRef Type, const std::string &Value);
  std::string subscript(const Section &Of);

  Rewriter &R;
  const Code &C;
  const Sections &S;
  unsigned First = 0;
  unsigned Rank = 0;
  bool Refused = false;
  std::vector<Section> Found;
  std::vector<Range> Scalars;
  std::vector<std::string> Lengths;
  std::vector<std::string> Setup;
};

/// Rewrites the call of a __sec_reduce function whose name is token I.
void rewriteReduction(Rewriter &R, const Sections &S, unsigned I);

} // namespace leo::dialect

#endif
