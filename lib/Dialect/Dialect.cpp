#include "Dialect/Dialect.h"
#include "Dialect/Passes.h"

namespace leo {

using llvm::StringRef;

static bool hasColonInBrackets(StringRef Text) {
  unsigned Depth = 0;
  for (char C : Text) {
    if (C == ':' && Depth)
      return true;
    Depth += (C == '[') - (C == ']' && Depth);
  }
  return false;
}

bool mayHoldDialect(StringRef Text, const IccMeaning &Icc) {
  static constexpr StringRef Words[] = {"cilk",   "_Cilk_", "__sec_",
                                        "simd",   "ivdep",  "IVDEP",
                                        "vector", "unroll", "align"};
  return llvm::any_of(Words, [&](StringRef W) { return Text.contains(W); }) ||
         (Icc.Restrict && Text.contains("restrict")) ||
         hasColonInBrackets(Text);
}

DialectRewrite rewriteDialect(StringRef Text, llvm::ArrayRef<RawToken> Tokens,
                              const IccMeaning &Icc, const Options &Opts) {
  using namespace dialect;
  const Code C(Text, Tokens);
  if (const std::optional<unsigned> Offset = C.tooDeep())
    return {{}, {{Diag::NestingLimit, *Offset, {std::to_string(MaxNesting)}}}};

  Options Effective = Opts;
  Effective.Strip |= Icc.NoOffload;
  Rewriter R(C);
  rewriteKeywords(R, Icc);
  const llvm::StringSet<> Shared = rewriteSharedDeclarations(R, Effective);
  rewriteArrayNotation(R);
  rewriteCilk(R);
  rewriteSharedCalls(R, Effective, Shared);
  rewriteLoopPragmas(R);
  return std::move(R).finish();
}

} // namespace leo
