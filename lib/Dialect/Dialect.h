// Rewrites Intel's dialect other than LEO (Cilk Plus, #pragma simd and the
// like) in one file. It works on the text alone and runs before Clang sees the
// file, since Clang can parse none of it.

#ifndef LEO_DIALECT_DIALECT_H
#define LEO_DIALECT_DIALECT_H

#include "Report/Diagnostic.h"
#include "Source/Edit.h"
#include "Source/Options.h"
#include "Source/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace leo {

struct DialectRewrite {
  /// Edits that do not overlap. They may introduce LEO directives.
  std::vector<Edit> Edits;
  std::vector<Finding> Findings;
};

/// A quick test that is false only if rewriteDialect would do nothing.
bool mayHoldDialect(llvm::StringRef Text, const IccMeaning &Icc);

/// Tokens are those of Text. A header may be read as both C and C++, so the
/// result must be valid in either.
DialectRewrite rewriteDialect(llvm::StringRef Text,
                              llvm::ArrayRef<RawToken> Tokens,
                              const IccMeaning &Icc, const Options &Opts);

} // namespace leo

#endif
