#include "BuildAdvice.h"
#include "Driver/Config.h"
#include "Driver/FileKind.h"
#include "Driver/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace leo {
namespace {

constexpr size_t MostSourcesListed = 6;

std::string wrapperFlags(const Options &Opts) {
  std::string Extra = Opts.Strip ? " -qno-offload" : "";
  if (!Opts.OffloadArch.empty())
    Extra += " --offload-arch=" + Opts.OffloadArch;
  return Extra;
}

/// A command for the build system in Folder, which may still hold icc's flags.
std::string viaBuildSystem(const std::string &Folder, const Options &Opts,
                           bool Fortran) {
  std::string Extra = wrapperFlags(Opts);
  std::string Compilers = "CC=" + shellLine("leo-cc" + Extra) +
                          " CXX=" + shellLine("leo-c++" + Extra);
  if (Fortran)
    Compilers += " FC=" + shellLine("leo-fc" + Extra);
  auto Holds = [&](StringRef Name) {
    return sys::fs::exists(Folder + "/" + Name);
  };
  if (Holds("Makefile") || Holds("makefile") || Holds("GNUmakefile"))
    return shellLine({"make", "-C", Folder}) + " " + Compilers;
  if (Holds("CMakeLists.txt"))
    return Compilers + " " +
           shellLine({"cmake", "-S", Folder, "-B", Folder + "/build"}) +
           " && " + shellLine({"cmake", "--build", Folder + "/build"});
  if (Holds("configure"))
    return shellLine({"cd", Folder}) + " && ./configure " + Compilers +
           " && make";
  return "";
}

/// The include folders that the units were parsed with, as they are in Built.
Words includeFlags(const Project &P, StringRef Built, ArrayRef<Unit> Units) {
  Words Flags;
  for (const Unit &U : Units)
    for (size_t I = 0; I < U.Flags.size(); ++I) {
      StringRef Folder = U.Flags[I];
      if (!Folder.consume_front("-I") && !Folder.consume_front("-iquote"))
        continue;
      std::string Path = realPath(absolutePath(
          Folder.empty() ? StringRef(U.Flags[++I]) : Folder, U.Directory));
      if (P.inFolders(Path))
        Path = realPath(Built.str() + "/" + relativePath(Path, P.Root));
      if (std::string Flag = "-I" + displayPath(Path);
          !is_contained(Flags, Flag))
        Flags.push_back(Flag);
    }
  return Flags;
}

} // namespace

std::string buildCommand(const Project &P, StringRef Built, const Request &R) {
  const Options &Opts = R.Opts;
  const bool Fortran = any_of(P.sources(), [](const Project::Entry &File) {
    return kindOfFile(File.Path) == FileKind::Fortran;
  });
  if (!P.Folders.empty())
    if (std::string Command = viaBuildSystem(Built.str(), Opts, Fortran);
        !Command.empty())
      return Command;

  // The order of Fortran sources depends on their modules.
  if (Fortran)
    return "leo-fc" + wrapperFlags(Opts) + " SOURCES...";

  Words Sources;
  bool Cxx = false;
  for (const Project::Entry &File : P.sources()) {
    FileKind Kind = kindOfFile(File.Path);
    if (Kind != FileKind::C && Kind != FileKind::Cxx)
      continue;
    Cxx |= isCxx(Kind);
    std::string Below = relativePath(File.Path, P.Root);
    Sources.push_back(!sys::fs::is_directory(Built) ? Built.str()
                      : Built == "." ? Below
                                     : Built.str() + "/" + Below);
  }
  if (Sources.empty() || Sources.size() > MostSourcesListed)
    Sources = {"SOURCES..."};

  Words Query = {"leo2omp", "--cflags", "--libs"};
  if (Opts.Strip)
    Query.push_back("--strip");
  if (Opts.Standalone)
    Query.push_back("--standalone");
  if (!Opts.OffloadArch.empty())
    Query.push_back("--offload-arch=" + Opts.OffloadArch);
  Words Command = {Cxx ? LEO_CLANGXX_NAME : LEO_CLANG_NAME, "-O2"};
  if (Cxx)
    Command.push_back("-std=gnu++14");
  append(Command, includeFlags(P, Built, R.Units));
  append(Command, Sources);
  return shellLine(Command) + " $(" + shellLine(Query) + ")";
}

} // namespace leo
