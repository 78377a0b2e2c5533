// The tokens of a C or C++ file as written: no macro is expanded and every #if
// arm is present.

#ifndef LEO_SOURCE_RAWTOKENS_H
#define LEO_SOURCE_RAWTOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace leo {

struct RawToken {
  /// Keywords and identifiers are both raw_identifier. Each preprocessor
  /// directive ends with an empty eod token at its line break.
  clang::tok::TokenKind Kind;
  unsigned Offset;
  llvm::StringRef Text;
  bool StartsDirective; ///< The # that opens a directive.
  bool InDirective;     ///< From that # to the eod, inclusive.

  unsigned end() const { return Offset + Text.size(); }
  bool is(llvm::StringRef Spelling) const { return Text == Spelling; }
  bool isWord() const { return Kind == clang::tok::raw_identifier; }
};

/// Comments are dropped. Text must be followed by a null byte, as the contents
/// of a std::string are, and must outlive the tokens.
std::vector<RawToken> lexRaw(llvm::StringRef Text);

/// Each preprocessor directive, from its # to its eod.
std::vector<llvm::ArrayRef<RawToken>>
directiveLines(llvm::ArrayRef<RawToken> Tokens);

/// The tokens on one line, with a blank wherever they were apart.
std::string spell(llvm::ArrayRef<RawToken> Tokens);

} // namespace leo

#endif
