// Does what one icc command would: translates the sources that need it into a
// scratch folder, and has Clang compile and link them under their own names.

#ifndef LEO_DRIVER_COMPILATION_H
#define LEO_DRIVER_COMPILATION_H

#include "Driver/Process.h"

namespace leo {

/// Compiler is the name it was run by. Returns the exit status of the first
/// step that fails; the steps print their own diagnostics. Stdout is the stream
/// over the descriptor that they inherit.
llvm::Expected<int> runCompilation(Words Args, llvm::StringRef Compiler,
                                   llvm::raw_ostream &Stdout);

} // namespace leo

#endif
