// One of the user's files, as the LEO stages see it: after the rewrites that
// must come before Clang can parse it.

#ifndef LEO_SOURCE_SOURCEFILE_H
#define LEO_SOURCE_SOURCEFILE_H

#include "Report/Diagnostic.h"
#include "Source/Conditionals.h"
#include "Source/Edit.h"
#include "Source/Outline.h"
#include <deque>

namespace leo {

class SourceFile {
public:
  SourceFile(std::string Path, std::string Original);
  SourceFile(const SourceFile &) = delete;

  /// Its lines end in a lone CR, and Original has LF in their place.
  const bool BreaksAreReturns;
  const std::string Path, Original;
  bool Owned = true; ///< The caller wants it rewritten.
  /// What the earlier rewrites found, at offsets in Original.
  std::vector<Finding> Findings;

  const std::string &text() const {
    return Layers.empty() ? Original : Layers.back().text();
  }
  llvm::ArrayRef<RawToken> tokens() const { return Tokens; }
  /// The tokens that start in [Begin, End).
  llvm::ArrayRef<RawToken> tokens(unsigned Begin, unsigned End) const;
  const Outline &outline() const { return *Contents; }
  const Conditionals &conditionals() const { return *Arms; }

  /// Text with the file's own kind of line break.
  std::string asSaved(std::string Text) const;

  /// Changes text(), and so ends the life of all that refers to it.
  void rewrite(std::vector<Edit> Edits, std::vector<Finding> Found = {});

  unsigned originalOffset(unsigned Offset) const;
  unsigned offsetOfOriginal(unsigned Offset) const;
  /// The line that the user knows a byte of text() by.
  unsigned lineOf(unsigned Offset) const {
    return lineOfOriginal(originalOffset(Offset));
  }
  unsigned lineOfOriginal(unsigned Offset) const;
  /// F is at an offset in Original.
  Diagnostic place(const Finding &F) const;

  unsigned lineStart(unsigned Offset) const;
  /// Just past the line break.
  unsigned lineEnd(unsigned Offset) const;
  bool startsLine(unsigned Offset) const;
  llvm::StringRef indentAt(unsigned Offset) const;

private:
  void scan();

  std::deque<EditedText> Layers;
  std::vector<RawToken> Tokens;
  /// For each block of text, the first token that does not start before it.
  std::vector<unsigned> FirstTokens;
  static constexpr unsigned BlockSize = 32;
  std::optional<Outline> Contents;
  std::optional<Conditionals> Arms;
  std::vector<unsigned> LineStarts;
};

/// A byte of a SourceFile's text().
struct Position {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;

  explicit operator bool() const { return File; }
  auto operator<=>(const Position &) const = default;
  const Arm *arm() const {
    return File ? File->conditionals().armAt(Offset) : nullptr;
  }
};

} // namespace leo

#endif
