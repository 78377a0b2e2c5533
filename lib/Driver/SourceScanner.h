// Follows #include lines without preprocessing, to learn cheaply whether a
// source needs the translator or the device at all. Every #if arm counts, so
// the answers may err towards yes but not towards no.

#ifndef LEO_DRIVER_SOURCESCANNER_H
#define LEO_DRIVER_SOURCESCANNER_H

#include "Driver/CommandLine.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

namespace leo {

struct IncludeLine {
  std::string Name;
  bool Quoted;
};

/// What some text seems to hold.
struct Traits {
  bool Legacy = false;        ///< LEO or Intel's dialect.
  bool Offloads = false;      ///< Legacy code that is not just for the host.
  bool HiddenInclude = false; ///< An #include whose name is computed.
  bool DeviceCode = false;    ///< OpenMP's target directives.
  bool TestsCard = false;     ///< __MIC__ or its kin.
  bool Intrinsics = false;    ///< Vector intrinsics.
  bool Cxx = false;           ///< Something that is not C.

  Traits &operator|=(const Traits &Other);
};

/// A source with all the project headers that it may include.
struct Reach {
  Words Files; ///< The source comes first.
  Traits Holds;
};

/// Whether Text is UTF-16 or UTF-32, with or without a byte-order mark.
bool isWideText(llvm::StringRef Text);

/// Reads each file once.
class SourceScanner {
public:
  /// Offers an include that the search path lacks. It returns whether it has
  /// added a folder that holds it.
  using Finder = llvm::function_ref<bool(
      const IncludeLine &, llvm::StringRef Includer, SearchPath &)>;

  /// The traits of one file alone; none if it cannot be read.
  Traits traitsOf(llvm::StringRef Path, const IccMeaning &Icc);

  /// Source is absolute. The macros that Flags define count as its text.
  Reach reach(llvm::StringRef Source, const CommandLine &Flags,
              Finder Find = nullptr);

private:
  struct Scanned {
    Traits Holds;
    std::vector<IncludeLine> Includes;
    Words IncludedMacros;
  };

  const Scanned &scan(llvm::StringRef Path, const IccMeaning &Icc);
  Words resolve(const IncludeLine &Line, llvm::StringRef Folder,
                const SearchPath &Path);

  /// The headers that a macro may stand for; false if it is not that simple.
  bool expand(llvm::StringRef Macro, llvm::ArrayRef<std::string> Definers,
              llvm::StringRef FlagText, std::vector<IncludeLine> &To);

  llvm::StringMap<Scanned> Files;
  /// For a macro and a file, the text of each definition there.
  llvm::StringMap<Words> Definitions;
  /// A path that was tried, with its folder made real; empty if it is no file.
  llvm::StringMap<std::string> Candidates;
};

} // namespace leo

#endif
