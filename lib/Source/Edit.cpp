#include "Source/Edit.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

namespace leo {

EditedText::EditedText(llvm::StringRef Original, std::vector<Edit> Edits) {
  llvm::stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Begin, A.End) < std::tie(B.Begin, B.End);
  });
  const bool UsesCrLf = Original.detectEOL() == "\r\n";
  unsigned Done = 0;
  for (const Edit &E : Edits) {
    assert(E.Begin >= Done && "edits overlap");
    Text += Original.slice(Done, E.Begin);
    const unsigned NewBegin = Text.size();
    for (char C : E.Text) {
      if (C == '\n' && UsesCrLf && !Text.ends_with('\r'))
        Text += '\r';
      Text += C;
    }
    Changes.push_back({E.Begin, E.End, NewBegin, unsigned(Text.size())});
    Done = E.End;
  }
  Text += Original.substr(Done);
}

unsigned EditedText::originalOffset(unsigned Offset) const {
  auto Next = llvm::partition_point(
      Changes, [&](const Change &C) { return C.NewBegin <= Offset; });
  if (Next == Changes.begin())
    return Offset;
  const Change &C = *std::prev(Next);
  return Offset < C.NewEnd ? C.OldBegin : C.OldEnd + (Offset - C.NewEnd);
}

unsigned EditedText::editedOffset(unsigned Offset) const {
  auto Next = llvm::partition_point(
      Changes, [&](const Change &C) { return C.OldBegin <= Offset; });
  if (Next == Changes.begin())
    return Offset;
  const Change &C = *std::prev(Next);
  return Offset < C.OldEnd ? C.NewBegin : C.NewEnd + (Offset - C.OldEnd);
}

unsigned EditedText::editedStart(unsigned Offset) const {
  auto First = llvm::partition_point(
      Changes, [&](const Change &C) { return C.OldBegin < Offset; });
  return First != Changes.end() && First->OldBegin == Offset
             ? First->NewBegin
             : editedOffset(Offset);
}

} // namespace leo
