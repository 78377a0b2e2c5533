#include "Driver/Project.h"
#include "Driver/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace leo {
namespace {

using Entry = Project::Entry;

Error list(const std::string &Folder, StringRef Skip, std::vector<Entry> &To) {
  To.push_back({Folder, Entry::Folder});
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       It != End && !Failure; It.increment(Failure)) {
    fs::file_type Type = It->type();
    if (Type == fs::file_type::regular_file)
      To.push_back({It->path(), Entry::File});
    else if (Type == fs::file_type::symlink_file)
      To.push_back({It->path(), Entry::Link});
    else if (Type == fs::file_type::directory_file && It->path() != Skip)
      if (Error E = list(It->path(), Skip, To))
        return E;
  }
  return Failure ? createFileError(displayPath(Folder), Failure)
                 : Error::success();
}

} // namespace

std::string Entry::realPath() const {
  return Named || Is == Link ? leo::realPath(Path) : Path;
}

std::vector<Entry> Project::sources() const {
  std::vector<Entry> Sources;
  for (const Entry &E : Entries) {
    StringRef Below = StringRef(E.Path).drop_front(Root.size());
    bool Versioned = Below.contains("/.git/") || Below.contains("/.svn/") ||
                     Below.contains("/.hg/");
    if (E.Named ||
        (!Versioned && (E.Is == Entry::File ||
                        (E.Is == Entry::Link && fs::is_regular_file(E.Path)))))
      Sources.push_back(E);
  }
  return Sources;
}

bool Project::inFolders(StringRef Path) const {
  return any_of(Folders, [&](StringRef F) { return isWithin(Path, F); });
}

Expected<Project> loadProject(ArrayRef<std::string> Paths, StringRef Skip) {
  Project P;
  for (const std::string &Path : Paths) {
    fs::file_status Status;
    if (std::error_code Failure = fs::status(Path, Status))
      return createFileError(Path, Failure);
    std::string Folder;
    if (fs::is_directory(Status)) {
      Folder = realPath(Path);
      P.Folders.push_back(Folder);
      if (Error E = list(Folder, Skip, P.Entries))
        return E;
    } else if (fs::is_regular_file(Status)) {
      Folder = realPath(sys::path::parent_path(absolutePath(Path)));
      P.Entries.push_back({absolutePath(sys::path::filename(Path), Folder),
                           Entry::File, /*Named=*/true});
    } else {
      return createStringError("'" + Path + "' is neither a file nor a folder");
    }
    P.Root = P.Root.empty() ? Folder : commonFolder(P.Root, Folder);
  }
  llvm::sort(P.Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.Path, B.Named) < std::tie(B.Path, A.Named);
  });
  P.Entries.erase(
      llvm::unique(P.Entries, [](const Entry &A,
                                 const Entry &B) { return A.Path == B.Path; }),
      P.Entries.end());
  return P;
}

} // namespace leo
