// Spells a region whose gemm is lifted: its maps go on a data region, or it
// becomes a queued host task, and its statements are edited in place.

#ifndef LEO_EMIT_LIFTED_H
#define LEO_EMIT_LIFTED_H

#include "Emit/Steps.h"

namespace leo {

constexpr llvm::StringLiteral GemmInclude = "#include <leo_gemm.h>\n";

/// Changes the region's step, and returns the edits of its body. Condition is
/// the constant that says whether it offloads, or is empty.
std::vector<Edit> spellLifted(const Plan &P, const SourceFile &File,
                              Operands &Ops, const Destination &To,
                              const std::string &Condition, Steps &S);

/// Makes a piece a region of its own, whose directive starts with Words, where
/// the #if condition Guard holds.
void addPiece(const SourceFile &File, const Lifting::Piece &Piece,
              std::vector<std::string> Words, const std::string &Guard,
              std::vector<Edit> &Edits);

} // namespace leo

#endif
