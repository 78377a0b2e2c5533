// Spells a plan's expressions and sections in C, and hoists into constants the
// expressions that must be evaluated once, before any step.

#ifndef LEO_EMIT_OPERANDS_H
#define LEO_EMIT_OPERANDS_H

#include "Analysis/Plan.h"

namespace leo {

class Operands {
public:
  explicit Operands(const Plan &P);

  /// From here on, the region and the copies out may have changed variables.
  void passRegion() { IsLate = true; }
  /// Later hoists are evaluated only under this condition.
  void setGuard(std::string Condition) { Guard = std::move(Condition); }

  /// Role names the constant, if one is needed.
  std::string value(const Expr &E, llvm::StringRef Role);
  /// The same, safe beside any operator.
  std::string operand(const Expr &E, llvm::StringRef Role);
  /// "" for a flag that is always true.
  std::string flag(const Expr &E, llvm::StringRef Role);
  std::string tag(const Expr &E);
  bool mustHoist(const Expr &E) const;
  /// Declares a constant and returns its name.
  std::string hoist(llvm::StringRef Type, llvm::StringRef Role,
                    const std::string &Value);

  /// The array section that is copied. It must be contiguous.
  std::string section(const Motion &M);
  /// An empty section that finds the buffer.
  std::string anchor(const Motion &M);
  std::string anchorAddress(const Motion &M);
  /// If it depends on what is mapped by then, and LookUp is given, that gets a
  /// statement which must run just before.
  std::string allocation(const Motion &M, const std::string &Device,
                         std::string *LookUp);
  std::string allocatedBytes(const Motion &M);
  /// A leo_section.
  std::string descriptor(const Place &Where);

  /// Ends with what evaluates each expression that no step needed.
  std::vector<std::string> declarations();

private:
  /// What sections are taken of, and the size of its elements if that is bytes.
  struct Base {
    std::string Text, Scale;
  };
  Base base(const Motion &M);
  std::string start(const Motion &M);
  std::string end(const Motion &M);
  std::string range(const Motion &M, const std::string &Start,
                    const std::string &Length);

  const Plan &P;
  bool IsLate = false;
  std::string Guard;
  std::set<std::string> Changed, Names;
  std::map<unsigned, std::string> Hoisted;
  std::map<std::string, std::string> Aliases;
  std::vector<std::string> Lines;
};

/// leo_item<...> for an object of dependent type.
std::string itemTraits(const Object &O);

} // namespace leo

#endif
