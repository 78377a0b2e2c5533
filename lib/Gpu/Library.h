// Which of the system's functions a GPU has, and which know about teams.

#ifndef LEO_GPU_LIBRARY_H
#define LEO_GPU_LIBRARY_H

#include "Gpu/Code.h"

namespace leo::gpu {

/// The trait of calling a function that a system header or Clang declares. Its
/// Kinds are zero if the call is harmless.
Trait libraryCall(llvm::StringRef Name, llvm::StringRef HeaderPath, bool InStd);

} // namespace leo::gpu

#endif
