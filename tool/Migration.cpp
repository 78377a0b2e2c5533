#include "Migration.h"
#include "BuildAdvice.h"
#include "Console.h"
#include "Driver/Config.h"
#include "Driver/Files.h"
#include "Driver/FortranUnits.h"
#include "Driver/Output.h"
#include "Driver/Units.h"
#include "Driver/Untranslatable.h"
#include "Report/Report.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace leo {
namespace {

using Action = Arguments::Action;

Options optionsFor(const Arguments &Args, const CommandLine &Flags) {
  Options Opts = Args.Opts;
  Opts.PortableArms |= Flags.PortableArms;
  if (Opts.OffloadArch.empty())
    Opts.OffloadArch = Flags.OffloadArch;
  return Opts;
}

Expected<Translation> translateAll(const Project &P, const Request &R,
                                   const Words &Flags,
                                   const Database &Commands) {
  Translation Result = R.Units.empty() ? Translation() : translate(R);
  if (Error E = translateFortran(P, Flags, Commands, R.Opts, Result))
    return E;
  if (Error E = reportUntranslatable(P, Result))
    return E;
  return Result;
}

/// Gives every path the form to show, and prints the diagnostics.
void present(Translation &Result) {
  for (TranslatedFile &File : Result.Files)
    File.Path = displayPath(File.Path);
  for (Diagnostic &D : Result.Diagnostics) {
    D.File = displayPath(D.File);
    printDiagnostic(D, errs());
  }
}

class Migration {
public:
  explicit Migration(const Arguments &Args) : Args(Args) {}

  Expected<int> run() {
    Expected<CommandLine> Flags = parseCommandLine(Args.Flags, ".");
    if (!Flags)
      return Flags.takeError();
    if (Error E = load())
      return E;
    if (Error E = checkOutput())
      return E;

    Request R{.Opts = optionsFor(Args, *Flags), .Progress = showProgress};
    R.Opts.WholeProject = P.Folders.size() == Args.Paths.size();
    R.Jobs =
        Args.Jobs ? Args.Jobs : hardware_concurrency().compute_thread_count();
    R.Units = findUnits(P, *Flags, Commands, R.Opts);
    if (Error E = translateAll(P, R, Args.Flags, Commands).moveInto(Result))
      return E;
    holdBackStrangers();

    Error Delivery = deliver();
    present(Result);
    if (Delivery)
      return Delivery;
    for (const std::string &Path : Args.Reports)
      if (Error E = report(Path))
        return E;

    Summary S = summarise(Result);
    if (Args.Does != Action::Print)
      printSummary(S, errs());
    if (S.ChangedFiles &&
        (Args.Does == Action::Copy || Args.Does == Action::InPlace)) {
      R.Opts.Strip |= Flags->Icc.Meaning.NoOffload;
      StringRef Built = Args.Does == Action::Copy ? Args.Output : P.Root;
      errs() << "leo2omp: build with: "
             << buildCommand(P, displayPath(realPath(Built)), R) << '\n';
    }
    return S.needsPerson();
  }

private:
  Error load() {
    Words Paths = Args.Paths;
    if (!Args.Database.empty()) {
      if (Error E = loadDatabase(Args.Database, Args.Flags).moveInto(Commands))
        return E;
      if (Paths.empty() && Commands.empty())
        return createStringError("the database holds no command");
      if (Paths.empty())
        Paths = {sourceFolderOf(Commands)};
    }
    std::string Skip = Args.Output.empty() ? "" : realPath(Args.Output);
    return loadProject(Paths, Skip).moveInto(P);
  }

  bool isOneFile() const { return P.Folders.empty() && P.Entries.size() == 1; }

  /// Whether the whole output is the text of one file.
  bool writesOneFile() const {
    StringRef Out = Args.Output;
    return Args.Does == Action::Print ||
           (Args.Does == Action::Copy && isOneFile() && !Out.ends_with("/") &&
            !sys::fs::is_directory(Out) &&
            (sys::fs::exists(Out) || sys::path::has_extension(Out)));
  }

  Error checkOutput() const {
    if (Args.Does == Action::Print && !isOneFile())
      return createStringError("only one file can be printed; give -o OUT, -i, "
                               "--diff or --check");
    if (Args.Does != Action::Copy)
      return Error::success();
    if (!writesOneFile())
      return checkCopyFolder(P, realPath(Args.Output));
    return checkNotInput(P.Entries[0].Path);
  }

  Error checkNotInput(StringRef Input) const {
    if (!sys::fs::equivalent(Input, Args.Output))
      return Error::success();
    return createStringError("the output would overwrite its input '" +
                             Args.Output + "'; use -i to edit in place");
  }

  /// Takes back the changes to included files that have nowhere to go.
  void holdBackStrangers() {
    StringSet<> Listed;
    for (const Project::Entry &E : P.Entries)
      if (E.Named || E.Is == Project::Entry::Link)
        Listed.insert(realPath(E.Path));
    // The headers of a named file are those beside it, or below here.
    Words Homes = P.Folders;
    for (const Project::Entry &E : P.Entries)
      if (E.Named && !writesOneFile()) {
        Homes.push_back(sys::path::parent_path(E.Path).str());
        if (Args.Does != Action::Copy && realPath(".") != "/")
          Homes.push_back(realPath("."));
      }

    for (TranslatedFile &File : Result.Files) {
      if (File.Text == File.Original || Listed.contains(File.Path) ||
          any_of(Homes, [&](StringRef H) { return isWithin(File.Path, H); }))
        continue;
      File.Text = File.Original;
      bool Single = writesOneFile();
      Result.Diagnostics.push_back(
          place({Single ? Diag::HeaderNotWritten : Diag::HeaderOutsideInput},
                File.Path));
      for (Site &S : File.Sites)
        S.Outcome = std::max(S.Outcome, Single ? Site::Warned : Site::Failed);
    }
  }

  Expected<std::string> textOfOnlyFile() const {
    std::string Path = realPath(P.Entries[0].Path);
    for (const TranslatedFile &File : Result.Files)
      if (File.Path == Path)
        return File.Text;
    return readFile(Path);
  }

  Error deliver() const {
    if (Args.Does == Action::InPlace)
      return writeInPlace(Result.Files);
    if (Args.Does == Action::Check)
      return Error::success();
    if (Args.Does == Action::Copy && !writesOneFile())
      return writeCopy(P, Result.Files, realPath(Args.Output));

    std::string Here = realPath(".");
    Expected<std::string> Text =
        Args.Does == Action::Diff
            ? makePatch(Result.Files, isWithin(P.Root, Here) ? Here : P.Root)
            : textOfOnlyFile();
    if (!Text)
      return Text.takeError();
    if (Args.Does != Action::Copy) {
      outs() << *Text;
      return Error::success();
    }
    for (const TranslatedFile &File : Result.Files)
      if (Error E = checkNotInput(File.Path))
        return E;
    return writeNamedFile(Args.Output, *Text, /*Like=*/P.Entries[0].Path);
  }

  Error report(StringRef Path) const {
    std::string Text;
    raw_string_ostream Out(Text);
    if (Path.ends_with(".json"))
      writeJson(Result, LEO_VERSION, Out);
    else if (Path.ends_with(".sarif"))
      writeSarif(Result, LEO_VERSION, realPath("."), Out);
    else
      writeHtml(Result,
                sys::path::filename(isOneFile() ? P.Entries[0].Path : P.Root),
                Out);
    return writeNamedFile(Path, Text);
  }

  const Arguments &Args;
  Database Commands;
  Project P;
  Translation Result;
};

} // namespace

Expected<int> migrate(const Arguments &Args) { return Migration(Args).run(); }

Expected<int> translateForBuild(const Arguments &Args) {
  Expected<CommandLine> Flags = parseCommandLine(Args.Flags, ".");
  if (!Flags)
    return Flags.takeError();
  Expected<Project> P = loadProject(Args.Paths);
  if (!P)
    return P.takeError();

  Request R{.Opts = optionsFor(Args, *Flags)};
  R.Opts.ForBuild = true;
  for (const std::string &Path : Args.Paths)
    if (kindOfFile(Path) != FileKind::Fortran && !isWideFile(Path))
      R.Units.push_back(
          makeUnit(absolutePath(Path), Flags->Language, *Flags, R.Opts));
  Expected<Translation> Result = translateAll(*P, R, Args.Flags, {});
  if (!Result)
    return Result.takeError();
  // Flang has no overlays, and is given the translation itself.
  if (kindOfFile(Args.Paths[0]) != FileKind::Fortran) {
    if (Error E = writeOverlay(Result->Files, Args.Output))
      return E;
  } else if (!Result->Files.empty()) {
    if (Error E = replaceFile(Args.Output, Result->Files[0].Text))
      return E;
  }

  // A compiler is quiet unless something is wrong, and under -w quieter still.
  bool Quiet =
      is_contained(Flags->select(CommandLine::Argument::Role::General), "-w");
  erase_if(Result->Diagnostics, [&](const Diagnostic &D) {
    return severityOf(D.Id) < (Quiet ? Severity::Error : Severity::Warning);
  });
  present(*Result);
  return summarise(*Result).needsPerson();
}

} // namespace leo
