#include "Arguments.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <getopt.h>

using namespace llvm;

namespace leo {

const char Usage[] =
    R"(Usage: leo2omp FILE [OPTION]... [-- FLAGS]
  or:  leo2omp PATH... -o OUT | -i | --diff | --check [OPTION]... [-- FLAGS]
  or:  leo2omp --cflags | --fflags | --libs [OPTION]...
  or:  leo2omp verify [FOLDER] --build=COMMAND --run=COMMAND [OPTION]...
Rewrite Intel's offload pragmas for Xeon Phi (LEO) as OpenMP 5.

A PATH is a C or C++ file, or a folder. FLAGS are the compiler's, icc's or
Clang's; without them leo2omp finds the include folders by itself.

Output (by default, FILE's translation is printed):
  -o, --output=OUT       write a translated copy; a folder is copied whole
  -i, --in-place         edit the files in place
      --diff             print a patch
      --check            write nothing; print diagnostics and a summary
      --report=FILE      also write a report: FILE.html, .json or .sarif

Input:
  -p, --database=BUILD   take each file's flags from compile_commands.json
      --extra-arg=FLAG   add FLAG to FLAGS
  -j, --jobs=N           parse N files at a time (default: one on each core)

Translation:
      --offload-arch=ARCH  shape regions for a GPU, such as sm_90
      --portable-arms    take the #else of a __MIC__ arm that cannot be built
      --standalone       use pure OpenMP, with no libleo
      --strip            remove offloading and keep the host program

Queries:
      --cflags           print the flags that compile the output with Clang
      --fflags           print the flags that compile Fortran output with Flang
      --libs             print the flags that link it
      --links            print a folder with icc, icpc and xiar, for PATH
  -h, --help             print this text
      --version          print the version

Exit status:
  0  everything was translated, perhaps with warnings
  1  something needs a person
  2  bad usage, or a file could not be read or written

Examples:
  leo2omp project -o ported --report=report.html
  leo2omp kernel.c -- -DUSE_MIC -Iinclude
  make CC=leo-cc CXX=leo-c++
)";

namespace {

using Action = Arguments::Action;

enum Code {
  Path = 1,
  Diff = 256,
  Check,
  Report,
  ExtraArg,
  OffloadArch,
  PortableArms,
  Standalone,
  Strip,
  NoFold,
  Overlay,
  CompileFlags,
  FortranFlags,
  LinkFlags,
  Links,
  Version,
};

constexpr option LongOptions[] = {
    {"output", required_argument, nullptr, 'o'},
    {"in-place", no_argument, nullptr, 'i'},
    {"diff", no_argument, nullptr, Diff},
    {"check", no_argument, nullptr, Check},
    {"report", required_argument, nullptr, Report},
    {"database", required_argument, nullptr, 'p'},
    {"extra-arg", required_argument, nullptr, ExtraArg},
    {"jobs", required_argument, nullptr, 'j'},
    {"offload-arch", required_argument, nullptr, OffloadArch},
    {"portable-arms", no_argument, nullptr, PortableArms},
    {"standalone", no_argument, nullptr, Standalone},
    {"strip", no_argument, nullptr, Strip},
    {"no-fold", no_argument, nullptr, NoFold},
    {"overlay", required_argument, nullptr, Overlay},
    {"cflags", no_argument, nullptr, CompileFlags},
    {"fflags", no_argument, nullptr, FortranFlags},
    {"libs", no_argument, nullptr, LinkFlags},
    {"links", no_argument, nullptr, Links},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, Version},
    {},
};

Error misuse(const Twine &Message) {
  return createStringError(Message + "; see leo2omp --help");
}

Error choose(Arguments &Args, Action Does) {
  if (Args.Does != Action::Print && Args.Does != Does)
    return misuse("give only one of -o, -i, --diff, --check and the queries");
  Args.Does = Does;
  return Error::success();
}

Error take(Arguments &Args, int Option, StringRef Value, StringRef Word) {
  switch (Option) {
  case Path:
    Args.Paths.push_back(Value.str());
    break;
  case 'o':
  case Overlay:
    if (Value.empty())
      return misuse("-o needs a path");
    if (Value == "-")
      break;
    Args.Output = Value;
    return choose(Args, Option == 'o' ? Action::Copy : Action::Overlay);
  case 'i':
    return choose(Args, Action::InPlace);
  case Diff:
    return choose(Args, Action::Diff);
  case Check:
    return choose(Args, Action::Check);
  case Report:
    if (!is_contained({".html", ".json", ".sarif"},
                      sys::path::extension(Value)))
      return misuse("a report's name must end in .html, .json or .sarif");
    Args.Reports.push_back(Value.str());
    break;
  case 'p':
    Args.Database = Value;
    break;
  case ExtraArg:
    Args.Flags.push_back(Value.str());
    break;
  case 'j':
    if (Value.getAsInteger(10, Args.Jobs) || Args.Jobs == 0)
      return misuse("-j takes a positive number, not '" + Value + "'");
    break;
  case OffloadArch:
    Args.Opts.OffloadArch = Value;
    break;
  case PortableArms:
    Args.Opts.PortableArms = true;
    break;
  case Standalone:
    Args.Opts.Standalone = true;
    break;
  case Strip:
    Args.Opts.Strip = true;
    break;
  case NoFold:
    Args.Opts.Fold = false;
    break;
  case FortranFlags:
    Args.WantsFortranFlags = true;
    return choose(Args, Action::Flags);
  case CompileFlags:
  case LinkFlags:
    (Option == LinkFlags ? Args.WantsLinkFlags : Args.WantsCompileFlags) = true;
    return choose(Args, Action::Flags);
  case Links:
    return choose(Args, Action::Links);
  case ':':
    return misuse("'" + Word + "' needs a value");
  default:
    return misuse("unknown option '" + Word + "' (compiler flags go after --)");
  }
  return Error::success();
}

} // namespace

Expected<Arguments> parseArguments(int Argc, char **Argv) {
  Arguments Args;
  opterr = 0;
  for (;;) {
    StringRef Word = optind < Argc ? Argv[optind] : "";
    // These would be read as -o and -i with more letters attached.
    for (StringRef Flag : {"-openmp", "-offload", "-opt-", "-ipo", "-include"})
      if (Word.starts_with(Flag))
        return take(Args, '?', "", Word);
    int Option = getopt_long(Argc, Argv, "-:o:ip:j:h", LongOptions, nullptr);
    if (Option == -1)
      break;
    if (Option == 'h' || Option == Version)
      return Arguments{.Does = Option == 'h' ? Action::Help : Action::Version};
    if (Error E = take(Args, Option, optarg ? optarg : "", Word))
      return E;
  }
  Args.Flags.insert(Args.Flags.end(), Argv + optind, Argv + Argc);

  bool IsQuery = Args.Does == Action::Flags || Args.Does == Action::Links;
  if (IsQuery && !Args.Paths.empty())
    return misuse("--cflags, --libs and --links take no path");
  if (!IsQuery && Args.Paths.empty() && Args.Database.empty())
    return misuse("no input");
  if (Args.Opts.Strip && !Args.Opts.OffloadArch.empty())
    return misuse("--strip leaves nothing for --offload-arch");
  return Args;
}

} // namespace leo
