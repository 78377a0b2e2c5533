// Where leo2omp is installed, and the flags with which Clang builds its output.

#ifndef LEO_DRIVER_TOOLCHAIN_H
#define LEO_DRIVER_TOOLCHAIN_H

#include "Driver/Process.h"
#include "llvm/ADT/StringRef.h"

namespace leo {

/// What kind of program to build.
struct BuildTarget {
  bool Offload = true; ///< Off, there is only the host.
  bool Runtime = true; ///< Off, there is no libleo.
  std::string Arch;    ///< A GPU; empty for the CPU device.
};

/// A path in the tree that holds the running tool, wherever it has been moved.
std::string installedPath(llvm::StringRef Relative);

/// How the host side reads a source: Intel's language, headers and macros.
Words languageFlags(const BuildTarget &Target);

/// languageFlags with OpenMP on. Enough for a file with no device code.
Words hostFlags(const BuildTarget &Target);

/// What compiles a file for the device as well.
Words deviceFlags(const BuildTarget &Target);

Words linkFlags(const BuildTarget &Target);

/// What must lead a link whose Flags ask for a sanitizer: its shared runtime.
/// Clang would put the static one in the CPU device's image too, and fail.
Words sanitizerFlags(llvm::ArrayRef<std::string> Flags);

/// Fails if a GPU's OpenMP runtime is needed and has not been built.
llvm::Error checkDeviceRuntime(const BuildTarget &Target);

/// Flags with each -march put in other words. Clang links one image of the CPU
/// device for each -march it was given, and these cannot call one another.
Words withCommonImage(llvm::ArrayRef<std::string> Flags);

/// Whether Clang searches Folder unasked, so that nothing in it is the user's.
bool isSystemFolder(llvm::StringRef Folder);

/// Whether the system, Clang or leo2omp supplies a header of this name.
bool isSystemHeader(llvm::StringRef Name);

/// Whether leo2omp or Clang does.
bool isCompilerHeader(llvm::StringRef Name);

} // namespace leo

#endif
