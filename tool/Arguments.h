// leo2omp's own command line.

#ifndef LEO_TOOL_ARGUMENTS_H
#define LEO_TOOL_ARGUMENTS_H

#include "Driver/Process.h"
#include "Source/Options.h"

namespace leo {

struct Arguments {
  enum class Action {
    Print,
    Copy,
    InPlace,
    Diff,
    Check,
    Overlay, ///< For leo-cc: the files for Clang's -ivfsoverlay.
    Flags,
    Links,
    Help,
    Version,
  };
  Action Does = Action::Print;
  Words Paths;
  std::string Output; ///< Of Copy and Overlay.
  Words Flags;        ///< What follows "--".
  std::string Database;
  Words Reports;
  unsigned Jobs = 0; ///< 0 for one on each core.
  bool WantsCompileFlags = false, WantsFortranFlags = false,
       WantsLinkFlags = false;
  Options Opts;
};

extern const char Usage[];

llvm::Expected<Arguments> parseArguments(int Argc, char **Argv);

} // namespace leo

#endif
