#include "Driver/FortranFlags.h"
#include "Driver/Config.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace leo {
namespace {

/// A pattern for a flag, or for two words with a blank between them, and
/// Flang's flags for it. \1 is the first group.
constexpr std::pair<StringRef, StringRef> Table[] = {
    {"-(module|module-dir|J) (.*)", "-J\\2"},
    {"-J(.+)", "-J\\1"},
    {"-(fpp[0-9]?|cpp)", "-cpp"},
    {"-(free|FR|nofixed|ffree-form)", "-ffree-form"},
    {"-(fixed|FI|nofree|ffixed-form)", "-ffixed-form"},
    {"-(extend[-_]source |ffixed-line-length[-=])?(72|80|132)",
     "-ffixed-line-length=\\2"},
    {"-extend[-_]source", "-ffixed-line-length=132"},
    {"-(r8|autodouble|real[-_]size 64)", "-fdefault-real-8 -fdefault-double-8"},
    {"-(i8|integer[-_]size 64)", "-fdefault-integer-8"},
    {"-(i4|r4|(integer|real)[-_]size 32|double[-_]size 64)", ""},
    {"-convert[ =](big|little)_endian", "-fconvert=\\1-endian"},
    {"-(save|noauto|noautomatic)", "-fno-automatic"},
    {"-(zero|init=zero)", "-finit-global-zero"},
    {"-(u|implicitnone)", "-fimplicit-none"},
    {"-assume (nounderscore)", "-fno-underscoring"},
    {"-assume (bscc)", "-fbackslash"},
    {"-assume (no)?(buffered_[a-z]+|protect_parens|realloc_lhs|byterecl|cc_omp|"
     "contiguous_[a-z_]+|minus0|underscore)",
     ""},
    {"-(warn|check|align|stand) "
     "((no)?(all|none|array[0-9]+byte|bounds|uninit|pointers?|"
     "declarations|unused|interfaces|errors|usage|general|arg_temp_created|d?"
     "commons|"
     "records|rec[0-9]+byte|sequence|f[0-9]+),?)+",
     ""},
    {"-(heap-arrays|gen-interfaces) ([0-9]+|nosource)", ""},
    {"-(heap-arrays|no-heap-arrays|auto|automatic|auto-scalar|recursive|nofor[-"
     "_]main|nofpp|"
     "(no)?gen-interfaces|(no)?warn|nocheck|CB|fpe[0-3]|std[0-9]+|standard-"
     "semantics|"
     "ffree-line-length-.*|cxxlib)",
     ""},
    {"(-f(default-(real|integer|double)-8|convert=.*|implicit-none|backslash|"
     "no-automatic|no-underscoring))",
     "\\1"},
};

} // namespace

Words takeFortranFlags(Words &Args) {
  std::vector<Regex> Patterns;
  for (const auto &Row : Table)
    Patterns.emplace_back(("^" + Row.first + "$").str());
  Words Taken, Rest;
  for (size_t I = 0; I < Args.size(); ++I) {
    auto Take = [&](const std::string &Flag) {
      for (const auto &[Pattern, Row] : zip(Patterns, Table))
        if (Pattern.match(Flag)) {
          for (const StringRef Word : split(Row.second, ' '))
            if (!Word.empty())
              Taken.push_back(Pattern.sub(Word, Flag));
          return true;
        }
      return false;
    };
    if (I + 1 < Args.size() &&
        (Args[I].size() == 2 || !StringRef(Args[I]).starts_with("-J")) &&
        !StringRef(Args[I]).starts_with("-f") &&
        Take(Args[I] + " " + Args[I + 1]))
      ++I;
    else if (!Take(Args[I]))
      Rest.push_back(Args[I]);
  }
  Args = std::move(Rest);
  return Taken;
}

Expected<CommandLine> parseFortranCommandLine(Words Args, StringRef Directory) {
  Words Own = takeFortranFlags(Args);
  Expected<CommandLine> Command = parseCommandLine(Args, Directory);
  if (Command)
    Command->ForFlang = std::move(Own);
  return Command;
}

Words fortranFlags(const BuildTarget &Target) {
  Words Flags = {"-I" + installedPath("lib/leo2omp")};
  for (const StringRef Flag : split(LEO_OPENMP_FLAGS, ';'))
    Flags.push_back(Flag.str());
  if (Target.Offload)
    append(Flags, {LEO_OFFLOAD_MACRO, Target.Arch.empty()
                                          ? LEO_CPU_DEVICE_FLAG
                                          : "--offload-arch=" + Target.Arch});
  return Flags;
}

Words flangFlags(const CommandLine &Command) {
  using Role = CommandLine::Argument::Role;
  Words Flags;
  if (!Command.ChoosesLevel)
    Flags.push_back("-O2");
  for (const CommandLine::Argument &A : Command.Arguments) {
    // Each -march would get a device image of its own.
    const StringRef Flag = A.Spelling[0];
    if ((A.Is != Role::Meaning && A.Is != Role::General) ||
        Flag.starts_with("-W") || Flag.starts_with("-fopenmp") ||
        Flag.starts_with("-march="))
      continue;
    const SmallVector<const char *> Spelling = map_to_vector(
        A.Spelling, [](const std::string &Word) { return Word.c_str(); });
    const opt::InputArgList List(Spelling.begin(), Spelling.end());
    unsigned Index = 0;
    const auto Parsed = clang::getDriverOptTable().ParseOneArg(
        List, Index, opt::Visibility(clang::options::FlangOption));
    if (Parsed && !Parsed->getOption().matches(clang::options::OPT_UNKNOWN))
      append(Flags, A.Spelling);
  }
  return Flags;
}

} // namespace leo
