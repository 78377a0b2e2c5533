#include "Driver/Untranslatable.h"
#include "Driver/Files.h"
#include "Driver/SourceScanner.h"
#include "Source/Outline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace leo {
namespace {

void refuseFortran(StringRef Path, const std::string &Text,
                   Translation &Result) {
  static const Regex Directive(
      "^(\xEF\xBB\xBF)?([ \t]*!|[c*])(dir|dec)\\$[ \t]*"
      "((omp|end)[ \t]*)?(offload|attributes[^!]*offload|options[^!]*offload)",
      Regex::IgnoreCase);
  TranslatedFile File{.Path = realPath(Path)};
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    Line = Line.rtrim('\r');
    if (!Line.contains('$') || !Directive.match(Line))
      continue;
    Diagnostic D = place({Diag::FortranDirective}, Path);
    D.Line = Number;
    D.Column = Line.find_first_not_of(" \t") + 1;
    D.SourceLine = Line;
    Result.Diagnostics.push_back(std::move(D));
    File.Sites.push_back(
        {"Fortran directive", Number, Site::Failed, Line.str(), Line.str()});
  }
  if (File.Sites.empty())
    return;
  File.Original = File.Text = Text;
  Result.Files.push_back(std::move(File));
}

} // namespace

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
    } else if (Kind == FileKind::Fortran ||
               StringRef(File.Path).ends_with(".inc")) {
      refuseFortran(File.Path, *Text, Result);
    }
  }
  return Error::success();
}

} // namespace leo
