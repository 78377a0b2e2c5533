#include "Dialect/Passes.h"

namespace leo::dialect {
namespace {

/// Clang takes a __declspec only among a declaration's leading specifiers.
bool trailsDeclarator(const Code &C, Range Specifier) {
  return C[Specifier.Begin - 1].isAny({"]", "*"}) ||
         C[Specifier.End].isAny({";", "=", ",", "["});
}

void rewriteAttributes(Rewriter &R, unsigned Keyword, Range List) {
  const Code &C = R.code();
  const Range Whole{Keyword, C.skip(Keyword + 1)};
  const bool IsDeclspec = C[Keyword].is("__declspec");
  for (unsigned I = List.Begin; I < List.End; I = C.skip(I)) {
    const Range Item{I, C.isGroup(I + 1, "(") ? C.skip(I + 1) : I + 1};
    const bool Alone = Item.size() == List.size();
    // A vector variant only saves time, and Clang gets that by inlining.
    if (C[I].is("vector") && Alone)
      R.erase(Whole);
    if (!C[I].isAny({"align", "aligned"}) || Item.size() == 1)
      continue;
    if (C.split(C.inside(I + 1), ",").size() > 1)
      R.report(Diag::AlignmentOffset, I);
    else if (IsDeclspec && Alone && trailsDeclarator(C, Whole))
      R.replace(Whole,
                "__attribute__((aligned" + R.text({I + 1, Item.End}) + "))");
    else if (C[I].is("aligned") == IsDeclspec)
      R.replace({I, I + 1}, IsDeclspec ? "align" : "aligned");
  }
}

} // namespace

void rewriteKeywords(Rewriter &R, const IccMeaning &Icc) {
  const Code &C = R.code();
  for (unsigned I = 1; I < C.size(); ++I) {
    if (!C[I].isCode() || !C[I].isWord())
      continue;
    if (Icc.Restrict && C[I].is("restrict"))
      R.replace({I, I + 1}, "__restrict");
    else if (C[I].is("__declspec") && C.isGroup(I + 1, "("))
      rewriteAttributes(R, I, C.inside(I + 1));
    else if (C[I].isAny({"__attribute__", "__attribute"}) &&
             C.isGroup(I + 1, "(") && C.isGroup(I + 2, "("))
      rewriteAttributes(R, I, C.inside(I + 2));
  }
}

} // namespace leo::dialect
