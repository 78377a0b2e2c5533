// Chooses macro values under which given #if arms are taken.

#ifndef LEO_TRANSLATE_SOLVER_H
#define LEO_TRANSLATE_SOLVER_H

#include "Record/Record.h"

namespace leo {

class Solver {
public:
  /// Values are the macros that the user's own flags leave defined.
  explicit Solver(const llvm::StringMap<long> &Values) : Values(Values) {}

  /// Adds arms to those already required, or returns false and changes
  /// nothing. Their parents must be among them.
  bool require(llvm::ArrayRef<const Arm *> Arms);

  /// The same, but it pins every macro that it reads, and forces the outcome of
  /// conditions that no macro can meet. It is for a Solver with nothing else.
  void insist(llvm::ArrayRef<const Arm *> Arms);

  Configuration configuration() const;

private:
  struct Goal {
    const Arm *Tested;
    bool Holds;
  };
  static std::vector<Goal> goalsOf(llvm::ArrayRef<const Arm *> Arms);
  bool solve(llvm::ArrayRef<Goal> Goals);
  std::optional<long> usual(llvm::StringRef Name) const;

  const llvm::StringMap<long> &Values;
  std::map<std::string, std::optional<long>> Chosen;
  std::map<std::string, bool> Forced;
  bool PinsAll = false;
  int Budget = 0;
};

} // namespace leo

#endif
