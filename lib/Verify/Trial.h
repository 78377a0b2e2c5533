// One half of `leo2omp verify`: a copy of the project, built through the
// compiler wrappers with or without offloading, and run.

#ifndef LEO_VERIFY_TRIAL_H
#define LEO_VERIFY_TRIAL_H

#include "Driver/Files.h"
#include "Driver/Process.h"

namespace leo {

struct Recipe {
  std::string Project = ".";
  std::string Build, Run; ///< Shell commands, as the user wrote them.
  Words Results;          ///< Files that Run writes, relative to Project.
};

struct Outcome {
  std::string BuildLog;
  int Status = 0; ///< Of Run; 128 and up for a signal.
  std::string Output;
  std::vector<std::optional<std::string>> Results;
};

/// Run's standard error is this process's. A failed build is an error.
llvm::Expected<Outcome> buildAndRun(const Recipe &R, bool Offloaded,
                                    ScratchFolder &Scratch);

/// For a compiler wrapper. If it is part of a trial, this records that and
/// adds the trial's flags.
llvm::Error joinTrial(Words &Args);

} // namespace leo

#endif
