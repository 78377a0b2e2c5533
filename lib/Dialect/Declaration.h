// Reads a declaration at file or class scope just far enough to tell what it
// declares.

#ifndef LEO_DIALECT_DECLARATION_H
#define LEO_DIALECT_DECLARATION_H

#include "Dialect/Code.h"
#include "llvm/ADT/StringSet.h"

namespace leo::dialect {

struct Declaration {
  Range Tokens;
  /// The contents of a namespace or linkage block, which is all it is.
  std::optional<Range> Block;
  /// The body of a class that it defines.
  Range Members;
  llvm::StringRef ClassName;
  bool DeclaresFunction = false;
  Range FunctionName; ///< Empty for an operator.
  /// The names of variables, or of types after `typedef`.
  llvm::SmallVector<Range, 1> Names;
};

/// Reads from Scope.Begin. Values are names known not to be types, which tell
/// `vector<int> v(n)` from a prototype.
Declaration readDeclaration(const Code &C, Range Scope,
                            const llvm::StringSet<> &Values);

} // namespace leo::dialect

#endif
