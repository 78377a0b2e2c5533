// Turns icc's flags into Clang's, and into what they mean for a translation.

#ifndef LEO_DRIVER_ICCFLAGS_H
#define LEO_DRIVER_ICCFLAGS_H

#include "Driver/Process.h"
#include "Source/Options.h"

namespace leo {

/// What the icc flags of one command have asked for so far.
struct IccRequests {
  IccMeaning Meaning;
  bool NativeCard = false; ///< -mmic
  Words DeviceLibraries;   ///< The linker inputs of -offload-option.
};

struct IccFlag {
  unsigned Length; ///< How many words it takes up.
  Words Replacement;
};

/// Reads the icc flag that Rest starts with, if it is one.
std::optional<IccFlag> readIccFlag(llvm::ArrayRef<const char *> Rest,
                                   IccRequests &Requests);

/// Whether a linker input, -lNAME or a path, is one of Intel's libraries whose
/// work the runtime and its dependencies take over.
bool isIntelLibrary(llvm::StringRef Input);

} // namespace leo

#endif
