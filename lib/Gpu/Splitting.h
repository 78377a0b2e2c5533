// What makes a region worth dividing for a GPU, besides gemm: its parallel
// loops, and its calls of functions that hold some.

#ifndef LEO_GPU_SPLITTING_H
#define LEO_GPU_SPLITTING_H

#include "Record/Recording.h"

namespace clang {
class CallExpr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace leo::gpu {

/// Whether S is a parallel loop, which becomes a kernel.
bool isKernel(const clang::Stmt &S);

/// The definition that a call is to, if it leads to a kernel and a copy of its
/// text, placed after it in File, would mean the same.
const clang::FunctionDecl *calleeWithKernels(const Recording &R,
                                             const SourceFile &File,
                                             const clang::CallExpr &Call);

/// Whether S holds such a loop or call, outside any other OpenMP construct.
bool holdsKernel(const Recording &R, const SourceFile &File,
                 const clang::Stmt &S);

/// Whether S computes an address. A kernel finds its buffers by their host
/// addresses, so one that may have left its buffer must not be made there.
bool movesPointer(const clang::Stmt &S);

} // namespace leo::gpu

#endif
