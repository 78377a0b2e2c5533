// A Fortran file's directives and includes, in every #if arm.
//
// Flang drops !dec$ lines and fails on LEO's continuation lines, so directives
// are found here, and hidden from it.

#ifndef LEO_FORTRAN_FILE_H
#define LEO_FORTRAN_FILE_H

#include "Source/SourceFile.h"
#include "Syntax/Macros.h"
#include <map>

namespace leo::fortran {

struct Form {
  bool IsFixed = false;
  unsigned Columns = 72; ///< Of fixed form.

  bool isComment(llvm::StringRef Line) const;
};

/// One directive, with its continuation lines.
struct DirectiveLines {
  enum Kind {
    Offload,
    OffloadBegin,
    OffloadEnd,
    Transfer,
    Wait,
    Attributes,
    Options,
    OptionsEnd,
    OpenACC,
    Allocate, ///< !$omp allocate or allocators
    AllocateEnd,
    Target, ///< !$omp target, and its data directives.
    ParallelDo,
    ParallelDoEnd,
  };

  Kind What;
  unsigned Begin, End; ///< Whole lines.
  unsigned At;         ///< Of the sentinel.
  /// What follows the keywords. For the five offload directives, the first is
  /// the name that the grammar of C gives them.
  TokenList Tokens;
  std::string Comments;       ///< Those inside it, as lines.
  bool IsInterrupted = false; ///< A preprocessor line stands inside it.

  llvm::StringRef name() const;
  bool isExecutable() const { return What <= Wait; }
  bool isLeo() const { return What <= OptionsEnd; }
  /// Flang is shown a CONTINUE in its place, at which names are looked up.
  bool isSite() const;
  /// Flang reads it as it stands.
  bool isPlainOpenMP() const { return What >= Target; }
};

/// Its text() holds only the preprocessor's lines, at their places in Original.
class File : public SourceFile {
public:
  File(std::string Path, std::string Original, Form Style);

  const Form Style;
  /// By the offset of their first line.
  std::map<unsigned, DirectiveLines> Directives;
  std::map<unsigned, std::string> Includes; ///< INCLUDE and #include.
  std::vector<std::string> Modules, Uses;   ///< Names, in lower case.

  /// The line that starts at Offset, with its line break.
  llvm::StringRef lineAt(unsigned Offset) const {
    return llvm::StringRef(Original).slice(Offset, lineEnd(Offset));
  }

private:
  unsigned scanLine(unsigned Offset);
  void readContinued(DirectiveLines &D, unsigned Start, std::string &Text);

  std::vector<bool> OpenOptions; ///< Whether each one is LEO's.
};

} // namespace leo::fortran

#endif
