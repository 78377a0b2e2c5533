// The structure that raw tokens have without a parser: brackets, statements,
// directives and #if arms.

#ifndef LEO_DIALECT_CODE_H
#define LEO_DIALECT_CODE_H

#include "Source/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace leo::dialect {

/// How deep brackets, statements and #if arms may nest.
constexpr unsigned MaxNesting = 256;

/// The tokens [Begin, End).
struct Range {
  unsigned Begin = 0;
  unsigned End = 0;

  bool empty() const { return Begin >= End; }
  unsigned size() const { return End - Begin; }
};

enum class Zone { Edge, Text, MacroBody, Directive };

struct Token : RawToken {
  Zone Where = Zone::Edge;
  unsigned Match = 0;  ///< The other bracket of a pair, or 0.
  unsigned Parent = 0; ///< The innermost open bracket, or 0.
  unsigned Arm = 0;    ///< The innermost #if arm, or 0.

  bool isAny(std::initializer_list<llvm::StringRef> Spellings) const {
    return llvm::is_contained(Spellings, Text);
  }
  bool isCode() const { return Where == Zone::Text || inMacro(); }
  bool inMacro() const { return Where == Zone::MacroBody; }
  bool isNumber() const { return Kind == clang::tok::numeric_constant; }
  bool opens() const { return is("(") || is("[") || is("{"); }
  bool closes() const { return is(")") || is("]") || is("}"); }
  bool assigns() const {
    return isAny(
        {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="});
  }
  bool steps() const { return isAny({"++", "--"}); }
  bool isCilkFor() const { return isAny({"cilk_for", "_Cilk_for"}); }
  /// A word that cannot begin or end an operand.
  bool isStatementKeyword() const {
    return isCilkFor() || isAny({"if", "else", "for", "while", "do", "switch",
                                 "case", "return", "throw", "new", "delete"});
  }
};

struct Directive {
  Range Tokens;  ///< From the # up to the line's end.
  unsigned Next; ///< The token of program text that follows.
};

/// A file's program text comes first, as one run without directives, and then
/// each directive. An empty Edge token stands on both sides of each run, so a
/// scan needs no other bound. Arms under `#if 0` are left out.
class Code {
public:
  Code(llvm::StringRef Source, llvm::ArrayRef<RawToken> Raw);

  const Token &operator[](unsigned I) const {
    return Tokens[I < Tokens.size() ? I : 0];
  }
  unsigned size() const { return Tokens.size(); }
  llvm::StringRef source() const { return Source; }
  llvm::ArrayRef<Directive> directives() const { return Directives; }
  /// The offset at which brackets or arms first nest too deeply.
  std::optional<unsigned> tooDeep() const { return TooDeep; }

  /// The directives between token R.Begin - 1 and token R.End - 1.
  llvm::ArrayRef<Directive> directivesBefore(Range R) const;
  /// The word after `#pragma`, or nothing for another directive.
  llvm::StringRef pragmaName(const Directive &D) const;

  /// The token after I, or after the group that I opens.
  unsigned skip(unsigned I) const { return std::max(I, (*this)[I].Match) + 1; }
  Range inside(unsigned Open) const {
    return {Open + 1, std::max(Open + 1, (*this)[Open].Match)};
  }
  /// Whether I opens a closed pair of this bracket.
  bool isGroup(unsigned I, llvm::StringRef Open) const {
    return (*this)[I].is(Open) && (*this)[I].Match;
  }
  /// The first of these tokens outside brackets, or R.End.
  unsigned find(Range R, std::initializer_list<llvm::StringRef> Any) const;
  /// Whether one of these tokens occurs at any depth.
  bool mentions(Range R, std::initializer_list<llvm::StringRef> Any) const;
  /// Splits outside brackets. The colon of a `?:` does not separate.
  llvm::SmallVector<Range, 4> split(Range R, llvm::StringRef Separator) const;
  bool spellSame(Range A, Range B) const;
  /// Whether evaluating R may call a function or change a variable.
  bool hasEffects(Range R) const;

  /// The end of the name or parenthesis at I with its subscripts, calls and
  /// members.
  unsigned postfixEnd(unsigned I) const;
  /// Whether an operand ends at I, so that an operator after it is binary.
  bool endsOperand(unsigned I) const;
  /// The end of the statement that starts at I. A macro's last statement needs
  /// no semicolon.
  std::optional<unsigned> statementEnd(unsigned I, unsigned Depth = 0) const;
  bool startsStatement(unsigned I) const;

  /// Whether arm Inner is compiled only when Outer is.
  bool armWithin(unsigned Inner, unsigned Outer) const;
  /// Whether two arms are never compiled together.
  bool armsExclude(unsigned A, unsigned B) const;

private:
  struct ArmInfo {
    unsigned Parent = 0;
    unsigned First = 0; ///< The first arm of the same #if.
    unsigned Depth = 0;
  };
  class Builder;

  llvm::StringRef Source;
  std::vector<Token> Tokens;
  std::vector<Directive> Directives;
  std::vector<ArmInfo> Arms{1};
  std::optional<unsigned> TooDeep;
};

} // namespace leo::dialect

#endif
