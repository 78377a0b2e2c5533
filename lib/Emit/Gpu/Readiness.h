// Tells, without a GPU, which device code will not build or work on one.

#ifndef LEO_EMIT_GPU_READINESS_H
#define LEO_EMIT_GPU_READINESS_H

#include "Analysis/Merge.h"
#include "Emit/Gpu/Program.h"
#include "Emit/Rewrite.h"

namespace leo::gpu {

class Readiness {
public:
  Readiness(llvm::ArrayRef<Build *> Builds, const Options &Opts);

  /// Gives the last of Out's constructs its verdict. Parts are set if it is
  /// divided.
  void check(llvm::ArrayRef<View> Views, const Lifting *Parts,
             Rewrite &Out) const;

  /// Reports the marked functions that keep their file from compiling.
  void checkFunctions(Rewrites &Out) const;

private:
  std::optional<Cause> findHostPointer(const View &V, const DeviceCode &In,
                                       const Routine &Body,
                                       llvm::ArrayRef<Span> Device) const;

  const Options &Opts;
  /// Of each unit, the device's pass under the flags that were given.
  std::vector<const Facts *> Passes;
  Program OnDevice;
};

} // namespace leo::gpu

#endif
