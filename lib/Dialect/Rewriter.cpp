#include "Dialect/Rewriter.h"

namespace leo::dialect {

using llvm::StringRef;

Rewriter::Change &Rewriter::changeAt(unsigned I) {
  return Changes
      .try_emplace(I,
                   Change{.BeginOffset = C[I].Offset, .EndOffset = C[I].end()})
      .first->second;
}

Edit Rewriter::editOf(unsigned I, const Change &Changed) const {
  return {Changed.BeginOffset, Changed.EndOffset,
          Changed.Before + Changed.Text.value_or(C[I].Text.str()) +
              Changed.After};
}

std::string Rewriter::text(Range R) const {
  if (R.empty())
    return "";
  std::string Result;
  unsigned Done = C[R.Begin].Offset;
  for (const auto &[I, Changed] : llvm::make_range(
           Changes.lower_bound(R.Begin), Changes.lower_bound(R.End))) {
    const Edit E = editOf(I, Changed);
    Result += C.source().slice(Done, E.Begin);
    Result += E.Text;
    Done = E.End;
  }
  return Result += C.source().slice(Done, C[R.End - 1].end());
}

std::string Rewriter::operand(Range R) const {
  const Token &First = C[R.Begin];
  // A macro's parameter, or a name in capitals, may stand for any expression.
  const bool MayExpand =
      First.isWord() && (First.inMacro() || First.Text == First.Text.upper());
  return C.postfixEnd(R.Begin) == R.End && !MayExpand &&
                 (First.isWord() || First.isNumber() || First.is("("))
             ? text(R)
             : "(" + text(R) + ")";
}

void Rewriter::replace(Range R, std::string Text) {
  Changes.erase(Changes.lower_bound(R.Begin), Changes.lower_bound(R.End));
  Changes[R.Begin] = {.Text = std::move(Text),
                      .BeginOffset = C[R.Begin].Offset,
                      .EndOffset = C[R.End - 1].end()};
}

void Rewriter::erase(Range R) {
  replace(R, "");
  const StringRef After = C.source().substr(C[R.End - 1].end()).ltrim(" \t\r");
  if (const auto Indent = indentation(R.Begin);
      Indent && After.starts_with("\n")) {
    Changes[R.Begin].BeginOffset -= Indent->size();
    Changes[R.Begin].EndOffset = C.source().size() - After.size() + 1;
    return;
  }
  // Blanks that keep the neighbours apart must stay.
  if (C[R.Begin].Offset != C[R.Begin - 1].end() || !C[R.Begin - 1].isCode() ||
      C[R.Begin - 1].opens())
    dropBlanksAfter(R.Begin);
}

void Rewriter::dropBlanksAfter(unsigned I) {
  unsigned &End = changeAt(I).EndOffset;
  End = C.source().size() - C.source().substr(End).ltrim(" \t").size();
}

void Rewriter::append(Range R, llvm::ArrayRef<std::string> Lines) {
  std::string Text;
  for (const std::string &Line : Lines)
    Text += separator(R.Begin) + Line;
  const StringRef Rest = C.source().substr(C[R.End - 1].end()).ltrim(" \t\r");
  if (!Rest.empty() && !Rest.starts_with("\n") && !Rest.starts_with("//"))
    Text += separator(R.Begin);
  insertAfter(R.End - 1, Text);
}

void Rewriter::insertBefore(unsigned I, StringRef Text) {
  changeAt(I).Before.insert(0, Text);
}

void Rewriter::insertAfter(unsigned I, StringRef Text) {
  // I may be the last token of a replaced range.
  auto Next = Changes.upper_bound(I);
  if (Next != Changes.begin() &&
      C[std::prev(Next)->first].Offset < C[I].end() &&
      std::prev(Next)->second.EndOffset >= C[I].end())
    I = std::prev(Next)->first;
  changeAt(I).After += Text;
}

void Rewriter::include(StringRef Header) {
  if (!llvm::is_contained(Headers, Header))
    Headers.push_back(Header);
}

void Rewriter::report(Diag Id, unsigned I, std::vector<std::string> Args) {
  Findings.push_back({Id, C[I].Offset, std::move(Args)});
}

bool Rewriter::mayBeInMacro(unsigned I) const {
  for (unsigned Open = C[I].Parent; Open; Open = C[Open].Parent)
    if (C[Open].is("("))
      return true;
  return C[I].inMacro();
}

std::optional<StringRef> Rewriter::indentation(unsigned I) const {
  if (mayBeInMacro(I))
    return std::nullopt;
  const StringRef Before = C.source().take_front(C[I].Offset);
  const StringRef Line = Before.rtrim(" \t");
  if ((!Line.empty() && !Line.ends_with("\n")) ||
      Line.rtrim("\r\n").ends_with("\\"))
    return std::nullopt;
  return Before.drop_front(Line.size());
}

unsigned Rewriter::lineStart(unsigned I) const {
  constexpr unsigned LongestLine = 100;
  if (mayBeInMacro(I))
    return I;
  unsigned First = I;
  while (First + LongestLine > I && C[First - 1].isCode() &&
         !indentation(First))
    --First;
  return First;
}

std::string Rewriter::separator(unsigned I, unsigned Levels) const {
  const std::optional<StringRef> Indent = indentation(I);
  if (!Indent)
    return " ";
  return "\n" + Indent->str() +
         (Indent->ends_with("\t") ? std::string(Levels, '\t')
                                  : std::string(2 * Levels, ' '));
}

std::string Rewriter::pragmaLine(unsigned I, StringRef Words) const {
  if (indentation(I))
    return "#pragma " + Words.str();
  std::string Quoted;
  for (char Each : Words) {
    if (Each == '"' || Each == '\\')
      Quoted += '\\';
    Quoted += Each;
  }
  return "_Pragma(\"" + Quoted + "\")";
}

std::string Rewriter::pragma(unsigned I, StringRef Words,
                             unsigned Levels) const {
  return pragmaLine(I, Words) + separator(I, Levels);
}

DialectRewrite Rewriter::finish() && {
  DialectRewrite Result{{}, std::move(Findings)};
  unsigned Top = C[1].Offset;
  if (!C.directives().empty())
    Top = std::min(Top, C[C.directives().front().Tokens.Begin].Offset);
  for (const auto &Changed : llvm::make_second_range(Changes))
    Top = std::min(Top, Changed.BeginOffset);
  for (StringRef Header : Headers)
    Result.Edits.push_back({Top, Top, "#include <" + Header.str() + ">\n"});
  std::vector<Edit> Edits;
  for (const auto &[I, Changed] : Changes)
    Edits.push_back(editOf(I, Changed));
  llvm::stable_sort(
      Edits, [](const Edit &A, const Edit &B) { return A.Begin < B.Begin; });
  // A directive within a replaced range has been copied as it was, and two
  // neighbours may both claim the blanks between them.
  unsigned Done = 0;
  for (Edit &E : Edits) {
    if (E.End <= Done)
      continue;
    E.Begin = std::max(E.Begin, std::exchange(Done, E.End));
    Result.Edits.push_back(std::move(E));
  }
  llvm::stable_sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return A.Offset < B.Offset;
  });
  return Result;
}

} // namespace leo::dialect
