// leo2omp: translates files and projects, and says how to build the result.

#include "Console.h"
#include "Driver/CommandLine.h"
#include "Driver/Config.h"
#include "Driver/FortranFlags.h"
#include "Migration.h"
#include "Verification.h"

using namespace leo;
using namespace llvm;

static Expected<int> printFlags(const Arguments &Args) {
  Expected<CommandLine> Command = parseCommandLine(Args.Flags, ".");
  if (!Command)
    return Command.takeError();
  BuildTarget Target = Command->target();
  Target.Offload &= !Args.Opts.Strip;
  Target.Runtime = !Args.Opts.Standalone;
  if (!Args.Opts.OffloadArch.empty())
    Target.Arch = Args.Opts.OffloadArch;

  Words Flags;
  if (Args.WantsCompileFlags) {
    append(Flags, hostFlags(Target));
    append(Flags, deviceFlags(Target));
  }
  if (Args.WantsFortranFlags)
    append(Flags, fortranFlags(Target));
  if (Args.WantsLinkFlags) {
    if (Error E = checkDeviceRuntime(Target))
      return E;
    append(Flags, linkFlags(Target));
  }
  // Flang warns of a target that is named twice.
  if (const auto First = find(Flags, LEO_CPU_DEVICE_FLAG); First != Flags.end())
    Flags.erase(std::remove(First + 1, Flags.end(), *First), Flags.end());
  outs() << shellLine(Flags) << '\n';
  return 0;
}

static Expected<int> dispatch(const Arguments &Args) {
  switch (Args.Does) {
  case Arguments::Action::Help:
    outs() << Usage;
    return 0;
  case Arguments::Action::Version:
    outs() << "leo2omp " LEO_VERSION "\n";
    return 0;
  case Arguments::Action::Links:
    outs() << installedPath("libexec/leo2omp") << '\n';
    return 0;
  case Arguments::Action::Flags:
    return printFlags(Args);
  case Arguments::Action::Overlay:
    return translateForBuild(Args);
  default:
    return migrate(Args);
  }
}

int main(int Argc, char **Argv) {
  return runTool("leo2omp", /*OnFailure=*/2, [&]() -> Expected<int> {
    if (Argc > 1 && StringRef(Argv[1]) == "verify")
      return verify(Argc - 1, Argv + 1);
    Expected<Arguments> Args = parseArguments(Argc, Argv);
    if (!Args)
      return Args.takeError();
    return dispatch(*Args);
  });
}
