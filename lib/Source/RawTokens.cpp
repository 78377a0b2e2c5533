#include "Source/RawTokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace leo {

std::vector<RawToken> lexRaw(llvm::StringRef Text) {
  static const clang::LangOptions Language = [] {
    clang::LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = Options.RawStringLiterals = true;
    return Options;
  }();
  clang::Lexer Lexer(clang::SourceLocation(), Language, Text.begin(),
                     Text.begin(), Text.end());
  std::vector<RawToken> Tokens;
  Tokens.reserve(Text.size() / 3); // Few files are denser.
  bool InDirective = false;
  for (clang::Token Token;;) {
    Lexer.LexFromRawLexer(Token);
    if (Token.is(clang::tok::eof))
      return Tokens;
    unsigned Offset = Token.getLocation().getRawEncoding();
    const bool Ends = Token.is(clang::tok::eod);
    const bool Starts = Token.is(clang::tok::hash) && Token.isAtStartOfLine();
    llvm::StringRef Spelling =
        Text.substr(Offset, Ends ? 0 : Token.getLength());
    // A token that directly follows a line continuation includes it.
    while (Spelling.starts_with('\\') && Spelling.contains('\n')) {
      const size_t Skipped = Spelling.find('\n') + 1;
      Spelling = Spelling.drop_front(Skipped);
      Offset += Skipped;
    }
    if (Starts)
      Lexer.setParsingPreprocessorDirective(InDirective = true);
    Tokens.push_back({Token.getKind(), Offset, Spelling, Starts, InDirective});
    InDirective &= !Ends;
  }
}

std::vector<llvm::ArrayRef<RawToken>>
directiveLines(llvm::ArrayRef<RawToken> Tokens) {
  std::vector<llvm::ArrayRef<RawToken>> Lines;
  const RawToken *Start = nullptr;
  for (const RawToken &T : Tokens)
    if (T.StartsDirective)
      Start = &T;
    else if (T.Kind == clang::tok::eod)
      Lines.emplace_back(Start, &T + 1);
  return Lines;
}

std::string spell(llvm::ArrayRef<RawToken> Tokens) {
  std::string Text;
  for (const RawToken &T : Tokens) {
    if (&T != Tokens.begin() && (&T)[-1].end() != T.Offset)
      Text += ' ';
    Text += T.Text;
  }
  return Text;
}

} // namespace leo
