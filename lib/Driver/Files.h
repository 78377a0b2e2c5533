// Paths, and the file operations that must never leave half a file.

#ifndef LEO_DRIVER_FILES_H
#define LEO_DRIVER_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace leo {

/// Path taken from the folder Base, or from the working one if Base is empty.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base = "");

/// An absolute path with no link or dots in the part of it that exists.
std::string realPath(llvm::StringRef Path);

/// Whether Path is Folder or lies below it. Both are real paths.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The way from Folder to Path. Both are real paths.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that holds both folders.
std::string commonFolder(llvm::StringRef A, llvm::StringRef B);

/// A path to show: relative if it lies below the working folder.
std::string displayPath(llvm::StringRef Path);

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Puts a new file at Path in one step, in place of any file or link there.
/// It takes the mode and owner of the file Like, if one is given.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Text,
                        llvm::StringRef Like = "");

/// Writes to a path that the user named: through a link, into a device, and
/// otherwise as replaceFile does.
llvm::Error writeNamedFile(llvm::StringRef Path, llvm::StringRef Text,
                           llvm::StringRef Like = "");

/// A temporary folder, made on first use and removed with this object.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder();

  /// A path that ends in Name, in a new folder of its own.
  llvm::Expected<std::string> newPath(llvm::StringRef Name);

  /// Writes Text to a newPath.
  llvm::Expected<std::string> newFile(llvm::StringRef Name,
                                      llvm::StringRef Text);

private:
  std::string Root;
  unsigned Count = 0;
};

} // namespace leo

#endif
