// Applies the edits, and places each finding and construct in the user's text.

#ifndef LEO_TRANSLATE_RESULTS_H
#define LEO_TRANSLATE_RESULTS_H

#include "Emit/Rewrite.h"
#include "Translate/Survey.h"

namespace leo {

Translation collectResults(llvm::ArrayRef<ParsedUnit> Units,
                           llvm::ArrayRef<SourceFile *> Files, Rewrites &Out,
                           const Options &Opts);

} // namespace leo

#endif
