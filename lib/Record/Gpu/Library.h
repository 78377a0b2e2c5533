// Which of the system's functions a GPU has, and which know about teams.

#ifndef LEO_RECORD_GPU_LIBRARY_H
#define LEO_RECORD_GPU_LIBRARY_H

#include "Record/Facts.h"
#include "Record/Gpu/Code.h"

namespace leo::gpu {

/// The trait of calling a function that a system header or Clang declares. Its
/// Kinds are zero if the call is harmless.
Trait libraryCall(llvm::StringRef Name, llvm::StringRef HeaderPath, bool InStd);

/// Whether a function of libm is more than an instruction on a GPU.
bool needsMathHeader(llvm::StringRef Name);

/// Whether an operator may change its operand, or take its address.
bool mayAssign(const RawToken &T);

/// The Skipped traits of the text from Begin to End.
std::vector<Trait> skippedArms(const Facts &Pass, Position Begin, unsigned End);

} // namespace leo::gpu

#endif
