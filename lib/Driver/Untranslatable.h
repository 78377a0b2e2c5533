// Files that hold offload directives which the translator cannot read: text in
// UTF-16. They must not pass for translated.

#ifndef LEO_DRIVER_UNTRANSLATABLE_H
#define LEO_DRIVER_UNTRANSLATABLE_H

#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

bool isWideFile(llvm::StringRef Path);

/// Adds an error for each such file. It fails if a source cannot
/// be read at all.
llvm::Error refuseUntranslatable(const Project &P, Translation &Result);

} // namespace leo

#endif
