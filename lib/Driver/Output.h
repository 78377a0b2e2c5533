// The ways to deliver a translation: in place, as a copy, as a patch, or to
// Clang through its virtual file system.

#ifndef LEO_DRIVER_OUTPUT_H
#define LEO_DRIVER_OUTPUT_H

#include "Driver/Project.h"
#include "Translate/Translate.h"

namespace leo {

/// Replaces each changed file in one step. Modes and links survive.
llvm::Error writeInPlace(llvm::ArrayRef<TranslatedFile> Files);

/// Fails if a copy of P in Out could replace a part of P.
llvm::Error checkCopyFolder(const Project &P, llvm::StringRef Out);

/// Copies P into the folder Out, a real path, with Files in place of their
/// originals. Changed files below P's root that P does not list are added.
llvm::Error writeCopy(const Project &P, llvm::ArrayRef<TranslatedFile> Files,
                      llvm::StringRef Out);

/// A patch for `patch -p1` in the folder Base.
llvm::Expected<std::string> makePatch(llvm::ArrayRef<TranslatedFile> Files,
                                      llvm::StringRef Base);

/// Writes the file that -ivfsoverlay takes, and the translated texts beside it.
llvm::Error writeOverlay(llvm::ArrayRef<TranslatedFile> Files,
                         llvm::StringRef Path);

} // namespace leo

#endif
