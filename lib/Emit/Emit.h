// From the facts of all builds to the edits of all files.

#ifndef LEO_EMIT_EMIT_H
#define LEO_EMIT_EMIT_H

#include "Analysis/Merge.h"
#include "Emit/Rewrite.h"

namespace leo {

/// offload, offload_transfer and offload_wait. Consumes the builds' sightings.
void rewriteDirectives(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                       Rewrites &Out);

/// The target attribute and offload_attribute.
void rewriteMarks(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                  Rewrites &Out);

/// Removes offloading from a file, in every arm.
void strip(const SourceFile &File, Rewrite &Out);

/// Removes the macros that hold LEO's syntax and that nothing uses any more.
void removeUnusedMacros(llvm::ArrayRef<const SourceFile *> Files,
                        Rewrites &Out);

} // namespace leo

#endif
