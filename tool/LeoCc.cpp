// leo-cc, and by its links leo-c++, leo-fc, icc, icpc and ifort: a compiler
// driver that translates in passing.

#include "Console.h"
#include "Driver/Compilation.h"
#include "Verify/Trial.h"
#include "llvm/Support/Path.h"
#include <csignal>

using namespace leo;
using namespace llvm;

int main(int Argc, char **Argv) {
  Words Args(Argv + 1, Argv + Argc);
  // As a build tool's launcher, it is handed the compiler that it replaces.
  if (Args.size() >= 2 && Args[0] == "--instead-of")
    Args.erase(Args.begin(), Args.begin() + 2);
  // An interrupt ends the child as well, and this process once it has removed
  // its scratch folder.
  static volatile std::sig_atomic_t Interrupted = 0;
  if (std::signal(SIGINT, SIG_IGN) != SIG_IGN)
    std::signal(SIGINT, [](int) { Interrupted = 1; });
  int Status = runTool(sys::path::filename(Argv[0]), /*OnFailure=*/1,
                       [&]() -> Expected<int> {
                         if (Error E = joinTrial(Args))
                           return E;
                         return runCompilation(Args, Argv[0], outs());
                       });
  if (Interrupted) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
  return Status;
}
