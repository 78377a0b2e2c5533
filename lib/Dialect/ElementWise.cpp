#include "Dialect/ElementWise.h"

namespace leo::dialect {

using llvm::StringRef;

std::string ElementWise::indexName(unsigned Dimension) {
  return Dimension < 3 ? std::string("leo_") + "ijk"[Dimension]
                       : "leo_i" + std::to_string(Dimension);
}

void ElementWise::refuse(unsigned At, StringRef Why) {
  if (!std::exchange(Refused, true))
    R.report(Diag::ArrayNotation, At, {Why.str()});
}

void ElementWise::add(Range Tokens, bool Once) {
  if (!First)
    First = Tokens.Begin;
  const unsigned Own = scan(Tokens, 0, Once);
  if (Rank && Own && Own != Rank)
    refuse(Tokens.Begin, "its sections differ in rank");
  Rank = std::max(Rank, Own);
}

/// Returns the rank of Tokens, whose first section takes the given dimension.
unsigned ElementWise::scan(Range Tokens, unsigned Dimension, bool Once) {
  unsigned Result = 0;
  bool AfterSection = false;
  for (unsigned I = Tokens.Begin; I < Tokens.End;) {
    // What a scalar condition guards may be invalid when it is false.
    if (C[I].isAny({"?", "&&", "||"}) && !AfterSection)
      Once = false;
    if (C[I].assigns() || C[I].is(","))
      AfterSection = false;
    if (C[I].isStatementKeyword() ||
        !(C[I].isWord() || C[I].isAny({"(", "::"}))) {
      if (S.at(I))
        refuse(I, "the array of this section is not recognised");
      ++I;
      continue;
    }
    const Range Operand{I, std::min(C.postfixEnd(I), Tokens.End)};
    I = Operand.End;
    if (!S.within(Operand)) {
      if (Once)
        planScalar(Operand, Tokens);
      continue;
    }
    AfterSection = true;
    const unsigned Own = scanPostfix(Operand, Dimension, Once);
    if (Result && Own && Own != Result)
      refuse(Operand.Begin, "its sections differ in rank");
    Result = std::max(Result, Own);
  }
  return Result;
}

/// Subscripts add their ranks; the arguments of a call share theirs.
unsigned ElementWise::scanPostfix(Range Tokens, unsigned Dimension, bool Once) {
  unsigned Result = 0;
  for (unsigned I = Tokens.Begin; I < Tokens.End; I = C.skip(I)) {
    if (S.isReduction(I)) {
      ++I;
    } else if (S.at(I) && C[I].isWord()) {
      Found.push_back({I, I, Dimension, Once});
      Result += !C[I].is("__sec_implicit_index");
      I += C.isGroup(I + 1, "(");
    } else if (S.at(I)) {
      if (S.within(C.inside(I)))
        refuse(I, "the bounds of a section must be scalars");
      if (const Range Base{Tokens.Begin, I};
          Once && !Result && !C[Base.Begin - 1].is(">") && !S.within(Base) &&
          C.hasEffects(Base) && !C[I + 1].is(":")) {
        while (!Scalars.empty() && Scalars.back().Begin >= Base.Begin)
          Scalars.pop_back();
        Scalars.push_back(Base);
      }
      Found.push_back({Tokens.Begin, I, Dimension + Result++, Once});
    } else if (C.isGroup(I, "[")) {
      Result += scan(C.inside(I), Dimension + Result,
                     Once && (Result || S.within(C.inside(I))));
    } else if (C.isGroup(I, "(")) {
      Result = std::max(
          Result, scan(C.inside(I), Dimension, Once && S.within(C.inside(I))));
    }
  }
  return Result;
}

/// An operand that reads memory or has effects could differ between elements.
void ElementWise::planScalar(Range Operand, Range Within) {
  const unsigned Before = Operand.Begin - 1;
  const bool Prefixed = Before >= Within.Begin && !C.endsOperand(Before - 1);
  if (C[Operand.Begin].isAny({"sizeof", "__typeof__", "typeof", "decltype"}) ||
      C[Before].isAny({"sizeof", ".", "->"}) || (Prefixed && C[Before].is("&")))
    return;
  if (C[Operand.Begin].is("(")) {
    // It may be a cast, or the arguments of a template, so look inside.
    scan(C.inside(Operand.Begin), 0, true);
    return;
  }
  if (Prefixed && (C[Before].is("*") || C[Before].steps()))
    --Operand.Begin;
  if (Operand.End < Within.End && C[Operand.End].steps())
    ++Operand.End;
  const bool Reads =
      C[Operand.Begin].is("*") || C.mentions(Operand, {"[", "->"});
  // A function may take a whole argument by reference, to store in it.
  const bool MayBeStored =
      C[Operand.End].assigns() || (C[Operand.Begin - 1].isAny({"(", ","}) &&
                                   C[Operand.End].isAny({")", ","}) &&
                                   C[C[Operand.Begin].Parent - 1].isWord() &&
                                   !C[Operand.Begin].is(C[First].Text));
  if (!C[Operand.End].assigns() &&
      (C.hasEffects(Operand) || (Reads && !MayBeStored)))
    Scalars.push_back(Operand);
}

/// The length of `[:]`. sizeof gives it, except for a parameter.
std::string ElementWise::declaredLength(const Section &Of) {
  unsigned Body = Of.At;
  for (; Of.At == Of.Base + 1 && (Body = C[Body].Parent);) {
    const unsigned Close = Body - 1 - C[Body - 1].is("const");
    if (!C[Body].is("{") || !C[Close].is(")") ||
        C[C[Close].Match - 1].isStatementKeyword())
      continue;
    const Range Parameters = C.inside(C[Close].Match);
    const unsigned Name = C.find(Parameters, {C[Of.Base].Text});
    if (Name == Parameters.End || C[Name - 1].isAny({"&", "("}))
      continue;
    if (!C.isGroup(Name + 1, "[") || C.inside(Name + 1).empty())
      return "";
    return R.text(C.inside(Name + 1));
  }
  std::string Array;
  for (unsigned I = Of.Base; I < Of.At; I = C.skip(I))
    Array += C[I].is("[") ? "[0]" : R.text({I, C.skip(I)});
  return "sizeof(" + Array + ") / sizeof(" + Array + "[0])";
}

std::string ElementWise::macroLength(unsigned Call) const {
  const SectionMacro &Macro = S.macros().find(C[Call].Text)->second;
  const auto Parameters = C.split(Macro.Parameters, ",");
  const auto Arguments = C.split(C.inside(Call + 1), ",");
  const Range Length = C.split(C.inside(Macro.Section), ":")[1];
  std::string Result;
  for (unsigned I = Length.Begin; I < Length.End; ++I) {
    std::string Word = C[I].Text.str();
    for (auto [Parameter, Argument] : llvm::zip(Parameters, Arguments))
      if (!Parameter.empty() && C[Parameter.Begin].is(C[I].Text))
        Word = R.text(Argument);
    Result += (Result.empty() ? "" : " ") + Word;
  }
  return Result;
}

/// Empty if the section does not tell.
std::string ElementWise::lengthOf(const Section &Of) {
  if (C[Of.At].is("__sec_implicit_index"))
    return "";
  if (C[Of.At].isWord())
    return macroLength(Of.At);
  const Range Length = C.split(C.inside(Of.At), ":")[1];
  return Length.empty() ? declaredLength(Of) : R.text(Length);
}

std::string ElementWise::computeOnce(StringRef Type, const std::string &Value) {
  const std::string Name = "leo_s" + std::to_string(Setup.size());
  Setup.push_back(Type.str() + " " + Name + " = " + Value + ";");
  return Name;
}

std::string ElementWise::subscript(const Section &Of) {
  const auto Parts = C.split(C.inside(Of.At), ":");
  auto Varies = [&](Range Part) {
    return Of.Once && (C.hasEffects(Part) || C.mentions(Part, {"[", "->"}));
  };
  auto IsLiteral = [&](Range Part, StringRef Value) {
    return Part.empty() || (Part.size() == 1 && C[Part.Begin].is(Value));
  };
  std::string Result;
  if (const Range Start = Parts[0]; Varies(Start))
    Result = computeOnce("const long", R.text(Start)) + " + ";
  else if (Start.size() > 1 && !C[Start.Begin].inMacro() &&
           C.find(Start, {"<<", ">>", "&", "|", "^", "?", "<", ">", "<=", ">=",
                          "==", "!=", "&&", "||", ","}) == Start.End)
    Result = R.text(Start) + " + ";
  else if (!IsLiteral(Start, "0"))
    Result = R.operand(Start) + " + ";
  Result += indexName(Of.Dimension);
  if (Parts.size() == 3 && !IsLiteral(Parts[2], "1"))
    Result +=
        " * " + (Varies(Parts[2]) ? computeOnce("const long", R.text(Parts[2]))
                                  : R.operand(Parts[2]));
  return "[" + Result + "]";
}

bool ElementWise::apply() {
  Lengths.resize(Rank);
  for (const Section &Each : Found) {
    if (C[Each.At].is("__sec_implicit_index")) {
      unsigned Dimension = 0;
      if (C.inside(Each.At + 1).size() != 1 ||
          C[Each.At + 2].Text.getAsInteger(0, Dimension) || Dimension >= Rank)
        refuse(Each.At, "__sec_implicit_index takes a number below the rank");
      continue;
    }
    if (C[Each.At].is("[")) {
      const auto Parts = C.split(C.inside(Each.At), ":");
      if (Parts.size() > 3 ||
          (C.inside(Each.At).size() > 1 &&
           llvm::any_of(Parts, [](Range Part) { return Part.empty(); })))
        refuse(Each.At, "a section is [:], [start:length] or "
                        "[start:length:stride]");
    }
    if (Each.Dimension >= Rank)
      refuse(Each.At, "its sections differ in rank");
    if (Refused)
      return false;
    // The lengths agree by the rules, so one is enough; a written one is best.
    std::string &Length = Lengths[Each.Dimension];
    if (Length.empty() ||
        (StringRef(Length).starts_with("sizeof(") && !C[Each.At + 1].is(":")))
      Length = lengthOf(Each);
  }
  if (!Rank || llvm::is_contained(Lengths, ""))
    refuse(First, "no section here has a known length");
  if (Refused)
    return false;

  for (Range Scalar : Scalars)
    R.replace(Scalar, computeOnce("__auto_type", R.text(Scalar)));
  for (const Section &Each : Found) {
    if (C[Each.At].is("["))
      R.replace({Each.At, C.skip(Each.At)}, subscript(Each));
    else if (unsigned Dimension = 0;
             C[Each.At].is("__sec_implicit_index") &&
             !C[Each.At + 2].Text.getAsInteger(0, Dimension))
      R.replace({Each.At, C.skip(Each.At + 1)}, indexName(Dimension));
  }
  return true;
}

void ElementWise::rewriteMacro(const SectionMacro &Macro) {
  R.replace({Macro.Section, C.skip(Macro.Section)},
            subscript({Macro.Section, Macro.Section, 0, false}));
}

std::string ElementWise::loopHeader(unsigned Dimension) const {
  const std::string Index = indexName(Dimension);
  std::string Start = Index + " = 0";
  std::string End = Lengths[Dimension];
  if (unsigned long Literal = 0; StringRef(End).getAsInteger(10, Literal)) {
    Start += ", " + Index + "_end = " + End;
    End = Index + "_end";
  }
  return "for (long " + Start + "; " + Index + " < " + End + "; ++" + Index +
         ")";
}

} // namespace leo::dialect
