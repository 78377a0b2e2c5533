// Spreads the parallel loops of regions over teams, where that is the same
// program, and says why elsewhere.

#ifndef LEO_EMIT_GPU_TEAMS_H
#define LEO_EMIT_GPU_TEAMS_H

#include "Analysis/Merge.h"
#include "Emit/Gpu/Program.h"
#include "Emit/Rewrite.h"

namespace leo::gpu {

/// What becomes of one region's loops, in all of its views.
struct Spreading {
  /// By where they begin, those that several teams could run.
  std::map<unsigned, const Loop *> Free;
  /// The loop that is the whole region, if it is spread.
  const Loop *Whole = nullptr;
  /// If its directive joins the region's, the rest of the name and the clauses.
  std::vector<std::string> Joined;
  /// Failing that, and unless the region is divided, the loop that it ends in,
  /// and the reductions for the `teams` round all of it.
  const Loop *Last = nullptr;
  std::vector<std::string> Reductions;
  /// Why the first loop that is not Free is not, or empty.
  std::string Obstacle;
  bool CopiesAgree = true;
  bool MayRunOnHost = false; ///< It calls copies, under a condition.
  unsigned End = 0;          ///< Of the region.

  /// Whether to divide a view's region, if that is possible.
  bool mayLift(const View &V) const;
  /// How it was divided, or why not.
  const Lifting *Parts = nullptr;
  std::string Unsplit;
};

class Teams {
public:
  Teams(llvm::ArrayRef<Build *> Builds, const Options &Opts);

  Spreading examine(llvm::ArrayRef<View> Views) const;

  /// Whether a region or what it calls has a parallel loop.
  bool holdsLoop(llvm::ArrayRef<View> Views) const;
  /// Whether it may change the device's copy of a marked number or pointer.
  bool mayChange(const View &V, const Variable &Global) const;

  /// Settles a region's loops. Returns whether any is spread, and adds a
  /// finding if one is not.
  bool commit(llvm::ArrayRef<View> Views, const Spreading &Plan, Rewrite &Out);

  /// Edits the loops, each of which may be in several directives' regions.
  void finish(Rewrites &Out) const;

private:
  struct Change {
    const Loop *Shape;
    bool IsJoined = false;
    bool IsInTeams = false; ///< The region has the `teams`.
    /// When each directive that spreads it is compiled.
    std::vector<std::string> Guards = {};
  };

  std::string obstacleTo(const Loop &L, const View &V, const DeviceCode &In,
                         const Routine &Body) const;
  void edit(const SourceFile &File, const Change &C,
            std::vector<Edit> &Edits) const;
  /// Returns the loops that are spread.
  std::vector<Span> noteChanges(Position At, const Spreading &Plan);

  const Options &Opts;
  Program All;
  std::map<Position, Change> Changes;
  /// The functions that need a copy, with the loops to spread in it.
  std::map<Position, std::pair<const Lifting::Copy *, std::vector<Change>>>
      Copies;
  std::set<Position> HostCopies; ///< Those that may run on the host.
  std::map<std::pair<Position, unsigned>, const Lifting::Copy *> Prototypes;
};

/// Each recording of a view's region, by either pass.
std::vector<std::pair<const DeviceCode *, const RegionCode *>>
recordingsOf(const View &V);

} // namespace leo::gpu

#endif
