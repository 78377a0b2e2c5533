#include "Report/Report.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace leo {
namespace {

constexpr size_t TabStop = 8, Window = 160;

/// Text with tabs expanded, and nothing that a terminal would obey.
std::string printable(StringRef Text) {
  std::string Shown;
  for (char C : toUtf8(Text))
    if (C == '\t')
      Shown.append(TabStop - Shown.size() % TabStop, ' ');
    else
      Shown += (C >= 0 && C < ' ') || C == '\x7f' ? '?' : C;
  return Shown;
}

void printSnippet(const Diagnostic &D, raw_ostream &Out) {
  StringRef Line = StringRef(D.SourceLine).rtrim("\r\n");
  size_t Caret = std::min<size_t>(std::max(D.Column, 1U) - 1, Line.size());
  // Of a very long line only the part round the caret is shown.
  auto Boundary = [&](size_t At) {
    while (At < Line.size() && (Line[At] & 0xC0) == 0x80)
      ++At;
    return At;
  };
  size_t Start = Caret > Window ? Boundary(Caret - Window / 2) : 0;
  size_t End = Boundary(Caret + Window);
  StringRef Dots = Start ? "..." : "";
  Out << format("%5u", D.Line) << " | " << Dots
      << printable(Line.slice(Start, End)) << (End < Line.size() ? "..." : "")
      << "\n      | ";
  std::string Lead = printable(Line.slice(Start, Caret));
  int Width = sys::unicode::columnWidthUTF8(Lead);
  Out.indent(Dots.size() + (Width < 0 ? Lead.size() : Width));
  Out.changeColor(raw_ostream::GREEN, true) << '^';
  Out.resetColor() << '\n';
}

std::string counted(unsigned Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace

std::string toUtf8(StringRef Text) {
  if (json::isUTF8(Text))
    return Text.str();
  std::vector<UTF32> Points(Text.bytes_begin(), Text.bytes_end());
  std::string Result;
  convertUTF32ToUTF8String(Points, Result);
  return Result;
}

void printDiagnostic(const Diagnostic &D, raw_ostream &Out) {
  constexpr raw_ostream::Colors Colours[] = {
      raw_ostream::BLUE, raw_ostream::MAGENTA, raw_ostream::RED};
  Severity Level = severityOf(D.Id);
  Out.changeColor(raw_ostream::SAVEDCOLOR, true) << printable(D.File) << ':';
  if (D.Line)
    Out << D.Line << ':' << D.Column << ':';
  Out.changeColor(Colours[static_cast<int>(Level)], true)
      << ' ' << nameOf(Level) << ": ";
  Out.resetColor().changeColor(raw_ostream::SAVEDCOLOR, true)
      << printable(D.Message) << " [" << nameOf(D.Id) << ']';
  Out.resetColor() << '\n';
  if (D.Line && !D.SourceLine.empty())
    printSnippet(D, Out);
  if (!D.Fix.empty())
    Out << "      = fix: " << printable(D.Fix) << '\n';
}

void printSummary(const Summary &S, raw_ostream &Out) {
  if (!S.Sites.total() && !S.ChangedFiles && !S.Errors) {
    Out << "leo2omp: nothing to translate\n";
    return;
  }
  Out << "leo2omp: " << S.Sites.Translated << " translated, " << S.Sites.Warned
      << " warned, " << S.Sites.Failed
      << (S.Sites.Failed == 1 ? " needs" : " need") << " a person; "
      << counted(S.ChangedFiles, "file") << " with changes";
  if (S.Errors > S.Sites.Failed)
    Out << "; " << counted(S.Errors, "error") << " to resolve";
  Out << '\n';
  const char *Lead = "leo2omp: regions for a GPU: ";
  for (const auto &[Verdict, Count] : reverse(S.ByReadiness))
    Out << std::exchange(Lead, ", ") << Count << ' ' << Verdict;
  if (!S.ByReadiness.empty())
    Out << '\n';
}

} // namespace leo
