// Rewrites `omp target variant dispatch` and `omp dispatch` round gemm calls.
// It works on the text alone and runs before Clang sees the file, since Clang
// compiles neither.

#ifndef LEO_GEMM_DISPATCH_H
#define LEO_GEMM_DISPATCH_H

#include "Dialect/Dialect.h"

namespace leo {

/// A quick test that is false only if rewriteDispatch would do nothing.
bool mayHoldDispatch(llvm::StringRef Text, const IccMeaning &Icc);

/// Tokens are those of Text. A construct with a finding is left as it was.
DialectRewrite rewriteDispatch(llvm::StringRef Text,
                               llvm::ArrayRef<RawToken> Tokens,
                               const IccMeaning &Icc, const Options &Opts);

} // namespace leo

#endif
