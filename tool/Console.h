// What the tools show on a terminal, and how they end.

#ifndef LEO_TOOL_CONSOLE_H
#define LEO_TOOL_CONSOLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace leo {

/// Redraws a bar if standard error is a terminal, and clears it when all is
/// done.
void showProgress(size_t Done, size_t Total);

/// Returns Body's exit status. If it fails, or standard output could not be
/// written, this prints why and returns OnFailure.
int runTool(llvm::StringRef Name, int OnFailure,
            llvm::function_ref<llvm::Expected<int>()> Body);

} // namespace leo

#endif
