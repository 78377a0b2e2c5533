#include "Syntax/Expressions.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {

namespace tok = clang::tok;

static int bracket(const Token &T) {
  return (T.Kind == tok::l_paren || T.Kind == tok::l_square ||
          T.Kind == tok::l_brace) -
         (T.Kind == tok::r_paren || T.Kind == tok::r_square ||
          T.Kind == tok::r_brace);
}

size_t expressionLength(const TokenList &Tokens) {
  int Depth = 0, Questions = 0, Angles = 0;
  for (auto [I, T] : llvm::enumerate(Tokens)) {
    if ((Depth += bracket(T)) < 0)
      return I;
    if (Depth)
      continue;
    Questions += T.Kind == tok::question;
    if (I && T.is("<") && Tokens[I - 1].Text.ends_with("_cast"))
      ++Angles;
    else if (T.is(">") && Angles)
      --Angles;
    if ((T.Kind == tok::comma && !Angles) ||
        (T.Kind == tok::colon && !Questions--))
      return I;
  }
  return Tokens.size();
}

static bool isTypeWord(const Token &T) {
  return llvm::is_contained({"int", "long", "unsigned", "size_t", "char",
                             "short", "float", "double", "true", "false",
                             "sizeof"},
                            T.Text);
}

void describe(Expr &E, const TokenList &Tokens, bool Fixed) {
  E.IsAtom = true;
  int Depth = 0;
  for (auto [I, T] : llvm::enumerate(Tokens)) {
    const Token *Before = I ? &Tokens[I - 1] : nullptr;
    const bool Calls =
        T.is("(") && Before &&
        ((Before->isWord() && !Before->is("sizeof")) || Before->is("]") ||
         Before->is(">") ||
         (Before->is(")") && !(I > 1 && isTypeWord(Tokens[I - 2]))));
    if (Calls || T.Kind == tok::plusplus || T.Kind == tok::minusminus ||
        (T.Text.ends_with('=') &&
         !llvm::is_contained({"==", "!=", "<=", ">="}, T.Text)))
      E.IsPure = false;
    if (T.isWord() && !isTypeWord(T))
      E.Reads.push_back(T.Text);
    if (T.is("[") || T.is("->") ||
        (T.is("*") && !(Before && (Before->isWord() || Before->is(")") ||
                                   Before->Kind == tok::numeric_constant))))
      E.Reads.emplace_back("*");
    const bool Postfix = T.is(".") || T.is("->") || T.is("::") || bracket(T);
    if (!Depth && !Postfix &&
        (!(T.isWord() || T.Kind == tok::numeric_constant) ||
         (Before && Before->is(")"))))
      E.IsAtom = false;
    Depth += bracket(T);
  }
  // Another build may define a macro as a sum.
  E.IsAtom &= Fixed;
  std::string Bare;
  for (const Token &T : Tokens)
    if (!T.is("(") && !T.is(")"))
      Bare += T.Text;
  if (const llvm::StringRef Logical = Bare; Logical.starts_with('.'))
    Bare = Logical.trim('.').equals_insensitive("true")    ? "true"
           : Logical.trim('.').equals_insensitive("false") ? "false"
                                                           : Bare;
  long Value = Bare == "true";
  if (Fixed && (Value || Bare == "false" ||
                !llvm::StringRef(Bare).rtrim("uUlL").getAsInteger(0, Value)))
    E.Value = Value;
}

} // namespace leo
