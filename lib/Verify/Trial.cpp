#include "Verify/Trial.h"
#include "Driver/FileKind.h"
#include "Driver/Toolchain.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <filesystem>

using namespace llvm;
namespace fs = std::filesystem;

namespace leo {
namespace {

/// Names a file that each wrapper of the trial creates.
constexpr StringLiteral TrialVariable = "LEO_TRIAL";
constexpr StringLiteral StrippedName = "stripped";

/// An earlier build must not pass for this one, so sources count as new. A
/// CMake cache would lead the build back into the original.
void copyEntry(const fs::directory_entry &From, const fs::path &To,
               std::error_code &Failure) {
  const fs::file_status Status = From.symlink_status(Failure);
  if (fs::is_symlink(Status))
    fs::copy_symlink(From, To, Failure);
  else if (fs::is_directory(Status))
    fs::create_directory(To, Failure);
  else if (fs::is_regular_file(Status) && To.filename() != "CMakeCache.txt" &&
           fs::copy_file(From, To, Failure) &&
           kindOfFile(To.native()) == FileKind::Other)
    fs::last_write_time(To, From.last_write_time(Failure), Failure);
}

Error copyProject(const fs::path &From, const fs::path &To) {
  std::error_code Failure;
  fs::create_directory(To, Failure);
  const std::string Scratch = realPath(To.parent_path().parent_path().native());
  for (fs::recursive_directory_iterator Entry(From, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    if (Entry->path() == Scratch || Entry->path().filename() == ".git") {
      Entry.disable_recursion_pending();
      continue;
    }
    copyEntry(*Entry, To / Entry->path().lexically_relative(From), Failure);
    if (Failure)
      return createFileError(Entry->path().native(), Failure);
  }
  return Failure ? createFileError(From.native(), Failure) : Error::success();
}

struct Finished {
  int Status;
  std::string Output;
};

/// The outer shell turns a death by signal into a status.
Expected<Finished> runShell(const std::string &Command, bool WithErrors,
                            const std::string &Folder, const Words &Variables) {
  Words Call = {"/usr/bin/env", "-C", Folder};
  append(Call, Variables);
  append(Call, {"/bin/sh", "-c",
                WithErrors ? R"(sh -c "$0" 2>&1 </dev/null; exit $?)"
                           : R"(sh -c "$0" </dev/null; exit $?)",
                Command});
  const std::string Log = Folder + (WithErrors ? ".log" : ".out");
  Expected<int> Status = run(Call, Log);
  if (!Status)
    return Status.takeError();
  Expected<std::string> Output = readFile(Log);
  if (!Output)
    return Output.takeError();
  return Finished{*Status, std::move(*Output)};
}

} // namespace

Expected<Outcome> buildAndRun(const Recipe &R, bool Offloaded,
                              ScratchFolder &Scratch) {
  const std::string Name = Offloaded ? "offloaded" : StrippedName.str();
  Expected<std::string> Folder = Scratch.newPath(Name);
  if (!Folder)
    return Folder.takeError();
  if (Error E = copyProject(realPath(absolutePath(R.Project)), *Folder))
    return E;
  std::error_code Ignored;
  for (const std::string &Result : R.Results)
    fs::remove(*Folder + "/" + Result, Ignored);

  const std::string Mark = *Folder + ".compiled";
  Words Variables = {"PATH=" + installedPath("libexec/leo2omp") + ":" +
                         installedPath("bin") + ":" +
                         sys::Process::GetEnv("PATH").value_or(""),
                     "CC=leo-cc",
                     "CXX=leo-c++",
                     "FC=leo-fc",
                     "CCACHE_DISABLE=1",
                     (TrialVariable + "=" + Mark).str()};
  Expected<Finished> Built = runShell(R.Build, true, *Folder, Variables);
  if (!Built)
    return Built.takeError();
  if (Built->Status)
    return createStringError("the " + Name + " build failed:\n" +
                             StringRef(Built->Output).rtrim());
  if (!fs::exists(Mark, Ignored))
    return createStringError(
        "the build ran none of leo-cc and its kin, such as "
        "icc; try --build='make CC=leo-cc CXX=leo-c++'");

  if (Offloaded && !sys::Process::GetEnv("LEO_CHECK"))
    Variables.push_back("LEO_CHECK=1");
  Expected<Finished> Ran = runShell(R.Run, false, *Folder, Variables);
  if (!Ran)
    return Ran.takeError();
  Outcome Result{std::move(Built->Output), Ran->Status, std::move(Ran->Output)};
  for (const std::string &File : R.Results)
    Result.Results.push_back(
        expectedToOptional(readFile(*Folder + "/" + File)));
  return Result;
}

Error joinTrial(Words &Args) {
  const std::optional<std::string> Mark = sys::Process::GetEnv(TrialVariable);
  if (!Mark)
    return Error::success();
  if (sys::path::stem(*Mark) == StrippedName)
    Args.push_back("-qno-offload");
  return replaceFile(*Mark, "");
}

} // namespace leo
