// Parses a unit in further configurations, until every #if arm that matters to
// LEO has been seen. Arms are never parsed all at once, since they exclude each
// other.

#ifndef LEO_TRANSLATE_CONFIGURATIONS_H
#define LEO_TRANSLATE_CONFIGURATIONS_H

#include "Analysis/Merge.h"
#include "Record/Record.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace leo {

struct Search {
  std::function<std::optional<Build>(const Configuration &)> Parse;
  /// Whether this unit is the one to search a file's arms.
  std::function<bool(const SourceFile *)> IsOurs;
  /// The file names of headers that hold LEO and that no unit has included.
  const llvm::StringSet<> *UnseenHeaders;
};

/// Builds holds the one of the user's own flags.
void exploreConfigurations(std::deque<Build> &Builds, const Search &How);

/// Where a file has LEO, or uses a macro that has. Files are those in view.
std::vector<unsigned>
constructOffsets(const SourceFile &File,
                 const std::set<llvm::StringRef> &Carriers);

} // namespace leo

#endif
