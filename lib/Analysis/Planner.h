// Builds a plan: Items.cpp reads the clauses, Unnamed.cpp adds what the region
// uses beyond them, and Plan.cpp orders the whole.

#ifndef LEO_ANALYSIS_PLANNER_H
#define LEO_ANALYSIS_PLANNER_H

#include "Analysis/Plan.h"

namespace leo {

struct Planner {
  const Sighting &S;
  const Residents &Lasting;
  Plan P{&S.D};
  /// Each object that a clause names, whether or not anything moves.
  std::vector<Object> Named = {};

  void addItems();
  void addUnnamed();
  void chooseQueue();

  /// Adds the steps for an object that goes by value.
  Motion *addValue(Place Where, bool In, bool Out, unsigned Offset);
  Motion &addBuffer(Place Where, bool In, bool Out);

  /// With what the other directives show of a dependent type.
  Object refined(Object O) const;
  /// Whether the device has its own copy of the variable.
  bool isKept(const Variable &V) const;
  /// Whether a clause names the pointer through which O is a member.
  bool holderIsNamed(const Object &O) const;
  void keep(const Object &O);
  void report(Diag Id, unsigned Offset, std::vector<std::string> Args);
};

} // namespace leo

#endif
