// Collects the changes of all dialect passes by token. An inner construct is
// rewritten first, and text() hands its new form to the construct around it.

#ifndef LEO_DIALECT_REWRITER_H
#define LEO_DIALECT_REWRITER_H

#include "Dialect/Code.h"
#include "Dialect/Dialect.h"
#include <map>

namespace leo::dialect {

class Rewriter {
public:
  explicit Rewriter(const Code &C) : C(C) {}

  const Code &code() const { return C; }

  /// The source of R, with comments and with the changes made so far.
  std::string text(Range R) const;
  /// As text(), in parentheses unless R is a literal or one plain operand.
  std::string operand(Range R) const;

  bool isChanged(unsigned I) const { return Changes.contains(I); }

  /// Discards earlier changes within R.
  void replace(Range R, std::string Text);
  /// Removes R and the blanks after it, or its line if that holds no more.
  void erase(Range R);
  /// Extends the replacement that starts at I over the blanks after it.
  void dropBlanksAfter(unsigned I);
  /// Puts lines after the statement or declaration R.
  void append(Range R, llvm::ArrayRef<std::string> Lines);
  /// A later insertion lies outside an earlier one at the same token.
  void insertBefore(unsigned I, llvm::StringRef Text);
  void insertAfter(unsigned I, llvm::StringRef Text);
  /// Includes a header of the runtime before the file's first token.
  void include(llvm::StringRef Header);
  void report(Diag Id, unsigned I, std::vector<std::string> Args = {});

  /// The token by which to lay out a value that replaces I: the first on its
  /// line, unless I is in parentheses or a macro.
  unsigned lineStart(unsigned I) const;
  /// What separates new statements put at token I: a line break with I's
  /// indentation and Levels more, or a blank where I does not begin a line.
  std::string separator(unsigned I, unsigned Levels = 0) const;
  /// A directive where token I begins a line, and otherwise a _Pragma.
  std::string pragmaLine(unsigned I, llvm::StringRef Words) const;
  /// The same, with the separator that ends it.
  std::string pragma(unsigned I, llvm::StringRef Words,
                     unsigned Levels = 0) const;

  DialectRewrite finish() &&;

private:
  struct Change {
    std::string Before, After;
    std::optional<std::string> Text;
    unsigned BeginOffset, EndOffset;
  };
  Change &changeAt(unsigned I);
  Edit editOf(unsigned I, const Change &Changed) const;
  /// Whether I is in a macro's body, or in what may be its argument.
  bool mayBeInMacro(unsigned I) const;
  /// The blanks before I, if a directive could start there.
  std::optional<llvm::StringRef> indentation(unsigned I) const;

  const Code &C;
  std::map<unsigned, Change> Changes;
  std::vector<llvm::StringRef> Headers;
  std::vector<Finding> Findings;
};

} // namespace leo::dialect

#endif
