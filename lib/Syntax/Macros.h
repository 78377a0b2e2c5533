// Expands macros one step at a time.
//
// A preprocessor expands everything at once, but a translation must expand only
// the macros that hold LEO's syntax, and keep the names of the others.

#ifndef LEO_SYNTAX_MACROS_H
#define LEO_SYNTAX_MACROS_H

#include "Source/RawTokens.h"
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace leo {

struct Token {
  clang::tok::TokenKind Kind = clang::tok::eod; ///< As in RawToken.
  std::string Text;
  unsigned Offset = 0; ///< Of the token, or of the macro call that made it.
  bool AfterSpace = false;

  /// The macros that made it, innermost first. They do not expand in it again.
  struct Origin {
    std::string Macro;
    std::shared_ptr<const Origin> Outer;
  };
  std::shared_ptr<const Origin> From = nullptr;

  bool is(llvm::StringRef Spelling) const { return Text == Spelling; }
  bool isWord() const { return Kind == clang::tok::raw_identifier; }
};

using TokenList = std::deque<Token>;

TokenList toTokens(llvm::ArrayRef<RawToken> Raw);
TokenList lexTokens(const std::string &Text, unsigned Offset = 0);
std::string spell(const TokenList &Tokens);

struct Macro {
  std::optional<std::vector<std::string>> Parameters;
  bool IsVariadic = false;
  TokenList Body;
  /// Its value is the same in every build.
  bool IsFixed = false;
};

class MacroExpander {
public:
  /// Find gives null for a name that is no macro.
  explicit MacroExpander(std::function<const Macro *(llvm::StringRef)> Find)
      : Find(std::move(Find)) {}

  bool isMacro(const Token &T) const { return T.isWord() && Find(T.Text); }

  /// If Tokens start with a macro call, replaces it and returns the macro.
  const Macro *expandFront(TokenList &Tokens);

  /// Clears Fixed if a macro that may differ between builds took part.
  TokenList expandAll(TokenList Tokens, bool *Fixed = nullptr);

  /// Expansion stopped at its limit on size or depth.
  bool gaveUp() const { return Budget < 0; }

private:
  TokenList substitute(const Macro &M, const Token &Name,
                       const std::vector<TokenList> &Arguments);

  std::function<const Macro *(llvm::StringRef)> Find;
  long Budget = 1 << 20;
  int Depth = 0;
};

} // namespace leo

#endif
