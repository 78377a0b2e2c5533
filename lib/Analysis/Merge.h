// Brings together what several parses saw of one directive: the host's and the
// device's, those of other configurations, and those of other includers.

#ifndef LEO_ANALYSIS_MERGE_H
#define LEO_ANALYSIS_MERGE_H

#include "Record/Facts.h"

namespace leo {

/// The two passes of one unit in one configuration.
struct Build {
  Facts Host;
  /// Absent if nothing in the unit tells the passes apart.
  std::optional<Facts> Device = std::nullopt;

  bool takes(const Arm *A) const {
    return Host.Taken.contains(A) || (Device && Device->Taken.contains(A));
  }
  bool reaches(Position P) const {
    return Host.reaches(P) || (Device && Device->reaches(P));
  }
};

/// A directive in one build.
struct View {
  const Build *In;
  Sighting S;
  /// The passes would capture different variables, so the region must open by
  /// naming all of them.
  bool CapturesDiffer = false;
  /// Where the statement ends in the device pass.
  std::optional<unsigned> DeviceEnd = std::nullopt;
};

/// Moves the sightings out of the builds, and groups them by directive. Views
/// of one directive are made alike wherever that keeps the meaning.
std::map<Position, std::vector<View>>
mergeSightings(llvm::ArrayRef<Build *> Builds, bool AllConfigurations);

/// The conditionals that define the macros of a directive and its region, or
/// declare its variables.
std::vector<const ArmGroup *> groupsAffecting(const Sighting &S,
                                              const Facts &F);

/// The conditionals that overlap a region.
std::vector<const ArmGroup *> groupsInside(const Sighting &S);

} // namespace leo

#endif
