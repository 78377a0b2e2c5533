// Lays out new lines to match the code round them, and places them in a file.

#ifndef LEO_EMIT_LAYOUT_H
#define LEO_EMIT_LAYOUT_H

#include "Source/SourceFile.h"

namespace leo {

class Layout {
public:
  /// Pragmas are indented like the one at Offset, and code like what follows.
  Layout(const SourceFile &File, unsigned Offset);

  /// `#pragma omp` and the words, continued so as to fit the line.
  void pragma(llvm::ArrayRef<std::string> Words);
  void code(llvm::StringRef Statement);
  /// Opens a block, after Head if there is one. One that will hold the user's
  /// statement is not indented, since that stays where it is.
  void open(const std::string &Head, bool Indents = true);
  void close();
  /// Returns the lines so far, and starts again.
  std::string take() { return std::exchange(Text, ""); }

private:
  std::string indent() const;

  std::string PragmaIndent, CodeIndent, Text;
  /// Whether each open block indents its contents.
  std::vector<bool> Blocks;
};

/// Each puts whole lines beside the token that begins or ends at Offset.
Edit insertBefore(const SourceFile &File, unsigned Offset,
                  const std::string &Lines);
Edit insertAfter(const SourceFile &File, unsigned Offset,
                 const std::string &Lines);

/// Replaces a preprocessor directive by whole lines, and keeps its comments.
Edit replaceDirective(const SourceFile &File, unsigned Begin, unsigned End,
                      const std::string &Lines);

/// Removes text with the blanks after it, and its line if nothing else is
/// there.
Edit removeText(const SourceFile &File, unsigned Begin, unsigned End);

} // namespace leo

#endif
