// The device's call graph across all files, searched for the cause of a limit.

#ifndef LEO_EMIT_GPU_PROGRAM_H
#define LEO_EMIT_GPU_PROGRAM_H

#include "Record/Facts.h"
#include "Record/Gpu/Code.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace leo::gpu {

/// The bytes [Begin, End) of a body.
struct Span {
  unsigned Begin, End;
  bool holds(unsigned Offset) const { return Begin <= Offset && Offset < End; }
};
constexpr Span Everything{0, ~0U};

struct Cause {
  /// As in "calls 'f' (a.c:3), which uses long double (b.c:9)".
  std::string Chain;
  bool IsUnseen = false; ///< It ends at a function whose body is not known.
};

class Program {
public:
  /// Other flags than those given may be used to build the program.
  bool IsPortable = false;
  std::set<std::string> Escaping;

  void add(const Facts &Pass);

  /// The nearest trait that is Wanted in Parts of Start, which In recorded, or
  /// in what they call. Failing that, a callee with no known body, if that
  /// Counts.
  std::optional<Cause> find(const DeviceCode &In, const Routine &Start,
                            llvm::ArrayRef<Span> Parts,
                            llvm::function_ref<bool(const Trait &)> Wanted,
                            bool UnseenCounts) const;
  std::optional<Cause> find(const DeviceCode &In, const Routine &Start,
                            llvm::ArrayRef<Span> Parts, unsigned Kinds,
                            bool UnseenCounts) const;

private:
  using Definition = std::pair<const DeviceCode *, const Routine *>;
  std::map<std::string, std::vector<Definition>> External;
  llvm::DenseSet<const Arm *> Taken;
};

/// What of a region runs on the device, once Parts, if any, have been lifted.
std::vector<Span> deviceSpans(const Lifting *Parts);

/// The bodies that those spans are in: the region's, and the copied functions'.
std::vector<const Routine *>
bodiesOf(const DeviceCode &In, const RegionCode &Region, const Lifting *Parts);

/// As in " (a.c:3)".
std::string placeOf(Position At);

} // namespace leo::gpu

#endif
