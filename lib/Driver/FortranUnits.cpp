#include "Driver/FortranUnits.h"
#include "Driver/Config.h"
#include "Driver/Files.h"
#include "Driver/FortranFlags.h"
#include "Driver/Untranslatable.h"
#include "Fortran/Fortran.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace leo {
namespace {

/// Whether a file whose extension C has too holds a Fortran directive.
bool isFortranInclude(StringRef Path, bool &IsFixed) {
  static const Regex Directive("^([ \t]*!|([c*]))(dir|dec)\\$[^!\n]*offload",
                               Regex::IgnoreCase | Regex::Newline);
  if (!is_contained({".h", ".inc"}, sys::path::extension(Path).lower()))
    return false;
  const std::string Text = expectedToOptional(readFile(Path)).value_or("");
  SmallVector<StringRef> Parts;
  if (!StringRef(Text).contains('$') || !Directive.match(Text, &Parts))
    return false;
  IsFixed = !Parts[2].empty();
  return true;
}

fortran::Unit withFlags(fortran::Unit U, const CommandLine &Command,
                        const Options &Opts) {
  U.Folders = Command.Includes.Angled;
  U.Macros = {{"_OPENMP", "202111"},
              {"__flang__", "1"},
              {"__linux__", "1"},
              {"__x86_64__", "1"}};
  U.Icc = Command.Icc.Meaning;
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
  const std::string Directory = absolutePath(Command.Directory);
  for (StringRef Flag : Command.ForFlang)
    if (Flag.consume_front("-J"))
      U.Folders.push_back(absolutePath(Flag, Directory));
    else if (Flag.consume_front("-ffixed-line-length="))
      Flag.getAsInteger(10, U.Columns);
    else if (Flag == "-ffixed-form" || Flag == "-ffree-form")
      U.IsFixed = Flag == "-ffixed-form";
  append(U.Folders,
         {Directory, installedPath("lib/leo2omp"), LEO_FLANG_INCLUDE});
  return U;
}

/// A unit with no flags yet, if the file is Fortran.
std::optional<fortran::Unit> bareUnit(const std::string &Path) {
  const std::string Extension = sys::path::extension(Path).lower();
  fortran::Unit U{.File = Path};
  U.IsFixed =
      is_contained({".f", ".for", ".ftn", ".fpp", ".f77", ".fh"}, Extension);
  U.IsInclude = is_contained({".fh", ".fi", ".inc", ".h"}, Extension);
  if ((kindOfFile(Path) != FileKind::Fortran &&
       !isFortranInclude(Path, U.IsFixed)) ||
      isWideFile(Path))
    return std::nullopt;
  return U;
}

} // namespace

Error translateFortran(const Project &P, const Words &Flags,
                       const Database &Commands, const Options &Opts,
                       Translation &Result) {
  fortran::Job J{.Opts = Opts};
  std::vector<fortran::Unit> Bare;
  for (const Project::Entry &File : P.sources()) {
    J.Files.push_back(File.Path);
    if (std::optional<fortran::Unit> U = bareUnit(File.Path))
      Bare.push_back(std::move(*U));
  }
  if (Bare.empty())
    return Error::success();
  Expected<CommandLine> Usual = parseFortranCommandLine(Flags, ".");
  if (!Usual)
    return Usual.takeError();
  for (const fortran::Unit &U : Bare) {
    const auto Known = Commands.find(realPath(U.File));
    for (const CommandLine &Command :
         Known == Commands.end() ? ArrayRef(*Usual) : ArrayRef(Known->second))
      J.Units.push_back(withFlags(U, Command, Opts));
  }

  ScratchFolder Scratch;
  Expected<std::string> Folder = Scratch.newPath("");
  if (!Folder)
    return Folder.takeError();

  J.Scratch = *Folder;
  J.SystemFolder = realPath(LEO_FLANG_INCLUDE) + "/";
  J.FlangLibrary = installedPath("lib/libleoFlang.so");
  Translation Done = fortran::translate(J);
  append_range(Result.Files, Done.Files);
  append_range(Result.Diagnostics, Done.Diagnostics);
  return Error::success();
}

} // namespace leo
