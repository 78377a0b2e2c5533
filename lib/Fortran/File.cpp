#include "Fortran/File.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace leo::fortran {
namespace {

using Kind = DirectiveLines::Kind;
constexpr size_t SentinelSize = 5;

/// The sentinel's place in Line, and its letters in lower case.
std::pair<size_t, std::string> sentinelOf(StringRef Line, const Form &Style) {
  const size_t At = Line.find_first_not_of(" \t");
  const std::string Letters = Line.substr(At).substr(1, 4).lower();
  if (At != Line.npos &&
      (Line[At] == '!' ||
       (Style.IsFixed && !At && StringRef("cC*").contains(Line[0]))) &&
      is_contained({"dir$", "dec$", "$omp", "$acc"}, Letters))
    return {At, Letters == "dec$" ? "dir$" : Letters};
  return {Line.npos, ""};
}

/// Where a comment starts in Text, or its size.
size_t commentIn(StringRef Text) {
  char Quote = 0;
  for (const auto [I, C] : enumerate(Text))
    if (Quote ? C == Quote : C == '\'' || C == '"')
      Quote = Quote ? '\0' : C;
    else if (!Quote && C == '!')
      return I;
  return Text.size();
}

/// Where the text of a fixed-form continuation line starts, or 0.
size_t afterMark(StringRef Line) {
  if (Line.size() > 1 && Line[0] == '\t' && Line[1] > '0' && Line[1] <= '9')
    return 2;
  return Line.size() > SentinelSize && Line.starts_with("     ") &&
                 !isSpace(Line[SentinelSize]) && Line[SentinelSize] != '0'
             ? SentinelSize + 1
             : 0;
}

/// The kind of a directive, and the length of its keywords.
std::optional<std::pair<Kind, size_t>> classify(StringRef Sentinel,
                                                StringRef Text) {
  struct Pattern {
    StringRef Sentinel;
    Kind What;
    Regex Keywords;
    Pattern(StringRef Sentinel, Kind What, const std::string &Words)
        : Sentinel(Sentinel), What(What),
          Keywords("^( *" + Words + ")([^a-z0-9_]|$)", Regex::IgnoreCase) {}
  };
  static const Pattern Patterns[] = {
      {"dir$", Kind::OffloadBegin, "offload +begin"},
      {"dir$", Kind::OffloadEnd, "end *offload"},
      {"dir$", Kind::Transfer, "offload_transfer"},
      {"dir$", Kind::Wait, "offload_wait"},
      {"dir$", Kind::Offload, "(omp +)?offload"},
      {"dir$", Kind::Attributes, "attributes"},
      {"dir$", Kind::Options, "options"},
      {"dir$", Kind::OptionsEnd, "end *options"},
      {"$omp", Kind::Allocate, "allocat(e|ors)"},
      {"$omp", Kind::AllocateEnd, "end *allocators"},
      {"$omp", Kind::Target, "target"},
      {"$omp", Kind::ParallelDo, "parallel *do"},
      {"$omp", Kind::ParallelDoEnd, "end *parallel *do"}};
  if (Sentinel == "$acc")
    return std::pair{Kind::OpenACC, 0};
  SmallVector<StringRef> Parts;
  for (const Pattern &P : Patterns)
    if (P.Sentinel == Sentinel && P.Keywords.match(Text, &Parts))
      return std::pair{P.What, Parts[1].size()};
  return std::nullopt;
}

} // namespace

bool Form::isComment(StringRef Line) const {
  return Line.trim().empty() ||
         (Line.ltrim().starts_with("!") && !(IsFixed && afterMark(Line))) ||
         (IsFixed && StringRef("cC*dD").contains(Line[0]));
}

StringRef DirectiveLines::name() const {
  constexpr StringRef Names[] = {
      "offload",          "offload begin",  "end offload",
      "offload_transfer", "offload_wait",   "attributes offload",
      "options",          "end options",    "OpenACC",
      "omp allocate",     "omp allocators", "omp target",
      "parallel do",      "end parallel do"};
  return Names[What];
}

bool DirectiveLines::isSite() const {
  return isExecutable() || (What == OpenACC && !Tokens.empty() &&
                            is_contained({"data", "enter", "exit", "update"},
                                         StringRef(Tokens[0].Text).lower()));
}

File::File(std::string Path, std::string Bytes, Form Style)
    : SourceFile(std::move(Path), std::move(Bytes)), Style(Style) {
  std::string Shadow = Original;
  bool Continues = false;
  for (unsigned At = lineStart(0); At < Original.size(); At = lineEnd(At)) {
    const StringRef Line = lineAt(At).rtrim("\r\n");
    const bool IsKept = Continues || (Line.ltrim().starts_with("#") &&
                                      !(Style.IsFixed && afterMark(Line)));
    Continues = IsKept && Line.ends_with("\\");
    if (!IsKept)
      Shadow.replace(At, Line.size(), Line.size(), ' ');
  }
  rewrite({{0, unsigned(Original.size()), std::move(Shadow)}});
  for (const Outline::Include &Line : outline().Includes)
    Includes[lineStart(Line.Begin)] = Line.Name;
  for (unsigned At = lineStart(0); At < Original.size();)
    At = scanLine(At);
}

/// Appends the directive's lines to Text, with blanks for all but its words.
void File::readContinued(DirectiveLines &D, unsigned Start, std::string &Text) {
  const std::string Sentinel = sentinelOf(lineAt(D.Begin), Style).second;
  for (unsigned At = D.Begin; At < Original.size();) {
    StringRef Line = lineAt(At).rtrim("\r\n");
    if (Style.IsFixed)
      Line = Line.take_front(Style.Columns);
    const StringRef Rest = Line.substr(Start);
    StringRef Words = Rest.take_front(commentIn(Rest)).rtrim();
    if (const StringRef Comment = Rest.substr(commentIn(Rest));
        !Comment.empty())
      D.Comments += Comment.str() + "\n";
    const bool Announced = Words.consume_back("&");
    Text.resize(At + Start - D.Begin, ' ');
    Text += Words;
    D.End = lineEnd(At);
    if (!Announced && !Style.IsFixed)
      return;

    std::string Between;
    bool Interrupted = false;
    for (At = D.End; At < Original.size(); At = lineEnd(At)) {
      Line = lineAt(At);
      const bool IsHash =
          !StringRef(text()).slice(At, lineEnd(At)).trim().empty();
      if (!IsHash &&
          (!Style.isComment(Line) || !sentinelOf(Line, Style).second.empty()))
        break;
      Interrupted |= IsHash;
      if (!Line.trim().empty())
        Between += Line.rtrim().str() + "\n";
    }
    if (At >= Original.size())
      return;
    if (const auto [Place, Letters] = sentinelOf(Line, Style);
        !Letters.empty()) {
      Start = Place + SentinelSize;
      const bool IsMarked = Style.IsFixed && !Place && Start < Line.size() &&
                            !isSpace(Line[Start]) && Line[Start] != '0';
      if (Letters != Sentinel || (!Announced && !IsMarked))
        return;
      Start += IsMarked;
    } else {
      Start = Style.IsFixed ? afterMark(Line) : 0;
      if (Sentinel != "dir$" || (!Announced && !Start))
        return;
    }
    if (Line.substr(Start).ltrim().starts_with("&"))
      Start = Line.find('&', Start) + 1;
    D.Comments += Between;
    D.IsInterrupted |= Interrupted;
  }
}

/// Returns the offset of the next line to scan.
unsigned File::scanLine(unsigned Offset) {
  const StringRef Line = lineAt(Offset);
  const auto [Place, Sentinel] = sentinelOf(Line, Style);
  if (Sentinel.empty()) {
    static const Regex Statement(
        "^(include *['\"]([^'\"]+)['\"]|module +([a-z0-9_]+) *(!|;|$)|"
        "(use( *,[ a-z_]*)? *::|use |submodule *\\() *([a-z0-9_]+))",
        Regex::IgnoreCase);
    const StringRef Code = Line.trim();
    SmallVector<StringRef> Parts;
    if (any_of(ArrayRef<StringRef>{"inc", "mod", "use", "subm"},
               [&](StringRef Word) {
                 return Code.starts_with_insensitive(Word);
               }) &&
        Statement.match(Code, &Parts)) {
      if (!Parts[2].empty())
        Includes[Offset] = Parts[2];
      else if (!Parts[3].empty())
        Modules.push_back(Parts[3].lower());
      else
        Uses.push_back(Parts[7].lower());
    }
    return lineEnd(Offset);
  }

  DirectiveLines D{Kind::Offload, Offset, Offset, unsigned(Offset + Place)};
  std::string Text;
  readContinued(D, Place + SentinelSize, Text);
  std::ranges::replace(Text, '\t', ' ');
  const auto Found = classify(Sentinel, Text);
  if (!Found)
    return D.End;
  D.What = Found->first;
  bool IsOurs = true;
  if (D.What == Kind::Attributes || D.What == Kind::Options) {
    static const Regex Offload("offload *:|offload_attribute_target",
                               Regex::IgnoreCase);
    IsOurs = Offload.match(StringRef(Text).split("::").first);
  }
  if (D.What == Kind::Options)
    OpenOptions.push_back(IsOurs);
  if (D.What == Kind::OptionsEnd) {
    IsOurs = !OpenOptions.empty() && OpenOptions.back();
    OpenOptions.resize(OpenOptions.size() - !OpenOptions.empty());
  }
  D.Tokens = lexTokens(Text.substr(Found->second));
  for (Token &T : D.Tokens)
    T.Offset += Offset + Found->second;
  if (D.isExecutable())
    D.Tokens.push_front({clang::tok::raw_identifier,
                         D.What == Kind::Transfer || D.What == Kind::Wait
                             ? D.name().str()
                             : "offload",
                         D.At});
  const unsigned Next = D.End;
  if (IsOurs)
    Directives.emplace(Offset, std::move(D));
  return Next;
}

} // namespace leo::fortran
