// Finds the statement that each array section belongs to, and puts it in loops.

#include "Dialect/ElementWise.h"
#include "Dialect/Passes.h"

namespace leo::dialect {

using llvm::StringRef;

namespace {

class Statements {
public:
  Statements(Rewriter &R, const Sections &S) : R(R), C(R.code()), S(S) {}

  /// Returns the token at which to look for more.
  unsigned rewriteAround(unsigned Section) {
    unsigned Outer = Section;
    while (C[Outer].Parent && !C[C[Outer].Parent].is("{"))
      Outer = C[Outer].Parent;
    if (C[Outer].is("(") && C[Outer - 1].is("if"))
      return rewriteConditional(Outer - 1);
    const unsigned Begin = statementStart(Outer);
    const std::optional<unsigned> End = C.statementEnd(Begin);
    if (!End || *End <= Section || C[Begin].isStatementKeyword() ||
        declares(Begin)) {
      refuse(Section, "a section can stand only in an expression statement, "
                      "the condition of an if, or a reduction");
      return C.find({C.skip(Outer), C.size()}, {";", "{", "}", ""});
    }
    rewriteExpression({Begin, *End});
    return *End;
  }

private:
  void refuse(unsigned At, StringRef Why) {
    R.report(Diag::ArrayNotation, At, {Why.str()});
  }

  bool declares(unsigned Begin) const {
    return C[Begin].isWord() && C[Begin + 1].isWord();
  }

  unsigned statementStart(unsigned I) const {
    while (!C.startsStatement(I))
      I = C[I - 1].closes() && C[I - 1].Match ? C[I - 1].Match : I - 1;
    while (C[I].is("case") || (C[I].isWord() && C[I + 1].is(":")))
      I = C.find({I, C.size()}, {":", ""}) + 1;
    return I;
  }

  /// The loops cannot be shared by arms that each hold a part of Tokens.
  bool isInOneArm(Range Tokens, unsigned End) {
    bool Same = C[End - 1].Arm == C[Tokens.Begin].Arm;
    for (unsigned I = Tokens.Begin; I < Tokens.End; ++I)
      Same &= C[I].Arm == C[Tokens.Begin].Arm;
    if (!Same)
      refuse(Tokens.Begin, "an #if divides the statement");
    return Same;
  }

  void rewriteExpression(Range Statement) {
    if (!isInOneArm(Statement, Statement.End))
      return;
    unsigned Target = Statement.Begin;
    for (unsigned I = Target; I < Statement.End; I = C.skip(I)) {
      if (C[I].assigns() && !S.within({Target, I}))
        return refuse(I, "a section is assigned to a scalar");
      if (C[I].assigns() || C[I].is(","))
        Target = I + 1;
    }
    ElementWise Loops(R, S);
    Loops.add(Statement, true);
    putInLoops(Loops, Statement);
  }

  /// Each element takes its own branch.
  unsigned rewriteConditional(unsigned If) {
    const Range Body{C.skip(If + 1), C.statementEnd(If).value_or(0)};
    if (Body.empty() || C.mentions(Body, {"break", "continue", "return"})) {
      refuse(If, "an element-wise if must run to its end");
      return std::max(Body.Begin, Body.End);
    }
    if (isInOneArm({If, Body.Begin}, Body.End)) {
      ElementWise Loops(R, S);
      Loops.add(C.inside(If + 1), true);
      // One statement of several may change what the next one reads.
      Loops.add(Body, !C.mentions({Body.Begin, Body.End - 2},
                                  {";", "if", "for", "while"}));
      putInLoops(Loops, {If, Body.End});
    }
    return Body.End;
  }

  void putInLoops(ElementWise &Loops, Range Statement) {
    if (!Loops.apply())
      return;
    const unsigned At = Statement.Begin;
    const bool Braced = !Loops.setup().empty();
    const bool Open = !C[Statement.End - 1].isAny({";", "}"});
    std::string Before;
    if (Braced)
      Before = (Open ? "do {" : "{") + R.separator(At, 1);
    for (const std::string &Declaration : Loops.setup())
      Before += Declaration + R.separator(At, 1);
    for (unsigned D = 0; D < Loops.rank(); ++D)
      Before += Loops.loopHeader(D) +
                R.separator(At, C[At].is("if") ? 0 : Braced + D + 1);
    R.insertBefore(At, Before);
    if (Braced)
      R.insertAfter(Statement.End - 1,
                    Open ? "; } while (0)" : R.separator(At) + "}");
  }

  Rewriter &R;
  const Code &C;
  const Sections &S;
};

} // namespace

void rewriteArrayNotation(Rewriter &R) {
  const Code &C = R.code();
  const Sections S(C);
  for (const auto &Macro : S.macros())
    ElementWise(R, S).rewriteMacro(Macro.second);

  for (unsigned I = C.size(); --I;) {
    if (S.isReduction(I))
      rewriteReduction(R, S, I);
    else if (C[I].isCode() && C[I].isAny({"__sec_shift", "__sec_rotate"}))
      R.report(Diag::ArrayNotation, I, {"shifts and rotations are unknown"});
  }

  Statements Each(R, S);
  for (unsigned I = 1; I < C.size();) {
    if (S.isReduction(I))
      I = C.skip(I + 1);
    else
      I = std::max(I + 1, S.at(I) ? Each.rewriteAround(I) : 0);
  }
}

} // namespace leo::dialect
