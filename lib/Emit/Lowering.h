// The text that takes the place of one directive.

#ifndef LEO_EMIT_LOWERING_H
#define LEO_EMIT_LOWERING_H

#include "Analysis/Merge.h"
#include "Analysis/Plan.h"
#include "Source/Options.h"

namespace leo {

/// Whole lines, each with its line break.
struct Lowering {
  std::string Before; ///< In place of the pragma.
  std::string After;  ///< After its statement.
  std::vector<Finding> Findings;
  std::vector<Edit> Inside = {}; ///< Of a region whose gemm is lifted.
};

Lowering lower(const Plan &P, const View &V, const Options &Opts);

} // namespace leo

#endif
