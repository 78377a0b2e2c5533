// The constructs that Clang 22 cannot compile or link for a GPU.

#ifndef LEO_RECORD_GPU_LIMITS_H
#define LEO_RECORD_GPU_LIMITS_H

#include "Record/Gpu/Code.h"

namespace clang {
class ASTContext;
class Stmt;
} // namespace clang

namespace leo::gpu {

/// Of S itself, without its children. The Kinds are zero if it has none.
Trait limitOf(const clang::Stmt &S, const clang::ASTContext &Context);

} // namespace leo::gpu

#endif
