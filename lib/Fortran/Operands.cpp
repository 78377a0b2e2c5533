#include "Fortran/Operands.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

constexpr StringLiteral Integer = "integer(8)";

const Reference *sectionOf(const Place &Where) {
  return Where.Slices.empty() ? nullptr : Where.Slices[0].Start->Each.get();
}

/// The length that stands in place of a section, if there is one.
const Expr *lengthOf(const Place &Where) {
  return Where.Slices.empty() || sectionOf(Where) ||
                 Where.Slices[0].Length->Text.empty()
             ? nullptr
             : &*Where.Slices[0].Length;
}

std::string rootOf(StringRef Text) {
  return Text.take_until([](char C) { return C == '%' || C == '('; })
      .trim()
      .lower();
}

} // namespace

Operands::Operands(const Offload &O, const Plan &P) : O(O) {
  // Run on the host, a region changes what it would not copy back.
  if (O.S.Body && P.isConditional())
    for (const Use &U : O.S.Body->Uses)
      if (U.Written || U.PointeeWritten)
        Changed.insert(rootOf(U.What.Text));
  for (const Motion &M : P.Motions)
    if (M.Out)
      Changed.insert(rootOf((M.Host ? *M.Host : M.Device).What.Text));
}

std::string Operands::hold(StringRef Type, StringRef Role,
                           const std::string &Value) {
  std::string Name = "leo_" + Role.str();
  for (unsigned Number = 2; !Names.insert(Name).second; ++Number)
    Name = "leo_" + Role.str() + std::to_string(Number);
  Declarations.push_back(Type.str() + " :: " + Name);
  Assignments.push_back(Name + " = " + Value);
  return Name;
}

std::string Operands::value(const Expr &E, StringRef Type, StringRef Role) {
  if (E.IsPure && none_of(E.Reads, [&](const std::string &Name) {
        return Changed.contains(StringRef(Name).lower());
      }))
    return E.Text;
  std::string &Name = Held[E.Id];
  if (Name.empty())
    Name = hold(Type, Role, E.Text);
  return Name;
}

std::string Operands::number(const Expr &E, StringRef Role) {
  return value(E, Integer, Role);
}

std::string Operands::condition(const Expr &E, StringRef Role) {
  return E.isTrue() ? "" : E.isFalse() ? ".false." : value(E, "logical", Role);
}

/// A tag is a value, but a variable that is never given one is an address.
std::string Operands::tag(const Expr &E) {
  const Parse &P = *O.In;
  const auto Found = O.Place->Visible.find(rootOf(E.Text));
  const bool IsName = E.IsAtom && !E.Value && Found != O.Place->Visible.end();
  if (IsName) {
    const Entity &Tag = P.Seen.Entities[Found->second];
    if (Tag.What == Entity::Variable && !Tag.IsInitialized &&
        Tag.Where != Entity::Dummy &&
        none_of(P.Seen.Mentions, [&](const Mention &M) {
          return M.Of == Found->second && M.How != Mention::Read;
        }))
      // Another file may assign a static one.
      return (Tag.Where == Entity::Local ? "loc(" : "leo_static_tag(") +
             E.Text + ")";
  } else if (E.IsAtom && E.Reads.size() == 1 && E.Reads[0] == E.Text) {
    return "loc(" + E.Text + ")";
  }
  return number(E, "tag");
}

std::string Operands::lowerBound(const Place &Where, unsigned Dimension) const {
  const Entity &E = entity(Where);
  if (!E.LowerBounds[Dimension].empty())
    return E.LowerBounds[Dimension];
  return "lbound(" + Where.What.Text + ", " + std::to_string(Dimension + 1) +
         ")";
}

std::string Operands::subscripted(const Place &Where,
                                  ArrayRef<Subscript> Section, bool ForMap) {
  std::vector<std::string> Parts;
  for (const Subscript &S : Section) {
    const std::string Start = S.Start ? number(*S.Start, "first") : "";
    if (S.isIndex())
      Parts.push_back(ForMap ? Start + ":" + Start : Start);
    else
      Parts.push_back(Start + ":" +
                      (S.Length ? number(*S.Length, "last") : "") +
                      (S.Stride ? ":" + number(*S.Stride, "step") : ""));
  }
  return Where.What.Text + (Parts.empty() ? "" : "(" + join(Parts, ", ") + ")");
}

std::string Operands::firstElement(const Place &Where, bool ForMap) {
  const Reference *Section = sectionOf(Where);
  std::vector<Subscript> First;
  for (unsigned D = 0; D < entity(Where).Rank; ++D) {
    const std::optional<Expr> Start =
        Section ? Section->Subscripts[D].Start : std::nullopt;
    First.push_back(
        {Start && !Start->Text.empty() ? *Start : Expr{lowerBound(Where, D)}});
  }
  return subscripted(Where, First, ForMap);
}

ListItem Operands::counted(const Place &Where, const std::string &Count) {
  return {firstElement(Where, true),
          "call leo_length(" + firstElement(Where, false) + ", " + Count + ")"};
}

ListItem Operands::section(const Place &Where) {
  if (const Reference *Section = sectionOf(Where))
    return {subscripted(Where, Section->Subscripts, true)};
  const Expr *Length = lengthOf(Where);
  const Entity &E = entity(Where);
  if (!Length || !E.Rank)
    return {Where.What.Text};
  const std::string Count = number(*Length, "count");
  if (E.Rank > 1 || E.LowerBounds[0] != "1" || Length->is(0))
    return counted(Where, Count);
  return {Where.What.Text + "(1:" + Count + ")"};
}

ListItem Operands::anchor(const Motion &M) {
  Place Where = M.Device;
  if (M.Allocation)
    Where.Slices = {*M.Allocation};
  if (!sectionOf(Where) && !lengthOf(Where) &&
      entity(Where).Held != Entity::AssumedSize)
    return {Where.What.Text};
  return {firstElement(Where, true)};
}

/// A section's buffer starts at the array's first element.
ListItem Operands::allocation(const Motion &M) {
  if (M.Allocation)
    return section({M.Device.What, {*M.Allocation}});
  const Reference *Section = sectionOf(M.Device);
  if (!Section)
    return section(M.Device);
  std::vector<Subscript> Leading(Section->Subscripts.size());
  const Subscript &Last = Section->Subscripts.back();
  if (Last.isWhole() || (Last.Stride && !(Last.Stride->Value > 0)))
    return {M.Device.What.Text};
  Leading.back() = {Expr{lowerBound(M.Device, Leading.size() - 1)},
                    Last.isIndex() ? Last.Start : Last.Length};
  return {subscripted(M.Device, Leading, true)};
}

std::pair<std::string, std::string> Operands::argument(const Place &Where) {
  if (const Reference *Section = sectionOf(Where))
    return {subscripted(Where, Section->Subscripts, false), ""};
  if (const Expr *Length = lengthOf(Where))
    return {entity(Where).IsContiguous ? firstElement(Where, false)
                                       : Where.What.Text,
            number(*Length, "count")};
  return {Where.What.Text, ""};
}

} // namespace leo::fortran
