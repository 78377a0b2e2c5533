// The files that a user pointed leo2omp at.

#ifndef LEO_DRIVER_PROJECT_H
#define LEO_DRIVER_PROJECT_H

#include "Driver/Process.h"

namespace leo {

struct Project {
  struct Entry {
    enum Type { Folder, File, Link };
    std::string Path; ///< Absolute; only its last part may be a link.
    Type Is;
    bool Named = false; ///< The user named this very file.

    /// With no link in it. That of a file in a folder has none already.
    std::string realPath() const;
  };

  /// The deepest folder that holds everything.
  std::string Root;
  /// The real paths of the folders that were named.
  Words Folders;
  /// Sorted, so that a folder comes before its contents. No link to a folder
  /// is followed.
  std::vector<Entry> Entries;

  /// The files, and links to files, outside the folders of version control.
  std::vector<Entry> sources() const;

  /// Whether a real path lies in a named folder.
  bool inFolders(llvm::StringRef Path) const;
};

/// Lists Paths, without the folder Skip.
llvm::Expected<Project> loadProject(llvm::ArrayRef<std::string> Paths,
                                    llvm::StringRef Skip = "");

} // namespace leo

#endif
