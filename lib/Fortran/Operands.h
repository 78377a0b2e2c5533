// Spells a plan's expressions and sections in Fortran, and holds in variables
// those that must be evaluated once, before any step.

#ifndef LEO_FORTRAN_OPERANDS_H
#define LEO_FORTRAN_OPERANDS_H

#include "Analysis/Plan.h"
#include "Fortran/Sightings.h"

namespace leo::fortran {

/// A list item of a directive.
struct ListItem {
  std::string Text;
  /// The call that gives it a length that no section can, or "".
  std::string Lengthening = "";
};

class Operands {
public:
  Operands(const Offload &O, const Plan &P);

  /// Role names the variable, if one is needed.
  std::string number(const Expr &E, llvm::StringRef Role);
  /// "" for a condition that is always true.
  std::string condition(const Expr &E, llvm::StringRef Role);
  std::string tag(const Expr &E);
  /// Declares a variable, and returns its name.
  std::string hold(llvm::StringRef Type, llvm::StringRef Role,
                   const std::string &Value);

  const Entity &entity(const Place &Where) const {
    return O.Entities.at(Where.What.Text);
  }
  /// The elements that are copied. They must be contiguous.
  ListItem section(const Place &Where);
  /// Elements by which the buffer is found.
  ListItem anchor(const Motion &M);
  ListItem allocation(const Motion &M);
  /// An actual argument, and the count that goes with it or "".
  std::pair<std::string, std::string> argument(const Place &Where);

  std::vector<std::string> Declarations, Assignments;

private:
  std::string value(const Expr &E, llvm::StringRef Type, llvm::StringRef Role);
  std::string lowerBound(const Place &Where, unsigned Dimension) const;
  /// For a map, which Flang makes only of sections, an index becomes a range.
  std::string subscripted(const Place &Where, llvm::ArrayRef<Subscript> Section,
                          bool ForMap);
  std::string firstElement(const Place &Where, bool ForMap);
  ListItem counted(const Place &Where, const std::string &Count);

  const Offload &O;
  std::set<std::string> Changed, Names;
  std::map<unsigned, std::string> Held;
};

} // namespace leo::fortran

#endif
