// What one directive does, step by step.
//
// Every directive is this sequence, each step with its condition:
//
//   wait, keep, allocate, copy in, attach, run, copy out, release, signal
//
// makePlan fills it in, and is right for any directive. simplify then marks the
// steps that can become clauses of a neighbour.

#ifndef LEO_ANALYSIS_PLAN_H
#define LEO_ANALYSIS_PLAN_H

#include "Analysis/Residents.h"

namespace leo {

/// An object, or the elements of it that Slices select.
struct Place {
  Object What;
  std::vector<Subscript> Slices = {};
  /// The one slice counts the scalars of rows.
  bool CountsScalars = false;

  bool isContiguous() const {
    return Slices.empty() || (Slices.size() == 1 && !Slices[0].Stride);
  }
};

/// Where the device's side of an item lives.
enum class Home {
  Value,      ///< In a copy that lasts as long as the region.
  Kept,       ///< In a copy that is there already.
  Buffer,     ///< In a counted buffer, found by host address.
  DeviceOnly, ///< targetptr
  Adopted,    ///< preallocated
  Either,     ///< A Value or a Buffer, by template instantiation.
};

/// The steps for one item.
struct Motion {
  Home Where;
  Place Device;
  std::optional<Place> Host = std::nullopt; ///< With into, the other side.
  bool In = false, Out = false;
  Expr Alloc = Expr::literal(0), Free = Expr::literal(0);
  std::optional<Subscript> Allocation = std::nullopt;
  std::optional<Expr> Align = std::nullopt;
  /// The steps repeat this often, for each pointer of an array.
  std::optional<Expr> Repeat = std::nullopt;

  bool IsNamed = true;
  bool IsWritten = false;
  bool MustExist = true; ///< Finding no device copy is an error.
  /// The pointer has a device copy, which must be set to the buffer.
  bool Attach = false;
  /// The region reaches it through a Kept pointer or object, not a clause.
  bool IsIndirect = false;

  // Folds.
  bool LivesInRegion = false;  ///< Allocation and release are the region's.
  bool CopiesInRegion = false; ///< So are the copies.
  bool CopiesWithAllocation = false, CopiesWithRelease = false;

  /// Every buffer is aligned to 64 bytes unasked.
  bool needsAlignment() const {
    return Align && !(Align->Value && *Align->Value <= 64);
  }
};

enum class Queue { None, Regions, Copies, Stream };

/// The index of the steps that repeat.
constexpr llvm::StringLiteral RepeatIndex = "leo_i";

/// A region that the host runs, apart from its pieces.
struct LiftedRegion {
  const Lifting *Parts;
  /// The items that are no longer mapped.
  std::set<std::string> OnHost = {};
  /// What it needs its own copy of.
  std::vector<std::string> Private = {};
};

struct Plan {
  const Directive *D;
  Queue Order = Queue::None;
  /// Variables that get a lasting device copy, if they have none yet.
  std::vector<Object> Kept = {};
  std::vector<Motion> Motions = {};
  bool Runs = false;
  /// A clause moves a local or unmarked variable, for which the card ran code.
  bool CarriesLocal = false;
  /// Its transfers come after the regions that the thread has issued.
  bool FollowsRegions = false;
  /// What the region reads and OpenMP would handle unasked.
  std::vector<Object> Unlisted = {};
  /// Types that one rewrite can serve only if they are not pointers.
  std::vector<Object> NoPointers = {};
  /// Modifiers with a value for each pointer: name, values, pointers.
  std::vector<std::tuple<std::string, Expr, Expr>> Counts = {};
  /// The lengths of slices of arrays, which must be positive.
  std::vector<Expr> Positive = {};
  bool IsUncertain = false;
  std::optional<LiftedRegion> Lifted = std::nullopt;
  std::vector<Finding> Findings = {};

  /// The rest of the region's directive, if its loop's is joined to it.
  std::vector<std::string> Teams = {};
  /// The clauses of a `teams` directive of its own round the whole body.
  std::optional<std::vector<std::string>> League = std::nullopt;

  // Folds.
  bool WaitsOnVariables = false; ///< Each tag is a depend item.

  bool isConditional() const { return D->If || D->Mode == Directive::Optional; }
  /// A mandatory region whose status reports a failure is skipped, unless `if`
  /// chose the host.
  bool isSkippedOnFailure() const {
    return Runs && D->Status && D->Mode != Directive::Optional;
  }
};

/// The plan refers to S. If its Findings hold an error, it is not to be used.
Plan makePlan(const Sighting &S, const Residents &Lasting);

/// Earlier are the signalling directives that precede S in its function.
void simplify(Plan &P, const Sighting &S,
              llvm::ArrayRef<const Sighting *> Earlier);

/// The variable or element whose address a tag is, or "".
llvm::StringRef addressedBy(const Expr &Tag);

} // namespace leo

#endif
