#include "Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace leo {
namespace {

constexpr char Style[] = {
#embed "Report.css"
    , 0};

/// All that the page says of one file, in the order of its lines.
struct Section {
  struct Line {
    std::vector<const Site *> Sites;
    std::vector<const Diagnostic *> Diagnostics;
  };
  std::map<unsigned, Line> Lines;
  Tally Count;
  bool HasError = false;
};

struct Escaped {
  StringRef Text;
  friend raw_ostream &operator<<(raw_ostream &Out, Escaped E) {
    printHTMLEscaped(toUtf8(E.Text), Out);
    return Out;
  }
};

std::map<StringRef, Section> sectionsOf(const Translation &T) {
  std::map<StringRef, Section> Sections;
  for (const TranslatedFile &File : T.Files) {
    Section &Part = Sections[File.Path];
    for (const Site &S : File.Sites) {
      Part.Lines[S.Line].Sites.push_back(&S);
      Part.Count.add(S);
    }
  }
  for (const Diagnostic &D : T.Diagnostics) {
    Section &Part = Sections[D.File];
    Part.Lines[D.Line].Diagnostics.push_back(&D);
    Part.HasError |= severityOf(D.Id) == Severity::Error;
  }
  return Sections;
}

/// The same without the folders that all paths start with.
std::map<StringRef, Section> shorten(std::map<StringRef, Section> Sections) {
  StringRef First = Sections.begin()->first, Last = Sections.rbegin()->first;
  size_t Same = llvm::mismatch(First, Last).first - First.begin();
  size_t Shared = First.take_front(Same).rfind('/') + 1;
  std::map<StringRef, Section> Short;
  for (auto &[Path, Part] : Sections)
    Short[Path.drop_front(Shared)] = std::move(Part);
  return Short;
}

void writeTableHead(StringRef Subject, raw_ostream &Out) {
  Out << "<table><tr><th>" << Subject
      << "<th class=bar><th>Translated<th>Warned<th>Needs a person\n";
}

/// The rest of a row: a bar on which Largest is the full width, and figures.
void writeCounts(const Tally &Count, unsigned Largest, raw_ostream &Out) {
  std::pair<Site::Result, unsigned> Parts[] = {
      {Site::Translated, Count.Translated},
      {Site::Warned, Count.Warned},
      {Site::Failed, Count.Failed}};
  Out << "<td class=bar><div>";
  for (auto [Outcome, Number] : Parts)
    if (Number)
      Out << "<span class=" << nameOf(Outcome)
          << " style=\"width:" << format("%.2f", 100.0 * Number / Largest)
          << "%\"></span>";
  Out << "</div>";
  for (auto [Outcome, Number] : Parts)
    Out << "<td class=\"" << (Number ? nameOf(Outcome) : "") << "\">" << Number;
  Out << '\n';
}

void writeChart(const Summary &S, raw_ostream &Out) {
  std::multimap<unsigned, StringRef, std::greater<>> BySize;
  for (const auto &[Name, Count] : S.ByConstruct)
    BySize.emplace(Count.total(), Name);
  Out << "<h2>By construct</h2>\n";
  writeTableHead("Construct", Out);
  for (auto [Size, Name] : BySize) {
    Out << "<tr><td>" << Escaped{Name};
    writeCounts(S.ByConstruct.at(Name.str()), BySize.begin()->first, Out);
  }
  Out << "</table>\n";
}

void writeFileList(const std::map<StringRef, Section> &Sections,
                   raw_ostream &Out) {
  unsigned Largest = 1, Number = 0;
  for (const auto &[Path, Part] : Sections)
    Largest = std::max(Largest, Part.Count.total());
  Out << "<h2>By file</h2>\n";
  writeTableHead("File", Out);
  for (const auto &[Path, Part] : Sections) {
    Out << "<tr><td" << (Part.HasError ? " class=failed" : "")
        << "><a href=\"#f" << Number++ << "\">" << Escaped{Path} << "</a>";
    writeCounts(Part.Count, Largest, Out);
  }
  Out << "</table>\n";
}

void writeMessage(const Diagnostic &D, raw_ostream &Out) {
  StringRef Level = nameOf(severityOf(D.Id));
  Out << "<p class=" << Level << "><b>" << Level << ":</b> "
      << Escaped{D.Message} << " <small>[" << nameOf(D.Id) << "]</small>";
  if (!D.Fix.empty())
    Out << "<br><small>Fix: " << Escaped{D.Fix} << "</small>";
  Out << "</p>\n";
}

void writeLine(unsigned Number, const Section::Line &L, raw_ostream &Out) {
  for (const Site *S : L.Sites) {
    Out << "<div class=\"site " << nameOf(S->Outcome) << "\"><p><b>"
        << Escaped{S->Construct} << "</b> <small>line " << Number
        << "</small></p>\n<div class=pair><pre>" << Escaped{S->Before}
        << "</pre><pre>" << Escaped{S->After} << "</pre></div>\n";
    if (S == L.Sites.back())
      for (const Diagnostic *D : L.Diagnostics)
        writeMessage(*D, Out);
    Out << "</div>\n";
  }
  if (!L.Sites.empty())
    return;
  for (const Diagnostic *D : L.Diagnostics) {
    Out << "<div class=\"site " << nameOf(severityOf(D->Id)) << "\">";
    if (Number)
      Out << "<p><small>line " << Number << "</small></p><pre>"
          << Escaped{D->SourceLine} << "</pre>";
    writeMessage(*D, Out);
    Out << "</div>\n";
  }
}

} // namespace

void writeHtml(const Translation &T, StringRef Title, raw_ostream &Out) {
  Summary S = summarise(T);
  Out << "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
         "<meta name=viewport content=\"width=device-width\">\n"
         "<title>leo2omp: "
      << Escaped{Title} << "</title>\n<style>\n"
      << Style << "</style>\n<h1>leo2omp: " << Escaped{Title}
      << "</h1>\n<div class=totals>"
      << "<div class=translated><b>" << S.Sites.Translated
      << "</b>translated</div>"
      << "<div class=warned><b>" << S.Sites.Warned << "</b>warned</div>"
      << "<div class=failed><b>" << S.Sites.Failed << "</b>need a person</div>"
      << "<div><b>" << S.ChangedFiles << "</b>files with changes</div></div>\n";

  std::map<StringRef, Section> Sections = sectionsOf(T);
  if (Sections.empty()) {
    Out << "<p>Nothing needed translating.</p>\n";
    return;
  }
  Sections = shorten(std::move(Sections));
  writeChart(S, Out);
  writeFileList(Sections, Out);
  Out << "<h2>Before and after</h2>\n";
  unsigned Number = 0;
  for (const auto &[Path, Part] : Sections) {
    Out << "<details open id=f" << Number++ << "><summary>" << Escaped{Path}
        << "</summary>\n";
    for (const auto &[Line, Contents] : Part.Lines)
      writeLine(Line, Contents, Out);
    Out << "</details>\n";
  }
}

} // namespace leo
