// Writes statements and OpenMP directives within a source form's line length.

#ifndef LEO_FORTRAN_LAYOUT_H
#define LEO_FORTRAN_LAYOUT_H

#include "Fortran/File.h"
#include <utility>

namespace leo::fortran {

class Layout {
public:
  /// Lines are indented like the one at Offset.
  Layout(const File &In, unsigned Offset);

  void code(const std::string &Statement);
  void directive(const std::string &Words);
  /// A statement that opens or closes a construct.
  void open(const std::string &Statement) {
    code(Statement);
    ++Depth;
  }
  void close(const std::string &Statement) {
    --Depth;
    code(Statement);
  }
  std::string take() { return std::exchange(Text, ""); }

private:
  void wrap(std::string Start, const std::string &Again, llvm::StringRef Rest);
  std::string indent() const;

  bool IsFixed;
  size_t Indent, Depth = 0;
  std::string Text;
};

} // namespace leo::fortran

#endif
