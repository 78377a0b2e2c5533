#include "Emit/Layout.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

constexpr size_t Width = 80;

/// The comments between two tokens, without line continuations.
std::vector<std::string> commentsIn(llvm::StringRef Gap) {
  std::vector<std::string> Comments;
  while (!(Gap = Gap.drop_until([](char C) { return C == '/'; })).empty()) {
    const size_t Length = Gap.starts_with("/*")
                              ? std::min(Gap.find("*/", 2), Gap.size() - 2) + 2
                              : Gap.size();
    Comments.push_back(Gap.take_front(Length).rtrim(" \t\r\n\\").str());
    Gap = Gap.drop_front(Length);
  }
  return Comments;
}

} // namespace

Layout::Layout(const SourceFile &File, unsigned Offset)
    : PragmaIndent(File.indentAt(Offset)) {
  const llvm::ArrayRef<RawToken> All = File.tokens();
  const RawToken *Here = File.tokens(Offset, ~0U).begin();
  auto IsCode = [](const RawToken &T) { return !T.InDirective; };
  const RawToken *Next =
      std::find_if(Here, std::min(Here + 1000, All.end()), IsCode);
  if (Next != All.end())
    CodeIndent =
        File.indentAt(Next->Offset).str() + (Next->is("}") ? "  " : "");
  if (!PragmaIndent.empty())
    CodeIndent = PragmaIndent;
}

std::string Layout::indent() const {
  return std::string(2 * llvm::count(Blocks, true), ' ');
}

void Layout::pragma(llvm::ArrayRef<std::string> Words) {
  const std::string Indent =
      PragmaIndent.empty() ? "" : PragmaIndent + indent();
  std::string Line = Indent + "#pragma omp";
  for (const std::string &Word : Words) {
    if (&Word != Words.begin() && Line.size() + Word.size() + 3 > Width)
      Text += std::exchange(Line, Indent + "   ") + " \\\n";
    Line += " " + Word;
  }
  Text += Line + "\n";
}

void Layout::code(llvm::StringRef Statement) {
  std::string Indent = CodeIndent + indent();
  // Break between the arguments of the outermost call.
  for (bool IsFirst = true; Indent.size() + Statement.size() > Width;
       IsFirst = false) {
    size_t Break = 0;
    int Depth = !IsFirst;
    for (size_t I = 0;
         I < Statement.size() && !Statement.take_front(I).contains('"'); ++I) {
      Depth += (Statement[I] == '(') - (Statement[I] == ')');
      if (Depth == 1 && Statement.substr(I).starts_with(", ") &&
          (!Break || Indent.size() + I < Width))
        Break = I + 1;
    }
    if (!Break)
      break;
    Text += Indent + Statement.take_front(Break).str() + "\n";
    Statement = Statement.drop_front(Break + 1);
    Indent += IsFirst ? "    " : "";
  }
  Text += Indent + Statement.str() + "\n";
}

void Layout::open(const std::string &Head, bool Indents) {
  code(Head.empty() ? "{" : Head + " {");
  Blocks.push_back(Indents);
}

void Layout::close() {
  Blocks.pop_back();
  code("}");
}

Edit insertBefore(const SourceFile &File, unsigned Offset,
                  const std::string &Lines) {
  if (File.startsLine(Offset))
    return {File.lineStart(Offset), File.lineStart(Offset), Lines};
  return {Offset, Offset, "\n" + Lines};
}

Edit insertAfter(const SourceFile &File, unsigned Offset,
                 const std::string &Lines) {
  const unsigned End = File.lineEnd(Offset);
  const llvm::StringRef Rest = llvm::StringRef(File.text()).slice(Offset, End);
  const bool EndsLine =
      llvm::all_of(File.tokens(Offset, End),
                   [](const RawToken &T) { return T.Text.empty(); }) &&
      Rest.count("/*") == Rest.count("*/") && !Rest.rtrim().ends_with('\\');
  if (!EndsLine)
    return {Offset, Offset, "\n" + Lines};
  return {End, End,
          Rest.ends_with('\n')
              ? Lines
              : "\n" + llvm::StringRef(Lines).drop_back().str()};
}

Edit replaceDirective(const SourceFile &File, unsigned Begin, unsigned End,
                      const std::string &Lines) {
  const llvm::StringRef Text = File.text();
  std::string Comments;
  unsigned Last = Begin;
  for (const RawToken &T : File.tokens(Begin, End + 1)) {
    for (const std::string &Comment : commentsIn(Text.slice(Last, T.Offset)))
      Comments += File.indentAt(Begin).str() + Comment + "\n";
    Last = T.end();
  }
  const unsigned Stop = File.lineEnd(End);
  std::string Result = (File.startsLine(Begin) ? "" : "\n") + Comments + Lines;
  if (Stop == Text.size() && !Text.ends_with('\n') && Result.ends_with('\n'))
    Result.pop_back();
  return {File.startsLine(Begin) ? File.lineStart(Begin) : Begin, Stop, Result};
}

Edit removeText(const SourceFile &File, unsigned Begin, unsigned End) {
  const llvm::StringRef Text = File.text();
  const llvm::StringRef Rest = Text.slice(End, File.lineEnd(End));
  if (Rest.trim().empty() && File.startsLine(Begin))
    return {File.lineStart(Begin), File.lineEnd(End), ""};
  const llvm::StringRef Before = Text.take_front(Begin);
  if (Rest.trim().empty() || Rest.starts_with(';') || Rest.starts_with(',') ||
      Rest.starts_with(')'))
    return {unsigned(std::max<size_t>(Before.rtrim(" \t").size(),
                                      File.startsLine(Begin) ? Begin : 0)),
            End, ""};
  if (Begin && !llvm::StringRef(" \t\n(").contains(Before.back()) &&
      !File.startsLine(Begin))
    return {Begin, End, ""};
  return {Begin, unsigned(End + Rest.size() - Rest.ltrim(" \t").size()), ""};
}

} // namespace leo
