#include "Dialect/Sections.h"
#include "llvm/ADT/StringSet.h"

namespace leo::dialect {
namespace {

bool isSection(const Code &C, unsigned I) {
  if (!C[I].isCode() || !C.isGroup(I, "[") || !C.endsOperand(I - 1))
    return false;
  // An Objective-C message starts with two words.
  if (C[I + 1].isWord() && C[I + 2].isWord() && !C[I + 1].is("sizeof"))
    return false;
  return C.split(C.inside(I), ":").size() > 1;
}

/// Whether I is in a clause that some macro will put into a pragma.
bool isInClause(const Code &C, unsigned I) {
  for (unsigned Open = C[I].Parent; Open && !C[Open].is("{");
       Open = C[Open].Parent) {
    const Token &Name = C[Open - 1];
    if (Name.is("__pragma") ||
        (C[Open].is("(") &&
         (C[Open].Parent ? !C[C[Open].Parent].is("{") : Name.inMacro()) &&
         Name.isAny({"in",     "out",       "inout", "nocopy", "pin",
                     "into",   "alloc",     "map",   "to",     "from",
                     "depend", "reduction", "copy",  "copyin", "copyout",
                     "create", "present",   "host",  "self",   "device"})))
      return true;
  }
  return false;
}

} // namespace

Sections::Sections(const Code &C) : C(C), Marks(C.size()) {
  for (unsigned I = 1; I < C.size(); ++I)
    if ((isSection(C, I) && !isInClause(C, I)) ||
        (C[I].isCode() && C[I].is("__sec_implicit_index") &&
         C.isGroup(I + 1, "(")))
      Marks.set(I);
  if (Marks.any())
    findMacros();
}

/// A macro whose body is a mere value with sections is no statement. Unless the
/// program text uses it, it is taken for a part of a pragma.
void Sections::findMacros() {
  llvm::StringSet<> InText, InPragmas;
  for (unsigned I = 1; I < C.size(); ++I)
    if (C[I].isWord() && C[I].isCode())
      InText.insert(C[I].Text);
  for (const Directive &D : C.directives())
    if (!C.pragmaName(D).empty())
      for (unsigned I = D.Tokens.Begin; I < D.Tokens.End; ++I)
        InPragmas.insert(C[I].Text);

  for (const Directive &D : C.directives()) {
    const unsigned Name = D.Tokens.Begin + 2;
    const bool HasParameters = !C[Name + 1].inMacro();
    const Range Body{HasParameters ? C.skip(Name + 1) : Name + 1, D.Tokens.End};
    if (Body.empty() || !C[Body.Begin].inMacro() || !within(Body))
      continue;
    bool IsStatement = false;
    for (unsigned I = Body.Begin; I < Body.End; ++I)
      IsStatement |= C[I].assigns() || C[I].is(";");
    if (IsStatement || C[Body.End - 1].steps())
      continue;
    const int Section = Marks.find_first_in(Body.Begin, Body.End);
    const bool Simple = C[Section].is("[") && !C[Section + 1].is(":") &&
                        Marks.find_first_in(Section + 1, Body.End) < 0;
    Marks.reset(Body.Begin, Body.End);
    if (Simple && InText.contains(C[Name].Text) &&
        !InPragmas.contains(C[Name].Text))
      Macros[C[Name].Text] = {HasParameters ? C.inside(Name + 1) : Range{},
                              unsigned(Section)};
  }
  for (unsigned I = 1; I < C.size() && !Macros.empty(); ++I)
    if (C[I].isCode() && Macros.contains(C[I].Text))
      Marks.set(I);
}

bool Sections::isReduction(unsigned I) const {
  return C[I].isCode() && C[I].Text.starts_with("__sec_reduce") &&
         C.isGroup(I + 1, "(");
}

bool Sections::within(Range R) const {
  for (unsigned I = R.Begin; I < R.End;
       I = isReduction(I) ? C.skip(I + 1) : I + 1)
    if (Marks[I])
      return true;
  return false;
}

} // namespace leo::dialect
