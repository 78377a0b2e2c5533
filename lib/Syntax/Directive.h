// A parsed LEO directive. It holds text and no types, and is the same for every
// source language.

#ifndef LEO_SYNTAX_DIRECTIVE_H
#define LEO_SYNTAX_DIRECTIVE_H

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace leo {

struct Reference;

/// An expression of the source language, with its macro names kept.
struct Expr {
  std::string Text;
  /// Where it was written. Copies of one expression share this number.
  unsigned Id = 0;
  std::optional<long> Value =
      std::nullopt;    ///< Known to be this in every build.
  bool IsAtom = false; ///< Needs no parentheses as an operand.
  bool IsPure = true;  ///< Evaluating it changes nothing.
  /// The variables that it reads; "*" if it reads through a pointer.
  std::vector<std::string> Reads = {};
  /// Set when it is a slice, with a value for each pointer of an array.
  std::shared_ptr<const Reference> Each = nullptr;

  static Expr literal(long Value) {
    return {std::to_string(Value), 0, Value, Value >= 0};
  }
  bool is(long Number) const { return Value == Number; }
  bool isTrue() const { return Value && *Value; }
  bool isFalse() const { return is(0); }
};

/// [Start:Length:Stride], [Start], or with neither, [:].
struct Subscript {
  std::optional<Expr> Start = std::nullopt, Length = std::nullopt,
                      Stride = std::nullopt;

  bool isWhole() const { return !Start && !Length; }
  bool isIndex() const { return Start && !Length; }
};

/// A list item: `s.p[2][0:n]` has the base `s.p` and two subscripts.
struct Reference {
  std::string Base;
  std::vector<Subscript> Subscripts = {};
  unsigned Offset = 0;

  /// The base with its first Count subscripts, which must be indices.
  std::string prefix(size_t Count) const;
  size_t leadingIndices() const;
};

struct Modifiers {
  std::optional<Expr> Length, AllocIf, FreeIf, Align;
  std::optional<Reference> Alloc, Into;
  /// Rare, and held apart since they would treble the size of every item.
  std::shared_ptr<const Subscript> Extent, AllocExtent, IntoExtent;
  bool TargetPtr = false, Preallocated = false;
};

enum class Direction { In, Out, InOut, NoCopy, Pin };

struct Item {
  Direction Way;
  Reference Ref;
  Modifiers Mods;
};

struct Directive {
  enum Kind { Offload, Transfer, Wait };
  enum Need { Default, Mandatory, Optional };

  Kind What = Offload;
  Need Mode = Default;
  unsigned Offset = 0;
  std::optional<Expr> Device, If, Status, Signal, Stream;
  std::vector<Expr> Waits;
  std::vector<Item> Items;
  /// The macros that were expanded because they hold syntax.
  std::vector<std::string> SyntaxMacros;

  bool isAsynchronous() const { return What != Wait && (Signal || Stream); }
};

/// #pragma offload_attribute.
struct AttributeDirective {
  bool Push = false, Pop = false;
  /// target(mic) turns marking on, and target(none) off.
  std::optional<bool> Marks;
};

} // namespace leo

#endif
