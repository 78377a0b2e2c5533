// Decides whether a region's gemm is lifted to the host. Recording has divided
// the region's statements; this checks that each value which the host would use
// is the one that the device would have had.

#ifndef LEO_ANALYSIS_LIFT_H
#define LEO_ANALYSIS_LIFT_H

#include "Analysis/Plan.h"
#include "Source/Options.h"

namespace leo {

/// Sets P.Lifted, or for a GPU remarks on why the gemm stays in the region.
/// Obstacle is a reason that the caller already has, or is empty.
/// MayChange tells whether what the region calls may change a marked variable.
/// Returns why a region that might be lifted is not.
std::string planLifting(Plan &P, const Sighting &S, const Options &Opts,
                        llvm::StringRef Obstacle,
                        llvm::function_ref<bool(const Variable &)> MayChange);

/// Makes each side's kernels take the variables that either side's use.
void reconcileKernels(Lifting &Host, Lifting &Device);

} // namespace leo

#endif
