// A reduction is a value, so its loops go into a statement expression.

#include "Dialect/ElementWise.h"
#include "llvm/Support/FormatVariadic.h"

namespace leo::dialect {

using llvm::StringRef;

namespace {

constexpr size_t MaxElementBytes = 1 << 16;

/// leo_t is the elements' type, leo_r the result, and {0} an element.
struct Reduction {
  StringRef Name;
  StringRef Start;
  const char *Step;
};

constexpr Reduction Reductions[] = {
    {"_add", "leo_t leo_r = 0;", "leo_r += {0};"},
    {"_mul", "leo_t leo_r = 1;", "leo_r *= {0};"},
    {"_and", "leo_t leo_r = ~0;", "leo_r &= {0};"},
    {"_or", "leo_t leo_r = 0;", "leo_r |= {0};"},
    {"_xor", "leo_t leo_r = 0;", "leo_r ^= {0};"},
    {"_all_zero", "int leo_r = 1;", "leo_r &= !({0});"},
    {"_all_nonzero", "int leo_r = 1;", "leo_r &= !!({0});"},
    {"_any_zero", "int leo_r = 0;", "leo_r |= !({0});"},
    {"_any_nonzero", "int leo_r = 0;", "leo_r |= !!({0});"},
    {"_max", "leo_t leo_r = LEO_LOWEST(leo_t);",
     "leo_r = __builtin_elementwise_max(leo_r, (leo_t)({0}));"},
    {"_min", "leo_t leo_r = LEO_HIGHEST(leo_t);",
     "leo_r = __builtin_elementwise_min(leo_r, (leo_t)({0}));"},
    {"_max_ind", "long leo_r = 0; leo_t leo_m = LEO_LOWEST(leo_t);",
     "{{ leo_t leo_v = {0}; if (leo_v > leo_m) leo_m = leo_v, leo_r = leo_i; "
     "}"},
    {"_min_ind", "long leo_r = 0; leo_t leo_m = LEO_HIGHEST(leo_t);",
     "{{ leo_t leo_v = {0}; if (leo_v < leo_m) leo_m = leo_v, leo_r = leo_i; "
     "}"},
};

/// A comparison gives bool in C++, in which a sum would stop at one.
bool isTruthValue(const Code &C, Range Value) {
  while (C.isGroup(Value.Begin, "(") && C.skip(Value.Begin) == Value.End)
    Value = C.inside(Value.Begin);
  return C.find(Value, {"<", ">", "<=", ">=", "==", "!=", "&&", "||", "!"}) <
         Value.End;
}

} // namespace

void rewriteReduction(Rewriter &R, const Sections &S, unsigned I) {
  const Code &C = R.code();
  const StringRef Name = C[I].Text.drop_front(strlen("__sec_reduce"));
  const auto Arguments = C.split(C.inside(I + 1), ",");
  const bool Custom = (Name.empty() || Name == "_mutating") &&
                      Arguments.size() == 3 && !Arguments[0].empty();
  const Reduction *Known = llvm::find_if(
      Reductions, [&](const Reduction &Each) { return Each.Name == Name; });
  if (!Custom && Known == std::end(Reductions))
    return R.report(Diag::ArrayNotation, I, {"this reduction is unknown"});

  const Range Operand = Custom ? Arguments[1] : C.inside(I + 1);
  ElementWise Loops(R, S);
  Loops.add(Operand, true);
  if (Name.ends_with("_ind") && Loops.rank() > 1)
    return R.report(Diag::ArrayNotation, I, {"an index needs rank one"});
  if (!Loops.apply())
    return;

  const std::string Element = R.text(Operand);
  // The element is written twice, which nested reductions would compound.
  if (Element.size() > MaxElementBytes)
    return R.report(Diag::ArrayNotation, I, {"this operand is over 64 KiB"});
  std::string Start, Step;
  if (!Custom) {
    Start = Known->Start;
    Step = llvm::formatv(Known->Step, Element);
  } else if (Name.empty()) {
    Start = "leo_t leo_r = " + R.text(Arguments[0]) + ";";
    Step = "leo_r = " + R.text(Arguments[2]) + "(leo_r, " + Element + ");";
  } else {
    Step = R.text(Arguments[2]) + "(&" + R.operand(Arguments[0]) + ", " +
           Element + ");";
  }

  const unsigned At = R.lineStart(I);
  const std::string Next = R.separator(At, 1);
  std::string Text = "({" + Next;
  for (const std::string &Declaration : Loops.setup())
    Text += Declaration + Next;
  if (StringRef(Start).contains("leo_t")) {
    // The element's type can be named only where its indices are declared.
    for (unsigned D = 0; D < Loops.rank(); ++D)
      Text += (D ? ", " : "long ") + ElementWise::indexName(D);
    Text += ";" + Next + "typedef __typeof_unqual__(" +
            (isTruthValue(C, Operand) ? "+(" + Element + ")" : Element) +
            ") leo_t;" + Next;
  }
  if (!Start.empty())
    Text += Start + Next;
  for (unsigned D = 0; D < Loops.rank(); ++D) {
    // The hint lets Clang reorder a floating-point sum, as Cilk Plus may.
    if (D + 1 == Loops.rank() && (Name == "_add" || Name == "_mul"))
      Text += R.pragma(At, "clang loop vectorize(enable)", D + 1);
    Text += Loops.loopHeader(D) + R.separator(At, D + 2);
  }
  Text += Step;
  if (Name != "_mutating")
    Text += Next + "leo_r;";
  R.replace({I, C.skip(I + 1)}, Text + R.separator(At) + "})");
}

} // namespace leo::dialect
