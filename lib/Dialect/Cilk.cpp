// Cilk defines a program's meaning as that of its serial elision: the program
// without its keywords. A loop that OpenMP can share out gets its threads back.

#include "Dialect/Loop.h"
#include "Dialect/Passes.h"
#include "llvm/ADT/StringSet.h"

namespace leo::dialect {
namespace {

/// Returns the end of the loop if it was made parallel, and otherwise 0.
unsigned rewriteLoop(Rewriter &R, unsigned Keyword, bool Nested) {
  const Code &C = R.code();
  const unsigned Header = Keyword + 1 + C[Keyword + 1].is("_Simd");
  R.replace({Keyword, Header}, "for");
  const std::optional<CountedLoop> Loop = countedLoop(C, Header);
  if (!Loop || Nested)
    return 0;
  std::string Words = "omp parallel for schedule(guided)";
  if (counterOutlives(C, *Loop))
    Words += " lastprivate(" + Loop->Counter.str() + ")";
  // A macro's parameter is not replaced within the string of a _Pragma.
  if (C[Keyword].inMacro() && !Loop->DeclaresCounter)
    return 0;
  unsigned First = Keyword;
  if (C[First - 1].is("_Cilk_offload"))
    --First;
  else if (C[First - 1].is(")") &&
           C[C[First - 1].Match - 1].is("_Cilk_offload_to"))
    First = C[First - 1].Match - 1;
  R.insertBefore(Keyword, R.pragma(First, Words));
  return Loop->Body.End;
}

} // namespace

void rewriteCilk(Rewriter &R) {
  const Code &C = R.code();
  llvm::StringSet<> Macros;
  for (const Directive &D : C.directives()) {
    const unsigned Hash = D.Tokens.Begin;
    if (C[Hash + 1].is("define"))
      Macros.insert(C[Hash + 2].Text);
    else if (C.pragmaName(D) == "cilk" && C[Hash + 3].is("grainsize"))
      R.erase(D.Tokens);
  }
  unsigned ParallelEnd = 0;
  for (unsigned I = 1; I < C.size(); ++I) {
    const Token &T = C[I];
    if (!T.isCode() || !T.Text.contains("ilk_") || Macros.contains(T.Text))
      continue;
    if (T.isCilkFor())
      ParallelEnd = std::max(ParallelEnd, rewriteLoop(R, I, I < ParallelEnd));
    else if (T.isAny({"cilk_spawn", "_Cilk_spawn"}))
      R.erase({I, I + 1});
    else if (T.isAny({"cilk_sync", "_Cilk_sync"}))
      R.replace({I, I + 1}, "/* sync */ (void)0");
  }
}

} // namespace leo::dialect
