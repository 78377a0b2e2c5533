#include "Verification.h"
#include "Verify/Compare.h"
#include "Verify/Trial.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <getopt.h>
#include <set>

using namespace llvm;

namespace leo {
namespace {

constexpr char Usage[] =
    R"(Usage: leo2omp verify [FOLDER] --build=COMMAND --run=COMMAND [OPTION]...
Build two copies of FOLDER, one offloaded and one stripped to its host program,
run both, and show where their output differs. FOLDER is left as it is.

      --build=COMMAND    builds a copy, through leo-cc, icc or their kin
      --run=COMMAND      runs the program there, with no standard input
      --compare=FILE     also compare this file, which the program writes
      --ignore=REGEX     leave out the lines that match, such as timings
      --tolerance=R      the relative difference allowed (default: 1e-6)
      --absolute=A       the absolute difference allowed (default: 0)
  -h, --help             print this text

Exit status: 0 if they agree, 1 if they differ, 2 if nothing could be compared.

Example:
  leo2omp verify --build='make CC=leo-cc' --run='./heat 100' --ignore=seconds
)";

constexpr size_t MaxShown = 20, MaxWidth = 200;

constexpr option LongOptions[] = {
    {"build", required_argument, nullptr, 'b'},
    {"run", required_argument, nullptr, 'r'},
    {"compare", required_argument, nullptr, 'c'},
    {"ignore", required_argument, nullptr, 'i'},
    {"tolerance", required_argument, nullptr, 't'},
    {"absolute", required_argument, nullptr, 'a'},
    {"help", no_argument, nullptr, 'h'},
    {},
};

Error misuse(const Twine &Message) {
  return createStringError(Message + "; see leo2omp verify --help");
}

Error take(int Option, StringRef Value, Recipe &R, Leniency &Allowed) {
  std::string Why;
  switch (Option) {
  case 'b':
  case 'r':
    (Option == 'b' ? R.Build : R.Run) = Value;
    break;
  case 'c':
    if (sys::path::is_absolute(Value) || is_contained(split(Value, '/'), ".."))
      return misuse("--compare takes a path within the folder");
    R.Results.push_back(Value.str());
    break;
  case 'i':
    if (!Allowed.Ignored.emplace_back(Value).isValid(Why))
      return misuse("--ignore='" + Value + "': " + Why);
    break;
  case 't':
  case 'a':
    double &Bound = Option == 't' ? Allowed.Relative : Allowed.Absolute;
    if (Value.getAsDouble(Bound) || !(Bound >= 0))
      return misuse("'" + Value + "' is not a tolerance");
  }
  return Error::success();
}

void showLine(StringRef Side, const std::optional<OutputLine> &Line) {
  outs() << "  " << Side;
  if (!Line) {
    outs() << "(no such line)\n";
    return;
  }
  outs() << Line->Number << ": ";
  for (char C : Line->Text.take_front(MaxWidth))
    outs() << (isASCII(C) && !isPrint(C) ? ' ' : C);
  outs() << (Line->Text.size() > MaxWidth ? "...\n" : "\n");
}

struct Tally {
  size_t Agreeing = 0, Differing = 0;

  void compare(StringRef Name, StringRef Offloaded, StringRef Stripped,
               const Leniency &Allowed) {
    const Comparison C = compareOutputs(Offloaded, Stripped, Allowed);
    Agreeing += C.Agreeing;
    Differing += C.Differences.size();
    for (const Difference &D : ArrayRef(C.Differences).take_front(MaxShown)) {
      outs() << Name << " differs\n";
      showLine("offloaded ", D.First);
      showLine("stripped  ", D.Second);
    }
    if (C.Differences.size() > MaxShown)
      outs() << Name << " differs in " << C.Differences.size() - MaxShown
             << " more lines\n";
  }
};

void showStripWarnings(StringRef BuildLog) {
  std::set<StringRef> Shown;
  for (StringRef Line : split(BuildLog, '\n'))
    if (Line.contains("[strip-changes-meaning]") && Shown.insert(Line).second)
      outs() << Line << '\n';
  if (!Shown.empty())
    outs() << "Stripping changes this program's meaning, so a difference need "
              "not be a fault.\n";
}

Expected<int> judge(const Recipe &R, const Leniency &Allowed,
                    const Outcome &Offloaded, const Outcome &Stripped) {
  showStripWarnings(Stripped.BuildLog);
  Tally T;
  T.compare("standard output", Offloaded.Output, Stripped.Output, Allowed);
  for (const auto &[Name, A, B] :
       zip(R.Results, Offloaded.Results, Stripped.Results)) {
    if (!A && !B)
      return createStringError("neither run wrote " + Name);
    if (A && B) {
      T.compare(Name, *A, *B, Allowed);
    } else {
      ++T.Differing;
      outs() << Name << " was written only by the "
             << (A ? "offloaded" : "stripped") << " run\n";
    }
  }
  if (Offloaded.Status != Stripped.Status) {
    ++T.Differing;
    outs() << "exit status differs: " << Offloaded.Status << " offloaded, "
           << Stripped.Status << " stripped\n";
  }
  if (!T.Differing && Offloaded.Status)
    return createStringError("both runs failed, with status " +
                             Twine(Offloaded.Status));
  if (!T.Differing && !T.Agreeing)
    return createStringError("there is no output to compare; name the "
                             "program's files with --compare");
  outs() << "lines that agree: " << T.Agreeing
         << "; differences: " << T.Differing << '\n';
  return T.Differing ? 1 : 0;
}

} // namespace

Expected<int> verify(int Argc, char **Argv) {
  Recipe R;
  Leniency Allowed;
  opterr = 0;
  for (int Option;
       (Option = getopt_long(Argc, Argv, "h", LongOptions, nullptr)) != -1;) {
    if (Option == 'h') {
      outs() << Usage;
      return 0;
    }
    if (Option == '?')
      return misuse(Twine("'") + Argv[optind - 1] +
                    "' is unknown, or needs a value");
    if (Error E = take(Option, optarg, R, Allowed))
      return E;
  }
  if (R.Build.empty() || R.Run.empty() || Argc - optind > 1)
    return misuse("verify needs --build, --run and at most one folder");
  if (optind < Argc)
    R.Project = Argv[optind];

  ScratchFolder Scratch;
  Expected<Outcome> Offloaded = buildAndRun(R, /*Offloaded=*/true, Scratch);
  if (!Offloaded)
    return Offloaded.takeError();
  Expected<Outcome> Stripped = buildAndRun(R, /*Offloaded=*/false, Scratch);
  if (!Stripped)
    return Stripped.takeError();
  return judge(R, Allowed, *Offloaded, *Stripped);
}

} // namespace leo
