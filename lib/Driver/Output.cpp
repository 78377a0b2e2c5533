#include "Driver/Output.h"
#include "Driver/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <filesystem>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace leo {
namespace {

auto changed(ArrayRef<TranslatedFile> Files) {
  return make_filter_range(
      Files, [](const TranslatedFile &F) { return F.Text != F.Original; });
}

Error failure(StringRef Path, std::error_code Code) {
  return Code ? createFileError(displayPath(Path), Code) : Error::success();
}

class Copier {
public:
  Copier(const Project &P, StringRef Out) : P(P), Out(Out) {}

  /// Where Source goes, with the folders above it made.
  Expected<std::string> destination(StringRef Source) {
    std::string To = absolutePath(relativePath(Source, P.Root), Out);
    if (Error E = makeFolder(To == Out ? Out : sys::path::parent_path(To)))
      return E;
    return To;
  }

  Error makeFolder(StringRef Folder) {
    if (!Made.insert(Folder).second)
      return Error::success();
    // A link left in the folder by something else could lead out of it.
    if (realPath(Folder) != Folder)
      return createStringError("'" + displayPath(Folder) +
                               "' is reached through a symbolic link; "
                               "nothing is written through one");
    return failure(Folder, fs::create_directories(Folder, true, fs::all_all));
  }

  Error copy(const Project::Entry &From, const std::string &To) {
    namespace sfs = std::filesystem;
    if (From.Is == Project::Entry::Folder)
      return makeFolder(To);
    std::error_code Failure;
    if (From.Is == Project::Entry::Link) {
      std::string Target = linkTarget(From.Path);
      if (Failure = fs::remove(To); !Failure)
        Failure = fs::create_link(Target, To);
      return failure(To, Failure);
    }
    if (Failure = fs::remove(To); Failure)
      return failure(To, Failure);
    if (sfs::copy_file(From.Path, To, Failure); Failure) {
      (void)fs::remove(To);
      return createFileError(
          displayPath(From.Path) + "' to '" + displayPath(To), Failure);
    }
    // Times survive, or make would regenerate what the project ships.
    sfs::last_write_time(To, sfs::last_write_time(From.Path, Failure), Failure);
    return failure(To, Failure);
  }

private:
  /// A link within the project leads to the copy, and any other to the same
  /// place as before.
  std::string linkTarget(const std::string &Link) const {
    std::error_code Ignored;
    std::string Written = std::filesystem::read_symlink(Link, Ignored);
    StringRef Folder = sys::path::parent_path(Link);
    SmallString<256> Plain(absolutePath(Written, Folder));
    sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    if (sys::path::is_relative(Written) && P.inFolders(Plain))
      return Written;
    std::string Real = realPath(absolutePath(Written, Folder));
    return P.inFolders(Real) ? relativePath(Real, Folder) : Real;
  }

  const Project &P;
  StringRef Out;
  StringSet<> Made;
};

} // namespace

Error writeInPlace(ArrayRef<TranslatedFile> Files) {
  for (const TranslatedFile &F : changed(Files))
    if (Error E = replaceFile(F.Path, F.Text, /*Like=*/F.Path))
      return E;
  return Error::success();
}

Error checkCopyFolder(const Project &P, StringRef Out) {
  std::error_code Failure;
  if (fs::exists(Out) && !fs::is_directory(Out))
    return createStringError("'" + displayPath(Out) + "' is not a folder");
  if (P.inFolders(Out) && fs::exists(Out) &&
      !std::filesystem::is_empty(Out.str(), Failure))
    return createStringError("'" + displayPath(Out) +
                             "' is part of the input; name a new or empty "
                             "folder, or use -i to edit in place");
  StringSet<> Inputs;
  for (const Project::Entry &E : P.Entries) {
    Inputs.insert(E.Path);
    Inputs.insert(E.realPath());
  }
  for (const Project::Entry &E : P.Entries) {
    std::string To = absolutePath(relativePath(E.Path, P.Root), Out);
    if (Inputs.contains(To) || (P.inFolders(To) && !P.inFolders(Out)))
      return createStringError("the output would overwrite its input '" +
                               displayPath(To) + "'; use -i to edit in place");
  }
  return Error::success();
}

Error writeCopy(const Project &P, ArrayRef<TranslatedFile> Files,
                StringRef Out) {
  Project Whole = P;
  StringMap<const TranslatedFile *> Translated;
  for (const TranslatedFile &F : changed(Files)) {
    Translated[F.Path] = &F;
    if (isWithin(F.Path, P.Root) && !P.inFolders(F.Path))
      Whole.Entries.push_back({F.Path, Project::Entry::File});
  }
  if (Error E = checkCopyFolder(Whole, Out))
    return E;

  Copier C(P, Out);
  for (const Project::Entry &From : Whole.Entries) {
    Expected<std::string> To = C.destination(From.Path);
    if (!To)
      return To.takeError();
    bool IsLink = From.Is == Project::Entry::Link;
    const TranslatedFile *F = Translated.lookup(From.realPath());
    // A link to a translated file outside the copy becomes that file.
    if (Error E = F && !(IsLink && P.inFolders(F->Path))
                      ? replaceFile(*To, F->Text, /*Like=*/F->Path)
                      : C.copy(From, *To))
      return E;
  }
  return Error::success();
}

Expected<std::string> makePatch(ArrayRef<TranslatedFile> Files,
                                StringRef Base) {
  ErrorOr<std::string> Diff = sys::findProgramByName("diff");
  if (!Diff)
    return createFileError("diff", Diff.getError());
  ScratchFolder Scratch;
  std::string Patch;
  for (const TranslatedFile &F : changed(Files)) {
    Expected<std::string> New = Scratch.newFile("new", F.Text);
    if (!New)
      return New;
    // patch reads a name with blanks in it up to a tab.
    std::string Name = relativePath(F.Path, Base);
    if (StringRef(Name).contains(' '))
      Name += '\t';
    std::string Part = *New + ".diff";
    Expected<int> Status =
        run({*Diff, "--text", "--unified", "--label=a/" + Name,
             "--label=b/" + Name, F.Path, *New},
            Part);
    if (!Status)
      return Status.takeError();
    if (*Status > 1)
      return createStringError("diff failed on " + displayPath(F.Path));
    Expected<std::string> Text = readFile(Part);
    if (!Text)
      return Text;
    Patch += *Text;
  }
  return Patch;
}

Error writeOverlay(ArrayRef<TranslatedFile> Files, StringRef Path) {
  vfs::YAMLVFSWriter Overlay;
  Overlay.setUseExternalNames(false);
  StringSet<> Mapped;
  unsigned Count = 0;
  for (const TranslatedFile &F : changed(Files)) {
    std::string Stored = absolutePath(Path) + "." + std::to_string(Count++);
    if (Error E = replaceFile(Stored, F.Text))
      return E;
    for (const std::string &Alias :
         concat<const std::string>(ArrayRef(F.Path), F.Aliases)) {
      SmallString<256> Name(Alias);
      sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
      if (Mapped.insert(Name).second)
        Overlay.addFileMapping(Name, Stored);
    }
  }
  std::string Text;
  raw_string_ostream Out(Text);
  Overlay.write(Out);
  return replaceFile(Path, Text);
}

} // namespace leo
