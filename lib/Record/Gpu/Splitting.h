// What makes a region worth dividing for a GPU, besides gemm: its parallel
// loops, and its calls of functions that hold some.

#ifndef LEO_RECORD_GPU_SPLITTING_H
#define LEO_RECORD_GPU_SPLITTING_H

#include "Record/Recording.h"

namespace clang {
class CallExpr;
class Expr;
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace leo::gpu {

/// Whether S is a parallel loop, which becomes a kernel.
bool isKernel(const clang::Stmt &S);

/// The definition that a call is to, if it leads to a kernel and a copy of its
/// text, placed after it in File, would mean the same.
const clang::FunctionDecl *calleeWithKernels(const Recording &R,
                                             const SourceFile &File,
                                             const clang::CallExpr &Call);

/// Whether S holds such a loop or call, or a `parallel` that can be dissolved,
/// outside any other OpenMP construct.
bool holdsKernel(const Recording &R, const SourceFile &File,
                 const clang::Stmt &S);

/// The tokens of `T name = value;`, if V is a local number that is so declared.
std::optional<Lifting::Fetch> splittableDeclaration(const Recording &R,
                                                    const clang::VarDecl &V);

/// What S changes, if it is an assignment, a ++ or a --.
const clang::Expr *assignedBy(const clang::Stmt &S);

/// Whether S computes an address. A kernel finds its buffers by their host
/// addresses, so one that may have left its buffer must not be made there.
bool movesPointer(const clang::Stmt &S);

} // namespace leo::gpu

#endif
