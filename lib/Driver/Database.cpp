#include "Driver/Database.h"
#include "Driver/Files.h"
#include "Driver/FortranFlags.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;

namespace leo {

Expected<Database> loadDatabase(StringRef Path, ArrayRef<std::string> Extra) {
  std::string File = Path.str();
  if (sys::fs::is_directory(Path))
    File += "/compile_commands.json";
  std::string Why;
  auto Json = JSONCompilationDatabase::loadFromFile(File, Why,
                                                    JSONCommandLineSyntax::Gnu);
  if (!Json)
    return createStringError("'" + File + "': " + Why);

  Database Result;
  std::string Home = sys::path::parent_path(absolutePath(File)).str();
  for (const CompileCommand &Entry : Json->getAllCompileCommands()) {
    std::string Directory = absolutePath(Entry.Directory, Home);
    std::string Source = realPath(absolutePath(Entry.Filename, Directory));
    if (Entry.CommandLine.empty())
      continue;
    Words Args(Entry.CommandLine.begin() + 1, Entry.CommandLine.end());
    append(Args, Extra);
    Expected<CommandLine> Command =
        kindOfFile(Source) == FileKind::Fortran
            ? parseFortranCommandLine(Args, Directory)
            : parseCommandLine(Args, Directory,
                               isCxxCompiler(Entry.CommandLine[0]));
    if (!Command)
      return createFileError(File, Command.takeError());
    // A native build for the card says nothing of the offload program.
    if (!Command->Icc.NativeCard)
      Result[Source].push_back(std::move(*Command));
  }

  // Nor does a host-only build of a file that is also built to offload.
  auto HostOnly = [](const CommandLine &C) { return C.Icc.Meaning.NoOffload; };
  for (auto &[Source, Commands] : Result)
    if (!all_of(Commands, HostOnly))
      erase_if(Commands, HostOnly);
  return Result;
}

std::string sourceFolderOf(const Database &Commands) {
  std::string Root = sys::path::parent_path(Commands.begin()->first).str();
  for (const auto &[Source, Builds] : Commands)
    Root = commonFolder(Root, Source);
  std::string Above = sys::path::parent_path(Root).str();
  auto IsSibling = [&](StringRef Folder) {
    std::string Real = realPath(Folder);
    return Real != Root && sys::path::parent_path(Real) == Above &&
           sys::path::filename(Real).starts_with("inc");
  };
  for (const auto &[Source, Builds] : Commands)
    for (const CommandLine &Build : Builds)
      if (any_of(Build.Includes.Angled, IsSibling))
        return Above;
  return Root;
}

} // namespace leo
