#include "Dialect/Loop.h"
#include "llvm/ADT/StringMap.h"

namespace leo::dialect {

using llvm::StringRef;

namespace {

/// Whether R binds more tightly than a comparison and leaves out the counter.
bool isBound(const Code &C, Range R, StringRef Counter) {
  return !R.empty() && !C.mentions(R, {Counter}) &&
         C.find(R, {"<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||",
                    "?", ",", "="}) == R.End;
}

/// Whether the step is ++ or --; nothing if OpenMP has no such step.
std::optional<bool> stepsByOne(const Code &C, Range Step, StringRef Counter) {
  const unsigned I = Step.Begin;
  if (Step.size() == 2 && ((C[I].is(Counter) && C[I + 1].steps()) ||
                           (C[I].steps() && C[I + 1].is(Counter))))
    return true;
  if (!C[I].is(Counter))
    return std::nullopt;
  if (C[I + 1].isAny({"+=", "-="}) && isBound(C, {I + 2, Step.End}, Counter))
    return false;
  const Range Amount{I + 4, Step.End};
  if (C[I + 1].is("=") && C[I + 2].is(Counter) && C[I + 3].isAny({"+", "-"}) &&
      isBound(C, Amount, Counter) &&
      C.find(Amount, {"+", "-", "<<", ">>"}) == Amount.End)
    return false;
  return std::nullopt;
}

bool testsCounter(const Code &C, Range Test, StringRef Counter, bool ByOne) {
  const unsigned Op = C.find(Test, {"<", "<=", ">", ">=", "!="});
  if (Op == Test.End || (C[Op].is("!=") && !ByOne))
    return false;
  Range Left{Test.Begin, Op}, Right{Op + 1, Test.End};
  if (Left.size() != 1 || !C[Left.Begin].is(Counter))
    std::swap(Left, Right);
  return Left.size() == 1 && C[Left.Begin].is(Counter) &&
         isBound(C, Right, Counter);
}

bool isChanged(const Code &C, Range Operand) {
  return C[Operand.End].assigns() || C[Operand.End].steps() ||
         C[Operand.Begin - 1].steps();
}

bool runsEveryIteration(const Code &C, Range Body, StringRef Counter) {
  unsigned InnerEnd = 0;
  for (unsigned I = Body.Begin; I < Body.End; ++I) {
    if (I >= InnerEnd && C[I].isAny({"for", "while", "do", "switch"}))
      InnerEnd = C.statementEnd(I).value_or(0);
    if (C[I].isAny({"return", "goto", "throw", "try"}) ||
        (C[I].is("break") && I >= InnerEnd) ||
        (C[I].is(Counter) && isChanged(C, {I, I + 1})))
      return false;
  }
  return true;
}

} // namespace

std::optional<CountedLoop> countedLoop(const Code &C, unsigned Header) {
  if (!C.isGroup(Header, "("))
    return std::nullopt;
  const auto Parts = C.split(C.inside(Header), ";");
  const std::optional<unsigned> End = C.statementEnd(C.skip(Header));
  if (Parts.size() != 3 || !End)
    return std::nullopt;
  const Range Start = Parts[0];
  const unsigned Name = C.find(Start, {"="}) - 1;
  if (Name + 1 == Start.End || !C[Name].isWord() ||
      C.find(Start, {","}) != Start.End ||
      C.mentions({Start.Begin, Name}, {"float", "double", ".", "->"}))
    return std::nullopt;
  const CountedLoop Loop{
      C[Name].Text, Name != Start.Begin, {C.skip(Header), *End}};
  const std::optional<bool> ByOne = stepsByOne(C, Parts[2], Loop.Counter);
  if (ByOne && testsCounter(C, Parts[1], Loop.Counter, *ByOne) &&
      runsEveryIteration(C, Loop.Body, Loop.Counter))
    return Loop;
  return std::nullopt;
}

bool counterOutlives(const Code &C, const CountedLoop &Loop) {
  constexpr unsigned Lookahead = 2000;
  if (Loop.DeclaresCounter)
    return false;
  for (unsigned I = Loop.Body.End; I < Loop.Body.End + Lookahead; ++I) {
    if (!C[I].isCode())
      return C[I - 1].inMacro();
    if (C[I].is(Loop.Counter))
      return !C[I + 1].is("=");
    if (C[I].is("}") && !C[I].Parent)
      return false;
  }
  return true;
}

bool mayCarryDependence(const Code &C, Range Body) {
  struct Uses {
    Range First;
    bool Differ = false;
    bool Stored = false;
  };
  llvm::StringMap<Uses> Arrays;
  for (unsigned I = Body.Begin; I < Body.End; ++I) {
    if (!C[I].isWord() || !C.isGroup(I + 1, "["))
      continue;
    if (C[I - 1].isWord() && !C[I - 1].isStatementKeyword())
      return true;
    Range Subscripts{I + 1, I + 1};
    while (C.isGroup(Subscripts.End, "["))
      Subscripts.End = C.skip(Subscripts.End);
    Uses &U = Arrays.try_emplace(C[I].Text, Uses{Subscripts}).first->second;
    U.Differ |= !C.spellSame(U.First, Subscripts);
    U.Stored |= isChanged(C, {I, C.postfixEnd(I)});
    if (U.Differ && U.Stored)
      return true;
  }
  return false;
}

} // namespace leo::dialect
