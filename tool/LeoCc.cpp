// leo-cc, and by its links leo-c++, icc and icpc: a compiler driver that
// translates in passing.

#include "Console.h"
#include "Driver/CommandLine.h"
#include "Driver/Compilation.h"
#include "llvm/Support/Path.h"

using namespace leo;
using namespace llvm;

int main(int Argc, char **Argv) {
  Words Args(Argv + 1, Argv + Argc);
  // As a build tool's launcher, it is handed the compiler that it replaces.
  if (Args.size() >= 2 && Args[0] == "--instead-of")
    Args.erase(Args.begin(), Args.begin() + 2);
  return runTool(sys::path::filename(Argv[0]), /*OnFailure=*/1, [&] {
    return runCompilation(Args, isCxxCompiler(Argv[0]), outs());
  });
}
