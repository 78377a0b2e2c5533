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

/// A command for the build system in Folder, which may still hold icc's flags.
std::string viaBuildSystem(const std::string &Folder, const Options &Opts) {
  std::string Extra = Opts.Strip ? " -qno-offload" : "";
  if (!Opts.OffloadArch.empty())
    Extra += " --offload-arch=" + Opts.OffloadArch;
  std::string Compilers = "CC=" + shellLine("leo-cc" + Extra) +
                          " CXX=" + shellLine("leo-c++" + Extra);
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

} // namespace

std::string buildCommand(const Project &P, StringRef Built,
                         const Options &Opts) {
  if (!P.Folders.empty())
    if (std::string Command = viaBuildSystem(Built.str(), Opts);
        !Command.empty())
      return Command;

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
  return (Cxx ? LEO_CLANGXX_NAME " -O2 " : LEO_CLANG_NAME " -O2 ") +
         shellLine(Sources) + " $(" + shellLine(Query) + ")";
}

} // namespace leo
