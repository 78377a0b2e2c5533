// Changes to a text, held as values until they are applied together.

#ifndef LEO_SOURCE_EDIT_H
#define LEO_SOURCE_EDIT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace leo {

/// Replaces the bytes [Begin, End). Line breaks in Text are written "\n".
struct Edit {
  unsigned Begin = 0;
  unsigned End = 0;
  std::string Text;

  bool operator==(const Edit &) const = default;
};

/// A text after edits, which can tell where each of its bytes came from.
class EditedText {
public:
  /// Edits must not overlap. Insertions at one offset keep their order, and
  /// come before a replacement that starts there. New line breaks take the
  /// style of Original.
  EditedText(llvm::StringRef Original, std::vector<Edit> Edits);

  const std::string &text() const { return Text; }

  /// The offset in the original. New text maps to the start of its edit.
  unsigned originalOffset(unsigned Offset) const;

  /// Where an original byte is now. A replaced byte maps to the start of the
  /// text that replaced it.
  unsigned editedOffset(unsigned Offset) const;

  /// The same, but before any text that was inserted there.
  unsigned editedStart(unsigned Offset) const;

private:
  struct Change {
    unsigned OldBegin, OldEnd, NewBegin, NewEnd;
  };
  std::string Text;
  std::vector<Change> Changes;
};

} // namespace leo

#endif
