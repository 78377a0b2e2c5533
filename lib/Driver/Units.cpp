#include "Driver/Units.h"
#include "Driver/Config.h"
#include "Driver/Files.h"
#include "Driver/IncludeFinder.h"
#include "Driver/Untranslatable.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace leo {
namespace {

/// What to take a file for. Only a named file needs no telling extension.
FileKind kindOf(const Project::Entry &File, const CommandLine &Command) {
  FileKind Kind = kindOfFile(File.Path);
  if (sys::path::extension(File.Path) == ".cu" ||
      Kind == FileKind::PreprocessedCxx)
    Kind = FileKind::Cxx;
  if (File.Named && !isTranslatable(Kind) && Kind != FileKind::Fortran)
    Kind = FileKind::C;
  if (Command.Language == FileKind::C && isTranslatable(Kind))
    return isHeader(Kind) ? FileKind::Header : FileKind::C;
  return isCxx(Command.Language) ? asCxx(Kind) : Kind;
}

class UnitFinder {
public:
  UnitFinder(const Project &P, const Options &Opts) : Folders(P), Opts(Opts) {
    for (const Project::Entry &File : P.sources())
      if (File.Named || isTranslatable(kindOfFile(File.Path)))
        Listed.insert(File.realPath());
  }

  /// Guess says that Command is not known to be the file's own.
  void add(const Project::Entry &File, const CommandLine &Command, bool Guess) {
    FileKind Kind = kindOf(File, Command);
    if (!isTranslatable(Kind))
      return;
    Words Found;
    auto Find = [&](const IncludeLine &Line, StringRef Includer,
                    SearchPath &Path) {
      std::optional<std::string> Folder =
          Guess ? Folders.find(Line, Includer, File.Path) : std::nullopt;
      if (Folder) {
        (Line.Quoted ? Path.Quoted : Path.Angled).push_back(*Folder);
        append(Found, {Line.Quoted ? "-iquote" : "-I", *Folder});
      }
      return Folder.has_value();
    };
    Reach Sources = Scanner.reach(File.Path, Command, Find);
    Included.insert_range(drop_begin(Sources.Files));

    Traits Own = Scanner.traitsOf(File.Path, Command.Icc.Meaning);
    // A file with no directive may use a header's macro that stands for one.
    bool Needed = Own.Legacy || (File.Named && !isHeader(Kind)) ||
                  Sources.Holds.Offloads ||
                  (Sources.Holds.HiddenInclude && !isHeader(Kind));
    if (!Needed || isWideFile(File.Path))
      return;
    // icpc was often given .c files, and any .h may be C++.
    if (Guess && Sources.Holds.Cxx && Command.Language != FileKind::C &&
        (Own.Cxx || isHeader(Kind)))
      Kind = asCxx(Kind);

    Unit U = makeUnit(File.Path, Kind, Command, Opts);
    append(U.Flags, Found);
    append(U.Flags, {"-idirafter", "/usr/include/" LEO_MULTIARCH "/mpi"});
    if (Sources.Holds.Intrinsics && !Command.ChoosesMachine)
      U.Flags.push_back("-march=native");
    U.IsHeader = isHeader(Kind);
    U.IsDialectOnly = !File.Named && !Own.Offloads && !Sources.Holds.Offloads &&
                      !Sources.Holds.HiddenInclude;
    if (!Units.empty() && Units.back().File == U.File &&
        Units.back().Flags == U.Flags)
      return;
    if (Guess && !File.Named)
      Guessed.insert(U.File);
    Units.push_back(U);

    // The translator may skip a file that only includes LEO, so it must be told
    // of such headers that lie outside the project or have unusual names.
    for (const std::string &Header : drop_begin(Sources.Files))
      if (Opts.WholeProject &&
          Scanner.traitsOf(Header, Command.Icc.Meaning).Legacy &&
          Listed.insert(realPath(Header)).second) {
        U.File = Header;
        U.IsHeader = true;
        Units.push_back(U);
      }
  }

  std::vector<Unit> finish() && {
    for (Unit &U : Units)
      U.IsHeader |= Guessed.contains(U.File) && Included.contains(U.File);
    return std::move(Units);
  }

private:
  IncludeFinder Folders;
  SourceScanner Scanner;
  const Options &Opts;
  StringSet<> Included, Guessed, Listed;
  std::vector<Unit> Units;
};

} // namespace

Unit makeUnit(StringRef File, FileKind Kind, const CommandLine &Command,
              const Options &Opts) {
  Unit U{.File = File.str(),
         .Directory = Command.Directory,
         .Lang = isCxx(Kind) ? Language::Cxx : Language::C,
         .Flags = {"-resource-dir", LEO_RESOURCE_DIR},
         .Icc = Command.Icc.Meaning};
  append(U.Flags, languageFlags({.Offload = !Opts.Strip && !U.Icc.NoOffload}));
  append(U.Flags, Command.meaningFlags(Kind));
  return U;
}

std::vector<Unit> findUnits(const Project &P, const CommandLine &Flags,
                            const Database &Commands, const Options &Opts) {
  UnitFinder Finder(P, Opts);
  for (const Project::Entry &File : P.sources()) {
    auto Known =
        Commands.empty() ? Commands.end() : Commands.find(File.realPath());
    if (Known == Commands.end())
      Finder.add(File, Flags, /*Guess=*/true);
    else
      for (const CommandLine &Command : Known->second)
        Finder.add(File, Command, /*Guess=*/false);
  }
  return std::move(Finder).finish();
}

} // namespace leo
