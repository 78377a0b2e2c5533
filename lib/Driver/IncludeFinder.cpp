#include "Driver/IncludeFinder.h"
#include "Driver/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace leo {

IncludeFinder::IncludeFinder(const Project &P) {
  Words Homes = P.Folders;
  for (const Project::Entry &E : P.sources()) {
    FilesByName[path::filename(E.Path)].push_back(E.Path);
    Folders.push_back(path::parent_path(E.Path).str());
    if (E.Named)
      Homes.push_back(Folders.back());
  }
  for (Words *List : {&Folders, &Homes}) {
    llvm::sort(*List);
    List->erase(llvm::unique(*List), List->end());
  }
  for (StringRef Home : Homes)
    for (StringRef Near : {".", "include", "inc", "../include", "../inc"})
      Neighbours.push_back(realPath(absolutePath(Near, Home)));
}

Words IncludeFinder::candidates(StringRef Name) const {
  Words Found;
  auto Holds = [&](StringRef Folder) {
    return sys::fs::is_regular_file(Folder + "/" + Name);
  };
  auto Namesakes = FilesByName.find(path::filename(Name));
  if (Namesakes != FilesByName.end()) {
    if (Name.contains("../"))
      copy_if(Folders, std::back_inserter(Found), Holds);
    for (StringRef File : Namesakes->second)
      if (File.consume_back(path::remove_leading_dotslash(Name)) &&
          File.consume_back("/"))
        Found.push_back(File.str());
  }
  if (Found.empty())
    copy_if(Neighbours, std::back_inserter(Found), Holds);
  erase_if(Found, isSystemFolder);
  return Found;
}

std::optional<std::string> IncludeFinder::find(const IncludeLine &Line,
                                               StringRef Includer,
                                               StringRef Source) {
  auto [Entry, IsNew] =
      CandidatesByLine.try_emplace((Line.Quoted ? '"' : '<') + Line.Name);
  Words &Found = Entry->second;
  // A project's stdint.h or omp.h is a substitute for compilers that lack one.
  if (IsNew &&
      !(Line.Quoted ? isCompilerHeader(Line.Name) : isSystemHeader(Line.Name)))
    Found = candidates(Line.Name);
  if (Found.empty())
    return std::nullopt;
  auto Nearness = [&](const std::string &Folder) {
    return std::tuple(commonFolder(Folder, Source).size(),
                      commonFolder(Folder, Includer).size(),
                      -llvm::count(Folder, '/'));
  };
  return *max_element(Found, [&](const std::string &A, const std::string &B) {
    return Nearness(A) < Nearness(B);
  });
}

} // namespace leo
