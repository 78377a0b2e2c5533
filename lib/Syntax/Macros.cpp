#include "Syntax/Macros.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

constexpr int MaxDepth = 256;

/// Takes the arguments off the front of Tokens, which start with the call.
std::optional<std::vector<TokenList>> takeArguments(const Macro &M,
                                                    TokenList &Tokens) {
  if (Tokens.size() < 2 || !Tokens[1].is("("))
    return std::nullopt;
  std::vector<TokenList> Arguments(1);
  int Depth = 0;
  for (auto T = Tokens.begin() + 2; T != Tokens.end(); ++T) {
    Depth += T->is("(") - T->is(")");
    if (Depth < 0) {
      Tokens.erase(Tokens.begin(), T + 1);
      Arguments.resize(M.Parameters->size());
      return Arguments;
    }
    if (!Depth && T->is(",") &&
        !(M.IsVariadic && Arguments.size() == M.Parameters->size()))
      Arguments.emplace_back();
    else
      Arguments.back().push_back(*T);
  }
  return std::nullopt;
}

Token stringify(const TokenList &Tokens) {
  std::string Text = "\"";
  for (char C : spell(Tokens)) {
    if (C == '"' || C == '\\')
      Text += '\\';
    Text += C;
  }
  return {clang::tok::string_literal, Text + '"'};
}

} // namespace

TokenList toTokens(llvm::ArrayRef<RawToken> Raw) {
  TokenList Tokens;
  for (const RawToken &T : Raw)
    Tokens.push_back({T.Kind, T.Text.str(), T.Offset,
                      &T != Raw.begin() && (&T)[-1].end() != T.Offset});
  return Tokens;
}

TokenList lexTokens(const std::string &Text, unsigned Offset) {
  TokenList Tokens = toTokens(lexRaw(Text));
  for (Token &T : Tokens)
    T.Offset = Offset;
  return Tokens;
}

std::string spell(const TokenList &Tokens) {
  std::string Text;
  const Token *Last = nullptr;
  for (const Token &T : Tokens) {
    // Tokens that a macro brought together must not fuse, as - and - would.
    auto Joins = [](const Token &X) {
      return !llvm::StringRef("()[],").contains(X.Text);
    };
    if (Last &&
        (T.AfterSpace || (Last->From != T.From && Joins(*Last) && Joins(T))))
      Text += ' ';
    Text += T.Text;
    Last = &T;
  }
  return Text;
}

TokenList MacroExpander::substitute(const Macro &M, const Token &Name,
                                    const std::vector<TokenList> &Arguments) {
  const auto From = std::make_shared<const Token::Origin>(
      Token::Origin{Name.Text, Name.From});
  auto ArgumentAt = [&](size_t I) -> const TokenList * {
    if (!M.Parameters || I >= M.Body.size())
      return nullptr;
    const auto Found = llvm::find(*M.Parameters, M.Body[I].Text);
    return Found == M.Parameters->end()
               ? nullptr
               : &Arguments[Found - M.Parameters->begin()];
  };
  TokenList Result;
  bool Pastes = false, LastWasEmpty = false;
  for (size_t I = 0; I < M.Body.size(); ++I) {
    const Token &T = M.Body[I];
    if (T.is("##")) {
      Pastes = !LastWasEmpty && !Result.empty();
      continue;
    }
    TokenList Piece;
    if (const TokenList *Argument = ArgumentAt(I)) {
      Piece = *Argument;
    } else {
      Piece = {T.is("#") && ArgumentAt(I + 1) ? stringify(*ArgumentAt(++I))
                                              : T};
      Piece.front().Offset = Name.Offset;
      Piece.front().From = From;
    }
    if (std::exchange(Pastes, false)) {
      if (!Result.back().is(",") && !Piece.empty()) {
        const TokenList Pasted =
            lexTokens(Result.back().Text += Piece.front().Text);
        Result.back().Kind =
            Pasted.empty() ? clang::tok::unknown : Pasted.front().Kind;
        Piece.pop_front();
      } else if (Result.back().is(",") && Piece.empty()) {
        Result.pop_back();
      }
    } else {
      LastWasEmpty = Piece.empty();
    }
    if (!Piece.empty())
      Piece.front().AfterSpace = T.AfterSpace;
    Budget -= long(Piece.size());
    llvm::append_range(Result, Piece);
  }
  if (!Result.empty())
    Result.front().AfterSpace = Name.AfterSpace;
  return Result;
}

const Macro *MacroExpander::expandFront(TokenList &Tokens) {
  if (Tokens.empty() || !Tokens.front().isWord() || gaveUp())
    return nullptr;
  const Macro *M = Find(Tokens.front().Text);
  if (!M)
    return nullptr;
  const Token Name = Tokens.front();
  int Nesting = 0;
  for (const Token::Origin *O = Name.From.get(); O;
       O = O->Outer.get(), ++Nesting)
    if (O->Macro == Name.Text)
      return nullptr;
  if (Nesting + Depth > MaxDepth)
    Budget = -1;
  std::vector<TokenList> Arguments;
  if (!M->Parameters) {
    Tokens.pop_front();
  } else if (auto Taken = takeArguments(*M, Tokens)) {
    Arguments = std::move(*Taken);
  } else {
    return nullptr;
  }
  // An argument stays unexpanded, to keep its macro names, unless the body
  // hands it to another macro, which may paste or quote it.
  const bool Forwards = llvm::any_of(M->Body, [&](const Token &T) {
    const Macro *Inner = T.isWord() ? Find(T.Text) : nullptr;
    return Inner &&
           llvm::any_of(Inner->Body, [](const Token &U) { return U.is("##"); });
  });
  if (Forwards &&
      llvm::none_of(M->Body, [](const Token &T) { return T.is("##"); }))
    for (TokenList &Argument : Arguments)
      Argument = expandAll(std::move(Argument));
  --Budget;
  const TokenList Result = substitute(*M, Name, Arguments);
  Tokens.insert(Tokens.begin(), Result.begin(), Result.end());
  return M;
}

TokenList MacroExpander::expandAll(TokenList Tokens, bool *Fixed) {
  ++Depth;
  TokenList Result;
  while (!Tokens.empty()) {
    if (const Macro *M = expandFront(Tokens)) {
      if (Fixed && !M->IsFixed)
        *Fixed = false;
      continue;
    }
    Result.push_back(std::move(Tokens.front()));
    Tokens.pop_front();
  }
  --Depth;
  return Result;
}

} // namespace leo
