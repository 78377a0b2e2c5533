// Turns the motions of a plan into OpenMP directives and runtime calls.

#ifndef LEO_EMIT_STEPS_H
#define LEO_EMIT_STEPS_H

#include "Emit/Operands.h"

namespace leo {

/// A directive, or if Construct is empty a call.
struct Step {
  struct Clause {
    std::string Opening; ///< As in "map(always, to: ".
    std::vector<std::string> Items;
  };

  std::string Construct;
  std::vector<Clause> Clauses = {};
  std::string Call = "";
  std::string Condition = "";
  std::string Repeat = "";

  void add(const std::string &Opening, std::string Item);
};

struct Steps {
  std::vector<Step> Before, After;
  Step Region{"target"};
  std::optional<Step> Within =
      std::nullopt; ///< A second construct of the region.
};

/// How the steps name their device and their queue.
struct Destination {
  std::string Device, Queue;
};

Steps spellSteps(const Plan &P, Operands &Ops, const Destination &To);

/// The variable that holds a block's kept variables.
std::string frameName(const Variable &V);

} // namespace leo

#endif
