// Finds the __MIC__ arms that the device cannot build.

#ifndef LEO_TRANSLATE_DEVICEARMS_H
#define LEO_TRANSLATE_DEVICEARMS_H

#include "Translate/Survey.h"

namespace leo {

struct BrokenArm {
  const SourceFile *File;
  const Arm *Broken;
  Finding Cause;
};

/// For a GPU, an arm that uses x86 intrinsics is broken too.
std::vector<BrokenArm> findBrokenArms(const Build &B, bool ForGpu);

/// The edits that make an arm's test see no card.
std::vector<Edit> disableArm(const Arm &A);

} // namespace leo

#endif
