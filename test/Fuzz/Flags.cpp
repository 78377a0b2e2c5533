// Fuzzes the reader of icc's command lines. The input has a word on each line.

#include "Driver/CommandLine.h"
#include "llvm/ADT/StringExtras.h"

using namespace leo;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const llvm::StringRef Text(Data, Size);
  // No real word holds a null, and a response file would be read from the disk.
  if (Text.contains('\0') || Text.contains('@'))
    return -1;
  const auto Lines = llvm::split(Text, '\n');
  const std::optional<CommandLine> Command = llvm::expectedToOptional(
      parseCommandLine(Words(Lines.begin(), Lines.end()), "/", Size & 1));
  if (Command) {
    shellLine(withCommonImage(Command->meaningFlags(FileKind::C)));
    Command->meaningFlags(FileKind::Cxx);
    Command->target();
  }
  return 0;
}
