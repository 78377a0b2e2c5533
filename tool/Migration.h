// One run of the translator over what the user named, from reading to summary.

#ifndef LEO_TOOL_MIGRATION_H
#define LEO_TOOL_MIGRATION_H

#include "Arguments.h"

namespace leo {

/// Returns 0, or 1 if something needs a person.
llvm::Expected<int> migrate(const Arguments &Args);

/// The same for the one source that leo-cc is about to compile.
llvm::Expected<int> translateForBuild(const Arguments &Args);

} // namespace leo

#endif
