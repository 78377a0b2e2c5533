// Finds the `parallel` constructs whose loops can be kernels of their own.
//
// Outside its loops and its `single` and `master` blocks, every thread of such
// a construct works out the same private values and does nothing else. So one
// thread on the host can do that for all, and the end of a kernel is a barrier.

#ifndef LEO_RECORD_GPU_DISSOLVING_H
#define LEO_RECORD_GPU_DISSOLVING_H

#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace leo::gpu {

struct Dissolved {
  /// Each `for`, with the threads' variables that it changes.
  llvm::MapVector<const clang::Stmt *, llvm::SetVector<const clang::VarDecl *>>
      Loops;
  /// Each `barrier`, `single` and `master`.
  llvm::SetVector<const clang::Stmt *> Meetings;
  /// The host needs the directive, for those or for its private variables.
  bool StaysOnHost = false;
};

/// Gives nothing for a `parallel` round one `for`, which is one kernel as it
/// is.
std::optional<Dissolved> dissolve(const clang::Stmt &S);

} // namespace leo::gpu

#endif
