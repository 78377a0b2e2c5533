// Where a file's text holds LEO, in any #if arm, and the other lines that
// matter to it.

#ifndef LEO_SOURCE_OUTLINE_H
#define LEO_SOURCE_OUTLINE_H

#include "Source/RawTokens.h"

namespace leo {

/// Stands where a macro held the target attribute, so that files translated
/// later still learn which declarations the macro marks.
constexpr llvm::StringLiteral AttributeTrace = "/* declare target */";

struct Outline {
  /// A #pragma offload line, or one of its kin.
  struct Pragma {
    unsigned Begin, End;
    llvm::ArrayRef<RawToken> Words; ///< From the word `offload...` on.

    llvm::StringRef name() const { return Words.front().Text; }
    bool isAttribute() const { return name() == "offload_attribute"; }
  };

  /// target(mic) in __attribute__ or __declspec.
  struct Attribute {
    unsigned Begin, End;         ///< What to remove.
    unsigned ItemBegin, ItemEnd; ///< The target(...) itself.
    bool InMacro;
    bool IsTrace;
  };

  /// A directive made by _Pragma, __pragma or a macro like them.
  struct Operator {
    unsigned Begin, End;
    bool InMacro;
  };

  struct Define {
    llvm::ArrayRef<RawToken> Line;

    llvm::StringRef name() const { return Line[2].Text; }
    llvm::ArrayRef<RawToken> body() const {
      return Line.drop_front(3).drop_back();
    }
    /// The start of body() up to the ")" of a parameter list, if it has one.
    llvm::ArrayRef<RawToken> parameters() const {
      return Line[3].is("(") && Line[3].Offset == Line[2].end()
                 ? body().take_until([](const auto &T) { return T.is(")"); })
                 : llvm::ArrayRef<RawToken>();
    }
    unsigned begin() const { return Line.front().Offset; }
    unsigned end() const { return Line.back().Offset; }
  };

  struct Include {
    unsigned Begin, End;
    std::string Name;
    bool Angled;
  };

  std::vector<Pragma> Pragmas;
  std::vector<Attribute> Attributes;
  std::vector<Operator> Operators;
  std::vector<Define> Defines, Undefines;
  std::vector<Include> Includes;
  bool MaySignal;

  Outline(llvm::StringRef Text, llvm::ArrayRef<RawToken> Tokens);

  bool holdsLeo() const {
    return !Pragmas.empty() || !Attributes.empty() || !Operators.empty();
  }
};

bool isPragmaName(llvm::StringRef Word);

/// A quick test, false only if an Outline of Text would hold no LEO.
bool mayHoldLeo(llvm::StringRef Text);

} // namespace leo

#endif
