#include "Driver/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace leo {
namespace {

std::error_code writeAll(int Descriptor, StringRef Text) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/false);
  Out << Text;
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

std::error_code writeDirectly(StringRef Path, StringRef Text) {
  int Descriptor = -1;
  if (std::error_code Failure = fs::openFileForWrite(Path, Descriptor))
    return Failure;
  std::error_code Failure = writeAll(Descriptor, Text);
  std::error_code Closing = fs::closeFile(Descriptor);
  return Failure ? Failure : Closing;
}

std::error_code fill(int Descriptor, StringRef Text, StringRef Like,
                     bool Durable) {
  if (std::error_code Failure = writeAll(Descriptor, Text))
    return Failure;
  fs::file_status Model;
  if (!Like.empty() && !fs::status(Like, Model)) {
    // Only root may give a file away, and for others the new owner is right.
    (void)fs::changeFileOwnership(Descriptor, Model.getUser(),
                                  Model.getGroup());
    if (std::error_code Failure =
            fs::setPermissions(Descriptor, Model.permissions()))
      return Failure;
  }
  return Durable && ::fsync(Descriptor) ? errnoAsErrorCode()
                                        : std::error_code();
}

} // namespace

std::string absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Result(Path);
  if (Base.empty())
    (void)fs::make_absolute(Result);
  else
    sys::path::make_absolute(Base, Result);
  sys::path::remove_dots(Result);
  return std::string(Result);
}

std::string realPath(StringRef Path) {
  std::string Absolute = absolutePath(Path);
  std::error_code Failure;
  std::string Real = std::filesystem::weakly_canonical(Absolute, Failure);
  return Failure ? Absolute : absolutePath(Real);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) &&
         (Path.empty() || Path.front() == '/' || Folder == "/");
}

std::string relativePath(StringRef Path, StringRef Folder) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

std::string commonFolder(StringRef A, StringRef B) {
  while (!isWithin(B, A))
    A = sys::path::parent_path(A);
  return A.str();
}

std::string displayPath(StringRef Path) {
  for (const std::string &Here : {realPath("."), absolutePath(".")})
    if (Here != "/" && isWithin(Path, Here))
      return relativePath(Path, Here);
  return Path.str();
}

Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(displayPath(Path), Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error replaceFile(StringRef Path, StringRef Text, StringRef Like) {
  // The temporary name is not made from Path, whose % signs would be replaced.
  std::string Temporary;
  int Descriptor = -1;
  std::error_code Failure;
  for (unsigned Attempt = 0; Descriptor < 0; ++Attempt) {
    Temporary = (sys::path::parent_path(absolutePath(Path)) + "/.leo2omp-" +
                 Twine(::getpid()) + "-" + Twine(Attempt))
                    .str();
    Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew,
                                   fs::OF_None, Like.empty() ? 0666 : 0600);
    if (Failure && Failure != std::errc::file_exists)
      return createFileError(displayPath(Path), Failure);
  }
  // A file that replaces its own source must reach the disk before its name.
  Failure = fill(Descriptor, Text, Like, /*Durable=*/Path == Like);
  std::error_code Closing = fs::closeFile(Descriptor);
  if (!Failure)
    Failure = Closing ? Closing : fs::rename(Temporary, Path);
  if (!Failure)
    return Error::success();
  (void)fs::remove(Temporary);
  return createFileError(displayPath(Path), Failure);
}

Error writeNamedFile(StringRef Path, StringRef Text, StringRef Like) {
  if (!fs::exists(Path) || fs::is_regular_file(Path))
    return replaceFile(realPath(Path), Text, Like);
  if (std::error_code Failure = writeDirectly(Path, Text))
    return createFileError(Path, Failure);
  return Error::success();
}

ScratchFolder::~ScratchFolder() {
  if (!Root.empty())
    (void)fs::remove_directories(Root);
}

Expected<std::string> ScratchFolder::newPath(StringRef Name) {
  if (Root.empty()) {
    SmallString<128> Made;
    if (std::error_code Failure = fs::createUniqueDirectory("leo2omp", Made))
      return createFileError(Made, Failure);
    Root = absolutePath(Made);
  }
  std::string Folder = Root + "/" + std::to_string(Count++);
  if (std::error_code Failure = fs::create_directory(Folder))
    return createFileError(Folder, Failure);
  return Folder + "/" + Name.str();
}

Expected<std::string> ScratchFolder::newFile(StringRef Name, StringRef Text) {
  Expected<std::string> Path = newPath(Name);
  if (Path)
    if (std::error_code Failure = writeDirectly(*Path, Text))
      return createFileError(*Path, Failure);
  return Path;
}

} // namespace leo
