// The passes of rewriteDialect. They run in this order, inner constructs first:
//
//   keywords -> shared declarations -> array notation -> Cilk's keywords
//            -> offloaded calls -> loop pragmas

#ifndef LEO_DIALECT_PASSES_H
#define LEO_DIALECT_PASSES_H

#include "Dialect/Rewriter.h"
#include "llvm/ADT/StringSet.h"

namespace leo::dialect {

/// restrict, and the attributes that Clang spells differently.
void rewriteKeywords(Rewriter &R, const IccMeaning &Icc);

/// _Cilk_shared and the offload_attribute ranges that push it. Returns the
/// names of the shared variables.
llvm::StringSet<> rewriteSharedDeclarations(Rewriter &R, const Options &Opts);

/// Array sections, and the __sec_ functions on them.
void rewriteArrayNotation(Rewriter &R);

/// cilk_for, cilk_spawn and cilk_sync.
void rewriteCilk(Rewriter &R);

/// _Cilk_offload and _Cilk_offload_to.
void rewriteSharedCalls(Rewriter &R, const Options &Opts,
                        const llvm::StringSet<> &SharedVariables);

/// #pragma simd, ivdep, vector and their kin.
void rewriteLoopPragmas(Rewriter &R);

} // namespace leo::dialect

#endif
