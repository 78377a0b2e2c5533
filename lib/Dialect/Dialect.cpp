#include "Dialect/Dialect.h"
#include "Dialect/Passes.h"
#include "Source/Search.h"

namespace leo {

using llvm::StringRef;

static bool hasColonInBrackets(StringRef Text) {
  for (size_t At = 0; (At = Text.find('[', At)) != Text.npos;) {
    for (int Depth = 1; Depth && ++At < Text.size();) {
      if (Text[At] == ':')
        return true;
      Depth += (Text[At] == '[') - (Text[At] == ']');
    }
  }
  return false;
}

bool mayHoldDialect(StringRef Text, const IccMeaning &Icc) {
  static constexpr StringRef Words[] = {"cilk",   "_Cilk_", "__sec_",
                                        "simd",   "ivdep",  "IVDEP",
                                        "vector", "unroll", "align"};
  return mentionsAny(Text, Words) ||
         (Icc.Restrict && mentions(Text, "restrict")) ||
         hasColonInBrackets(Text);
}

DialectRewrite rewriteDialect(StringRef Text, llvm::ArrayRef<RawToken> Tokens,
                              const IccMeaning &Icc, const Options &Opts) {
  using namespace dialect;
  const Code C(Text, Tokens);
  if (const std::optional<unsigned> Offset = C.tooDeep())
    return {{}, {{Diag::NestingLimit, *Offset, {std::to_string(MaxNesting)}}}};

  if (!mayHoldDialect(Text, Icc))
    return {};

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
