#include "Source/SourceFile.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

static std::string replaced(std::string Text, bool Wanted, char Old, char New) {
  if (Wanted)
    llvm::replace(Text, Old, New);
  return Text;
}

SourceFile::SourceFile(std::string Path, std::string Bytes)
    : BreaksAreReturns(!llvm::StringRef(Bytes).contains('\n') &&
                       llvm::StringRef(Bytes).contains('\r')),
      Path(std::move(Path)),
      Original(replaced(std::move(Bytes), BreaksAreReturns, '\r', '\n')) {
  LineStarts.push_back(
      Original.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  for (size_t At = 0; (At = Original.find('\n', At)) != Original.npos;)
    LineStarts.push_back(++At);
  scan();
}

std::string SourceFile::asSaved(std::string Text) const {
  return replaced(std::move(Text), BreaksAreReturns, '\n', '\r');
}

void SourceFile::scan() {
  Tokens = lexRaw(text());
  FirstTokens.clear();
  for (const auto &[I, T] : llvm::enumerate(Tokens))
    FirstTokens.resize(T.Offset / BlockSize + 1, I);
  Contents.emplace(text(), Tokens);
  Arms.emplace(Tokens);
}

llvm::ArrayRef<RawToken> SourceFile::tokens(unsigned Begin,
                                            unsigned End) const {
  auto At = [&](unsigned Offset) {
    const size_t Block = Offset / BlockSize;
    return Block >= FirstTokens.size()
               ? tokens().end()
               : llvm::find_if(
                     tokens().drop_front(FirstTokens[Block]),
                     [&](const RawToken &T) { return T.Offset >= Offset; });
  };
  return {At(Begin), At(std::max(Begin, End))};
}

void SourceFile::rewrite(std::vector<Edit> Edits, std::vector<Finding> Found) {
  for (Finding &F : Found) {
    F.Offset = originalOffset(F.Offset);
    Findings.push_back(std::move(F));
  }
  if (Edits.empty())
    return;
  Layers.emplace_back(text(), std::move(Edits));
  scan();
}

unsigned SourceFile::originalOffset(unsigned Offset) const {
  for (const EditedText &Layer : llvm::reverse(Layers))
    Offset = Layer.originalOffset(Offset);
  return Offset;
}

unsigned SourceFile::offsetOfOriginal(unsigned Offset) const {
  for (const EditedText &Layer : Layers)
    Offset = Layer.editedOffset(Offset);
  return Offset;
}

unsigned SourceFile::lineOfOriginal(unsigned Offset) const {
  return std::max<unsigned>(
      llvm::upper_bound(LineStarts, Offset) - LineStarts.begin(), 1);
}

Diagnostic SourceFile::place(const Finding &F) const {
  const unsigned Line = lineOfOriginal(F.Offset);
  const unsigned Start = LineStarts[Line - 1];
  return {F.Id,
          Path,
          Line,
          std::max(F.Offset, Start) - Start + 1,
          messageOf(F),
          fixOf(F),
          llvm::StringRef(Original)
              .substr(Start)
              .split('\n')
              .first.rtrim('\r')
              .str()};
}

unsigned SourceFile::lineStart(unsigned Offset) const {
  return std::max<size_t>(llvm::StringRef(text()).rfind('\n', Offset) + 1,
                          LineStarts.front());
}

unsigned SourceFile::lineEnd(unsigned Offset) const {
  const size_t Break = text().find('\n', Offset);
  return Break == std::string::npos ? text().size() : Break + 1;
}

llvm::StringRef SourceFile::indentAt(unsigned Offset) const {
  return llvm::StringRef(text())
      .substr(lineStart(Offset))
      .take_while([](char C) { return C == ' ' || C == '\t'; });
}

bool SourceFile::startsLine(unsigned Offset) const {
  return lineStart(Offset) + indentAt(Offset).size() >= Offset;
}

} // namespace leo
