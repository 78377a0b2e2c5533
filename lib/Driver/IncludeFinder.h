// Guesses a project's include folders from the headers that its files ask for.

#ifndef LEO_DRIVER_INCLUDEFINDER_H
#define LEO_DRIVER_INCLUDEFINDER_H

#include "Driver/Project.h"
#include "Driver/SourceScanner.h"

namespace leo {

class IncludeFinder {
public:
  explicit IncludeFinder(const Project &P);

  /// The folder in which Line finds its header. Of several, it takes the
  /// nearest to Source, and then to the folder Includer.
  std::optional<std::string> find(const IncludeLine &Line,
                                  llvm::StringRef Includer,
                                  llvm::StringRef Source);

private:
  Words candidates(llvm::StringRef Name) const;

  llvm::StringMap<Words> FilesByName, CandidatesByLine;
  /// Where to look for a name that climbs, or that the project does not hold.
  Words Folders, Neighbours;
};

} // namespace leo

#endif
