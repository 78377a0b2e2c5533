// The command that builds a translated project, for the end of the summary.

#ifndef LEO_TOOL_BUILDADVICE_H
#define LEO_TOOL_BUILDADVICE_H

#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

/// Built is where the translation of P is: a folder, or its only file.
std::string buildCommand(const Project &P, llvm::StringRef Built,
                         const Request &R);

} // namespace leo

#endif
