// `leo2omp verify`: its options, and how it shows what differs.

#ifndef LEO_TOOL_VERIFICATION_H
#define LEO_TOOL_VERIFICATION_H

#include "llvm/Support/Error.h"

namespace leo {

/// Argv[0] is the word "verify". Returns the exit status.
llvm::Expected<int> verify(int Argc, char **Argv);

} // namespace leo

#endif
