// What one parse shows of the code that runs on the device: its calls, its
// parallel loops, and whatever ties it to one team or to a CPU. These are plain
// values, joined across files before anything is decided.

#ifndef LEO_RECORD_GPU_CODE_H
#define LEO_RECORD_GPU_CODE_H

#include "Source/SourceFile.h"
#include "llvm/ADT/Twine.h"
#include <map>
#include <set>

namespace leo::gpu {

/// Something that code does.
struct Trait {
  enum Kind : unsigned {
    Parallel = 1,   ///< It starts threads.
    OneTeam = 2,    ///< It may mean something else in several teams.
    NoLink = 4,     ///< A GPU has no definition of it.
    NoCompile = 8,  ///< It fails for a GPU even if no region reaches it.
    NoAmdLink = 16, ///< Only NVIDIA's GPUs have a definition.
    PointerLoad = 32,
    PointerStore = 64,
    ParallelLoop = 128,
    /// It may change the global that What names, or any if it is OneTeam too.
    Write = 256,
    /// Its other kinds are guesses from the tokens of a skipped #if arm.
    Skipped = 512,
  };

  unsigned Kinds;
  std::string What; ///< As in "calls 'rand'".
  Position At;
};

/// The What of a PointerLoad or PointerStore, of a member or of "array[]".
inline std::string pointerUse(const llvm::Twine &Name) {
  return ("reads a host pointer inside copied data: '" + Name + "'").str();
}

/// A use of one of the program's own functions.
struct Call {
  std::string Key, Name;
  Position At;
};

/// A `parallel for`, a `parallel` round one `for`, or a `for` of a `parallel`
/// that can be dissolved.
struct Loop {
  /// The # of the first and of the last of its one or two directives.
  unsigned Begin = 0, Inner = 0;
  unsigned End = 0; ///< Of the last token but a semicolon.
  /// Why its own clauses or head keep it in one team, or empty.
  std::string Obstacle;
  bool HasFixedThreads = false; ///< num_threads is a constant.
  bool HasThreads = false;
  bool HidesReduction = false; ///< A macro spells such a clause.
  /// It has no clause but private, reduction and those that name no variable.
  bool HasPlainClauses = true;
  std::set<std::string> Private, Reduced;
  /// The host evaluates a loop's bounds too, to choose the number of teams.
  /// With another value of one of these variables it could crash.
  std::set<std::string> Delicate;
  /// Those of them that are more than a local number.
  std::set<std::string> Followed;

  /// The dissolved `parallel`.
  struct Construct {
    unsigned Begin, End;
    bool StaysOnHost;
    bool IsFirst;                     ///< This loop is its first.
    std::vector<std::string> Scratch; ///< Its variables that the loop changes.
  };
  std::optional<Construct> Team = std::nullopt;
};

/// A function's body or a region's.
struct Routine {
  std::string Name;
  Position At;
  bool IsExternal = false;
  /// The device's pass compiles it whether or not it is used.
  bool IsAlwaysCompiled = false;
  std::vector<Trait> Traits;
  std::vector<Call> Calls;
  std::vector<Loop> Loops; ///< The outermost ones.
};

struct RegionCode {
  Routine Body;

  bool IsOneLoop = false;
  /// It is one loop, after statements that each team can run, if any.
  bool EndsInLoop = false;
};

/// A buffer from _mm_malloc that can come from an allocator instead.
struct Allocation {
  /// The name, and the ( and the ) of a call.
  struct Site {
    unsigned Name, Open, Close;
    auto operator<=>(const Site &) const = default;
  };
  std::string Alignment;
  std::vector<Site> Requests, Releases;
  bool operator==(const Allocation &) const = default;
};

struct DeviceCode {
  /// A region in a template has an entry for each instantiation.
  std::multimap<Position, RegionCode> Regions;
  std::map<std::string, Routine> Functions;
  /// The regions' variables whose data has pointer members. Null is `this`.
  std::set<Position> WithPointers;
  /// The globals that device code may keep the address of.
  std::set<std::string> Escaping;
  /// By the pointer's declaration. One that cannot be changed has no sites.
  std::map<Position, Allocation> Allocations;
};

} // namespace leo::gpu

#endif
