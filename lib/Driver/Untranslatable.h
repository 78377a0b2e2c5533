// Files that hold offload directives which the translator does not read: text
// in UTF-16, and templates of sources. They must not pass for translated.

#ifndef LEO_DRIVER_UNTRANSLATABLE_H
#define LEO_DRIVER_UNTRANSLATABLE_H

#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

bool isWideFile(llvm::StringRef Path);

/// Adds a diagnostic for each such file that Result does not cover. It fails if
/// a source cannot be read at all.
llvm::Error reportUntranslatable(const Project &P, Translation &Result);

} // namespace leo

#endif
