#include "Driver/Untranslatable.h"
#include "Driver/Files.h"
#include "Driver/SourceScanner.h"
#include "Source/Outline.h"
#include "Source/Search.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace leo {
namespace {

/// Whether a file's name says that no build compiles it.
bool isProseOrBackup(StringRef Path) {
  return Path.ends_with("~") ||
         is_contained({".md", ".rst", ".txt", ".tex", ".html", ".log", ".patch",
                       ".diff", ".orig", ".bak", ".json", ".sarif"},
                      sys::path::extension(Path).lower());
}

std::optional<Diagnostic> findStrayDirective(StringRef Path) {
  const auto Bytes = MemoryBuffer::getFile(Path);
  if (!Bytes || (*Bytes)->getBuffer().take_front(256).contains('\0') ||
      !mentions((*Bytes)->getBuffer(), "offload"))
    return std::nullopt;
  static const Regex Directive("^[ \t]*#[ \t]*pragma[ \t]+offload");
  for (line_iterator Line(**Bytes); !Line.is_at_end(); ++Line)
    if (Directive.match(*Line)) {
      Diagnostic D = place({Diag::NotASource}, Path);
      D.Line = Line.line_number();
      D.Column = Line->find('#') + 1;
      D.SourceLine = Line->str();
      return D;
    }
  return std::nullopt;
}

} // namespace

bool isWideFile(StringRef Path) {
  return isWideText(expectedToOptional(readFile(Path)).value_or(""));
}

Error reportUntranslatable(const Project &P, Translation &Result) {
  StringSet<> Covered;
  for (const TranslatedFile &File : Result.Files)
    Covered.insert(File.Path);
  for (const Project::Entry &File : P.sources()) {
    FileKind Kind = kindOfFile(File.Path);
    if (!File.Named && !isTranslatable(Kind) && Kind != FileKind::Fortran) {
      if (!isProseOrBackup(File.Path))
        if (const std::optional<Diagnostic> D = findStrayDirective(File.Path);
            D && !Covered.contains(File.realPath()))
          Result.Diagnostics.push_back(*D);
      continue;
    }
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
