// Decides which variables need a device copy that outlasts one directive.
//
// On the card every local had one for the length of its call. Most programs
// cannot tell, and for those a map clause is plainer and cheaper.

#ifndef LEO_ANALYSIS_RESIDENTS_H
#define LEO_ANALYSIS_RESIDENTS_H

#include "Record/Facts.h"

namespace leo {

class Residents {
public:
  /// Facts must outlive this.
  void add(const Facts &F);

  bool contains(const Variable &V) const;
  /// Whether some directive shows a variable of dependent type to be a pointer.
  bool hasLength(const Object &O) const;

private:
  struct Moment {
    Position Function;
    unsigned Offset;
    std::optional<unsigned> Loop;
  };
  struct History {
    bool Certain = false;
    /// The paths of the variable and its parts that were given a length.
    std::set<std::string> WithLength;
    bool OutputIsRead = false, WasSent = false, AssignedOnDevice = false;
    /// When the device's pointer is set, and when it is read without being set.
    std::vector<Moment> Sets, Reads;
    mutable std::optional<bool> Verdict;
  };

  void addItem(const Sighting &S, const Item &I, const Object &O,
               const Reference &Ref);
  bool hostChangesPointer(const Variable &V, const History &H) const;

  std::map<std::pair<Position, std::string>, History> Histories;
  std::multimap<Position, const Assignment *> Assignments;
};

/// How a region uses a variable, or null if it does not.
const Use *findUse(const Sighting &S, const Variable &V);

/// The alloc_if and free_if of an item, with LEO's defaults.
Expr allocFlag(const Item &I);
Expr freeFlag(const Item &I);

/// The subscripts that select part of a by-value object. None means all of it.
std::vector<Subscript> valueSlices(const Object &O, const Reference &Ref,
                                   const std::optional<Expr> &Length);

} // namespace leo

#endif
