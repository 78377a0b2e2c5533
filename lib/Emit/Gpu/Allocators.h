// Takes offloaded _mm_malloc buffers from an OpenMP allocator, which can pin
// them for a GPU.

#ifndef LEO_EMIT_GPU_ALLOCATORS_H
#define LEO_EMIT_GPU_ALLOCATORS_H

#include "Analysis/Merge.h"
#include "Emit/Rewrite.h"

namespace leo::gpu {

void rewriteAllocations(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                        Rewrites &Out);

} // namespace leo::gpu

#endif
