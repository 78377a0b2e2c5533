// The #if structure of one file.

#ifndef LEO_SOURCE_CONDITIONALS_H
#define LEO_SOURCE_CONDITIONALS_H

#include "Source/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>
#include <optional>
#include <string>

namespace leo {

struct ArmGroup;

/// The lines that one #if, #elif or #else governs.
struct Arm {
  enum Test { Expression, Defined, Undefined, Otherwise };

  const ArmGroup *Group;
  const Arm *Parent;
  Test Kind;
  llvm::ArrayRef<RawToken> Head; ///< The whole directive, from # to eod.
  unsigned Begin, End;
  bool Dead; ///< Under #if 0, or the #else of #if 1.

  llvm::ArrayRef<RawToken> condition() const;
  /// Its own test, as an #if expression.
  std::string conditionText() const;
  /// When it is taken, given that its parent is.
  std::string guard() const;
  bool holds(unsigned Offset) const { return Begin <= Offset && Offset <= End; }

  /// Its own test, or nothing if that calls a macro. ValueOf gives nothing for
  /// an undefined macro.
  std::optional<bool> evaluate(
      llvm::function_ref<std::optional<long>(llvm::StringRef)> ValueOf) const;
};

/// From #if to #endif. With no #else, the last arm is an empty one at #endif.
struct ArmGroup {
  std::vector<std::unique_ptr<Arm>> Arms;
  llvm::ArrayRef<RawToken> Close;
  /// It defines the macro that it tests, as an include guard or a default does,
  /// so its condition cannot be asked again.
  bool DefinesItsMacro = false;

  unsigned begin() const { return Arms.front()->Head.front().Offset; }
  bool hasElse() const { return Arms.back()->Head.data() != Close.data(); }
};

class Conditionals {
public:
  explicit Conditionals(llvm::ArrayRef<RawToken> Tokens);

  /// In the order of their #if lines.
  const std::vector<std::unique_ptr<ArmGroup>> &groups() const {
    return Groups;
  }
  /// The innermost arm that holds Offset, or null.
  const Arm *armAt(unsigned Offset) const;
  /// The arm whose directive holds Offset; for an #endif, the last arm.
  const Arm *armHeadedAt(unsigned Offset) const;
  /// The condition under which From is compiled, given that To is.
  std::string guardBetween(unsigned From, unsigned To) const;

private:
  struct Boundary {
    unsigned Offset;
    const Arm *Headed, *Inside;
  };
  const Boundary *boundaryBefore(unsigned Offset) const;

  std::vector<std::unique_ptr<ArmGroup>> Groups;
  std::vector<Boundary> Boundaries;
};

/// Joins #if expressions with &&. Empty ones are true.
std::string conjunction(llvm::ArrayRef<std::string> Conditions);

/// Wraps whole lines in #if and #endif, unless Condition is empty.
std::string guarded(const std::string &Condition, const std::string &Lines);

} // namespace leo

#endif
