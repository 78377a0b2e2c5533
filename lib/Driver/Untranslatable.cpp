#include "Driver/Untranslatable.h"
#include "Driver/Files.h"
#include "Driver/SourceScanner.h"
#include "Source/Outline.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace leo {

bool isWideFile(StringRef Path) {
  return isWideText(expectedToOptional(readFile(Path)).value_or(""));
}

Error refuseUntranslatable(const Project &P, Translation &Result) {
  for (const Project::Entry &File : P.sources()) {
    FileKind Kind = kindOfFile(File.Path);
    if (!File.Named && !isTranslatable(Kind) && Kind != FileKind::Fortran)
      continue;
    Expected<std::string> Text = readFile(File.Path);
    if (!Text)
      return Text.takeError();
    if (isWideText(*Text)) {
      llvm::erase(*Text, '\0');
      if (File.Named || mayHoldLeo(*Text) ||
          StringRef(*Text).contains_insensitive("cilk") ||
          StringRef(*Text).contains_insensitive("offload"))
        Result.Diagnostics.push_back(place({Diag::WideEncoding}, File.Path));
    }
  }
  return Error::success();
}

} // namespace leo
