#include "Dialect/Declaration.h"

namespace leo::dialect {
namespace {

bool takesOperand(const Token &T) {
  return T.isAny({"__attribute__", "__attribute", "__declspec", "alignas",
                  "_Alignas", "typeof", "__typeof__", "decltype", "asm",
                  "__asm__", "_Pragma", "throw", "noexcept"});
}

unsigned skipTemplateArguments(const Code &C, unsigned I, unsigned End) {
  int Depth = 0;
  do {
    Depth += C[I].is("<") - C[I].is(">") - 2 * C[I].is(">>");
    I = C.skip(I);
  } while (Depth > 0 && I < End && !C[I].is(";"));
  return I;
}

bool isInitializer(const Code &C, Range Arguments,
                   const llvm::StringSet<> &Values) {
  const Token &First = C[Arguments.Begin];
  return !Arguments.empty() && !First.isAny({"...", "::", "["}) &&
         (!First.isWord() || First.isAny({"true", "false", "sizeof"}) ||
          Values.contains(First.Text));
}

/// The end of a function's declaration, from the token after its parameters.
unsigned functionEnd(const Code &C, Range Rest) {
  // Old C declares the parameters again before the body.
  const bool OldStyle =
      C[Rest.Begin].isWord() && !takesOperand(C[Rest.Begin]) &&
      !C[Rest.Begin].isAny({"const", "volatile", "override", "final"}) &&
      !C[Rest.Begin + 1].isAny({";", "("});
  unsigned End = OldStyle ? C.find(Rest, {"{"}) : C.find(Rest, {"{", ";"});
  // Braces may also initialise a constructor's members.
  while (End < Rest.End && C[End].is("{") && C[C.skip(End)].isAny({",", "{"}))
    End = C.find({C.skip(End), Rest.End}, {"{"});
  return std::min(C.skip(End), Rest.End);
}

} // namespace

Declaration readDeclaration(const Code &C, Range Scope,
                            const llvm::StringSet<> &Values) {
  Declaration D{Scope};
  const unsigned First = Scope.Begin;
  if (C[First].isAny({"public", "protected", "private"}) &&
      C[First + 1].is(":"))
    return {{First, First + 2}};
  if (C[First].isAny({"namespace", "extern", "inline"})) {
    const unsigned Brace = C.find(Scope, {"{", ";", "(", "="});
    if (C[Brace].is("{") && (C.mentions({First, Brace}, {"namespace"}) ||
                             clang::tok::isStringLiteral(C[Brace - 1].Kind)))
      return {{First, C.skip(Brace)}, C.inside(Brace)};
  }

  Range Name;
  bool AwaitsTag = false, InClassHead = false, Named = false;
  unsigned I = First;
  for (; I < Scope.End && !C[I].is(";"); I = C.skip(I)) {
    const Token &T = C[I];
    if (takesOperand(T)) {
      I += C[I + 1].is("(");
    } else if (T.is("operator") || (T.is("(") && !Named && !Name.empty() &&
                                    !C[I + 1].isAny({"*", "&"}) &&
                                    !isInitializer(C, C.inside(I), Values))) {
      D.DeclaresFunction = true;
      if (T.is("("))
        D.FunctionName = Name;
      D.Tokens.End =
          functionEnd(C, {C.skip(C.find({I, Scope.End}, {"("})), Scope.End});
      return D;
    } else if (T.isAny({"class", "struct", "union", "enum"})) {
      AwaitsTag = InClassHead = true;
      Name = {};
    } else if (T.is("{") && InClassHead &&
               (Name.empty() || C.find({First, I}, {":"}) < I)) {
      D.Members = C.inside(I);
      AwaitsTag = InClassHead = false;
      Name = {};
    } else if (T.is("<")) {
      I = skipTemplateArguments(C, I, Scope.End) - 1;
    } else if (T.is("=")) {
      const unsigned End = C.find({I, Scope.End}, {",", ";"});
      I = End - 1;
    } else if (T.is(",") && !(InClassHead && C.find({First, I}, {":"}) < I)) {
      if (!Name.empty())
        D.Names.push_back(std::exchange(Name, {}));
      Named = InClassHead = false;
    } else if (T.is("(") && !Named && C[I + 1].isAny({"*", "&"})) {
      const unsigned Last = C.find(C.inside(I), {"[", "("}) - 1;
      Name = {Last, Last + 1};
      Named = true;
    } else if (T.isWord() && !T.isAny({"_Cilk_shared", "final"}) && !Named) {
      if (std::exchange(AwaitsTag, false))
        D.ClassName = T.Text;
      else
        Name = {C[I - 1].is("::") && !Name.empty() ? Name.Begin : I, I + 1};
    }
  }
  D.Tokens.End = std::min(I + 1, Scope.End);
  if (!Name.empty() && !C[First].isAny({"using", "namespace", "template",
                                        "static_assert", "_Static_assert"}))
    D.Names.push_back(Name);
  return D;
}

} // namespace leo::dialect
