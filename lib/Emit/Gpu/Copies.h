// Writes the copy of a device function that the host runs, so that the
// function's parallel loops can be kernels.

#ifndef LEO_EMIT_GPU_COPIES_H
#define LEO_EMIT_GPU_COPIES_H

#include "Gemm/Lifting.h"
#include "Source/SourceFile.h"

namespace leo::gpu {

/// Makes a call one of the copy, on Device.
Edit redirect(const SourceFile &File, const Lifting::Launch &Call,
              const std::string &Device);

/// Loops are the edits of the function's own directives. If it MayRunOnHost,
/// its device can be LEO_HOST.
Edit defineCopy(const SourceFile &File, const Lifting::Copy &Function,
                const std::vector<Edit> &Loops, bool MayRunOnHost);

/// For a caller that begins at Offset, above the function.
Edit declareCopy(const SourceFile &File, const Lifting::Copy &Function,
                 unsigned Offset);

} // namespace leo::gpu

#endif
