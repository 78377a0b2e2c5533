// How a region that calls gemm divides between the host and the device.
//
// A BLAS cannot be called from a GPU kernel. So the host runs such a region's
// control flow, timers and gemm calls, under the region's maps, and each run of
// statements that touches the device's data becomes a small region of its own.
// For a GPU, regions divide round their parallel loops in the same way.

#ifndef LEO_GEMM_LIFTING_H
#define LEO_GEMM_LIFTING_H

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace leo {

struct Lifting {
  /// A gemm call whose name is in the region's own text.
  struct Call {
    unsigned Name, NameEnd, Arguments;
    std::string Twin;
    bool operator==(const Call &) const = default;
  };

  /// The tokens of a declaration that becomes one and an assignment.
  struct Fetch {
    unsigned Name;
    std::optional<unsigned> Const;
    bool operator==(const Fetch &) const = default;
  };

  /// Statements that stay on the device.
  struct Piece {
    unsigned Begin, End;
    bool NeedsBraces;
    std::set<std::string> Written; ///< The scalars that they may change.
    bool IsKernel = false;         ///< It is one parallel loop.
    /// It is a loop of a `parallel` that the host runs, and has to be spread.
    bool NeedsTeams = false;
    /// What a kernel is passed, in order.
    std::vector<std::string> Captures = {};
    /// The two sides disagree on those, so the kernel begins by naming them.
    bool NamesCaptures = false;
    bool Reduces = false, UsesMembers = false;
    /// It is the initial value of a number that the host declares.
    std::optional<Fetch> Initialises = std::nullopt;
    bool operator==(const Piece &) const = default;
  };

  /// A call of a function that holds kernels.
  struct Launch {
    unsigned Name, Callee = 0;
    /// Where the caller begins, if the callee is defined below it.
    unsigned DeclareAt = ~0U;
    bool operator==(const Launch &) const = default;
  };

  /// Such a function, divided. The host runs a copy of it.
  struct Copy {
    unsigned Name, Body, End;
    std::string Result;
    std::vector<Piece> Pieces;
    std::vector<Launch> Launches;
    bool operator==(const Copy &) const = default;
  };

  /// Why the region cannot be divided, or empty. The rest is then incomplete.
  std::string Obstacle;
  bool HasGemm = true, IsOnlyGemm = true;

  std::vector<Call> Calls;
  /// Where statements begin that reach gemm through a helper or a macro.
  std::vector<unsigned> Indirect;
  std::vector<Piece> Pieces;
  std::vector<Launch> Launches;
  std::map<unsigned, Copy> Copies; ///< By Name, with those that they call.

  /// The variables from outside whose values the host would hold, and of those
  /// the ones that the region may change.
  std::set<std::string> Values, Written;

  /// The code as Clang saw it, with its helpers and with macros expanded, but
  /// for its kernels. It must be the same under __MIC__ for the host to run it.
  std::string Fingerprint;

  bool operator==(const Lifting &) const = default;
};

} // namespace leo

#endif
