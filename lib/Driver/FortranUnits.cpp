#include "Driver/FortranUnits.h"
#include "Driver/Config.h"
#include "Driver/Files.h"
#include "Driver/FortranFlags.h"
#include "Driver/Untranslatable.h"
#include "Fortran/Fortran.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace leo {
namespace {

/// What all the files of a command share.
fortran::Unit commonUnit(const CommandLine &Command, ArrayRef<std::string> Own,
                         const Options &Opts) {
  fortran::Unit U{.Folders = Command.Includes.Angled,
                  .Macros = {{"_OPENMP", "202111"},
                             {"__flang__", "1"},
                             {"__linux__", "1"},
                             {"__x86_64__", "1"}},
                  .Icc = Command.Icc.Meaning};
  if (!Opts.Strip && !U.Icc.NoOffload)
    U.Macros["__INTEL_OFFLOAD"] = "1";
  for (const CommandLine::Argument &A : Command.Arguments) {
    const std::string Joined =
        A.Spelling[0] + (A.Spelling.size() > 1 ? A.Spelling[1] : "");
    StringRef Flag = Joined;
    if (Flag.consume_front("-D"))
      U.Macros[Flag.split('=').first.str()] =
          Flag.contains('=') ? Flag.split('=').second : "1";
    else if (Flag.consume_front("-U"))
      U.Macros.erase(Flag.str());
  }
  for (StringRef Flag : Own)
    if (Flag.consume_front("-J"))
      U.Folders.push_back(absolutePath(Flag));
    else if (Flag.consume_front("-ffixed-line-length="))
      Flag.getAsInteger(10, U.Columns);
  append(U.Folders,
         {absolutePath("."), installedPath("lib/leo2omp"), LEO_FLANG_INCLUDE});
  return U;
}

} // namespace

Error translateFortran(const Project &P, Words Flags, const Options &Opts,
                       Translation &Result) {
  const std::vector<Project::Entry> Sources = P.sources();
  if (none_of(Sources, [](const Project::Entry &E) {
        return kindOfFile(E.Path) == FileKind::Fortran;
      }))
    return Error::success();
  const Words Own = takeFortranFlags(Flags);
  Expected<CommandLine> Command = parseCommandLine(Flags, ".");
  if (!Command)
    return Command.takeError();
  ScratchFolder Scratch;
  Expected<std::string> Folder = Scratch.newPath("");
  if (!Folder)
    return Folder.takeError();

  fortran::Job J{.Opts = Opts,
                 .SystemFolder = realPath(LEO_FLANG_INCLUDE) + "/",
                 .FlangLibrary = installedPath("lib/libleoFlang.so"),
                 .Scratch = *Folder};
  const fortran::Unit Common = commonUnit(*Command, Own, Opts);
  for (const Project::Entry &File : Sources) {
    J.Files.push_back(File.Path);
    const std::string Extension = sys::path::extension(File.Path).lower();
    if ((kindOfFile(File.Path) != FileKind::Fortran && Extension != ".inc") ||
        isWideFile(File.Path))
      continue;
    fortran::Unit &U = J.Units.emplace_back(Common);
    U.File = File.Path;
    U.IsInclude = is_contained({".fh", ".fi", ".inc"}, Extension);
    U.IsFixed = is_contained(Own, "-ffixed-form") ||
                (!is_contained(Own, "-ffree-form") &&
                 is_contained({".f", ".for", ".ftn", ".fpp", ".f77", ".fh"},
                              Extension));
  }
  Translation Done = fortran::translate(J);
  append_range(Result.Files, Done.Files);
  append_range(Result.Diagnostics, Done.Diagnostics);
  return Error::success();
}

} // namespace leo
