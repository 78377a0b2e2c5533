// Joins the versions of a directive that differs by configuration.

#ifndef LEO_EMIT_VARIANTS_H
#define LEO_EMIT_VARIANTS_H

#include "Emit/Lowering.h"

namespace leo {

/// Versions has an entry for each view. Gives the one version if all agree,
/// else an #if chain, or nothing if no conditional tells the views apart.
std::optional<Lowering>
chooseByConfiguration(llvm::ArrayRef<View> Views,
                      llvm::ArrayRef<Lowering> Versions);

} // namespace leo

#endif
