#include "Emit/Rewrite.h"
#include "Emit/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

/// Before the first token, or inside an include guard.
unsigned topOf(const SourceFile &File) {
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  if (Tokens.empty())
    return File.text().size();
  const auto &Groups = File.conditionals().groups();
  const auto &Defines = File.outline().Defines;
  if (!Groups.empty() && Groups[0]->DefinesItsMacro &&
      Groups[0]->begin() == Tokens.front().Offset &&
      Groups[0]->Close.end() == Tokens.end() && !Groups[0]->hasElse() &&
      !Defines.empty() &&
      Defines[0].Line.begin() == Groups[0]->Arms[0]->Head.end())
    return File.lineEnd(Defines[0].end());
  const llvm::StringRef Comments =
      llvm::StringRef(File.text()).take_front(Tokens.front().Offset);
  return File.startsLine(Comments.size()) ? File.lineStart(Comments.size())
                                          : File.lineStart(0);
}

} // namespace

std::string errorLine(const Finding &Why) {
  return "#error \"leo2omp: not translated [" + nameOf(Why.Id).str() + "]\"\n";
}

void Rewrite::refuse(const SourceFile &File, unsigned Offset,
                     const Finding &Why) {
  Findings.insert(Why);
  // The line that a directive or a continued line starts on.
  const llvm::StringRef Text = File.text();
  const llvm::ArrayRef<RawToken> Before = File.tokens(0, Offset + 1);
  for (const RawToken &T : llvm::reverse(Before)) {
    if (!T.InDirective || (T.Text.empty() && T.Offset < Offset))
      break;
    if (T.StartsDirective) {
      Offset = T.Offset;
      break;
    }
  }
  if (!Before.empty() && !Before.back().InDirective &&
      File.startsLine(File.tokens(File.lineStart(Offset), ~0U).front().Offset))
    Offset = File.tokens(File.lineStart(Offset), ~0U).front().Offset;
  const std::string Line = errorLine(Why);
  if (!Text.take_front(Offset).rtrim().ends_with(llvm::StringRef(Line).rtrim()))
    Edits.push_back(insertBefore(File, Offset, Line));
}

EditedText apply(const SourceFile &File, Rewrite &R) {
  if (!R.Preamble.empty() && llvm::StringRef(File.text())
                                 .substr(topOf(File))
                                 .starts_with(RuntimeInclude.rtrim()))
    R.Preamble.erase(RuntimeInclude.str());
  if (!R.Preamble.empty()) {
    const unsigned Top = topOf(File);
    R.Edits.insert(R.Edits.begin(), {Top, Top, llvm::join(R.Preamble, "")});
  }
  llvm::stable_sort(R.Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
  });
  std::vector<Edit> Edits;
  for (const Edit &E : R.Edits) {
    const bool Repeats = !Edits.empty() && Edits.back() == E &&
                         (E.Begin != E.End || E.Text.starts_with("#error"));
    if (Repeats)
      continue;
    if (Edits.empty() || Edits.back().End <= E.Begin)
      Edits.push_back(E);
    else if (Edits.back().Text.empty() && E.Begin == E.End)
      Edits.push_back({Edits.back().End, Edits.back().End, E.Text});
    else if (Edits.back().Text.empty() && E.Text.empty())
      Edits.back().End = std::max(Edits.back().End, E.End);
    else
      R.Findings.insert({Diag::ConflictingTranslations, E.Begin});
  }
  return {File.text(), std::move(Edits)};
}

std::string withOriginalLines(const SourceFile &File,
                              const EditedText &Result) {
  const llvm::StringRef Text = Result.text();
  std::vector<Edit> Marks;
  unsigned Line = 1, Counted = 0;
  bool MayBeSkipped = false;
  const std::vector<RawToken> Tokens = lexRaw(Text);
  for (const RawToken &T : Tokens) {
    const unsigned Breaks = Text.slice(Counted, T.Offset).count('\n');
    Line += Breaks;
    Counted = T.Offset;
    if ((T.InDirective && !T.StartsDirective) ||
        (!Breaks && &T != Tokens.data())) {
      // A #line in an arm that was skipped has had no effect.
      MayBeSkipped |= !Marks.empty() && (&T)[-1].StartsDirective &&
                      (T.Text.starts_with("el") || T.is("endif"));
      continue;
    }
    const unsigned Wanted = File.lineOf(Result.originalOffset(T.Offset));
    const llvm::StringRef Before = Text.take_front(T.Offset).rtrim(" \t");
    if ((Wanted == Line && !MayBeSkipped) || !Before.ends_with('\n') ||
        Before.rtrim().ends_with('\\'))
      continue;
    Marks.push_back({unsigned(Before.size()), unsigned(Before.size()),
                     "#line " + std::to_string(Wanted) + "\n"});
    Line = Wanted;
    MayBeSkipped = false;
  }
  return EditedText(Text, std::move(Marks)).text();
}

} // namespace leo
