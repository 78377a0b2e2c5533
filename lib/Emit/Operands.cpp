#include "Emit/Operands.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

bool isWord(llvm::StringRef Text) {
  return llvm::all_of(Text,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

std::string bracket(const std::string &Text) {
  return isWord(Text) ? Text : "(" + Text + ")";
}

std::string scaled(const std::string &Count, const std::string &Scale) {
  return Scale.empty() || Count == "0" ? Count
         : Count == "1"                ? Scale
                                       : "(" + Count + ") * " + Scale;
}

std::string role(const Object &O, llvm::StringRef What) {
  std::string Name = O.isPart() && isWord(O.Path) ? O.Path : O.Root.Name;
  return What.empty() ? Name : Name + "_" + What.str();
}

bool isThis(const Object &O) {
  return O.Root.Where == Variable::This && !O.isPart();
}

template <class Function>
void forEachExpression(const Directive &D, Function Visit) {
  auto VisitRange = [&](const Subscript &S) {
    for (const auto *E : {&S.Start, &S.Length, &S.Stride})
      Visit(*E);
  };
  for (const Item &I : D.Items) {
    for (const auto *E :
         {&I.Mods.Length, &I.Mods.AllocIf, &I.Mods.FreeIf, &I.Mods.Align})
      Visit(*E);
    for (const Reference *R : {&I.Ref, I.Mods.Into ? &*I.Mods.Into : nullptr,
                               I.Mods.Alloc ? &*I.Mods.Alloc : nullptr})
      if (R)
        llvm::for_each(
            llvm::ArrayRef(R->Subscripts).drop_front(R->leadingIndices()),
            VisitRange);
  }
}

} // namespace

std::string itemTraits(const Object &O) {
  return "leo_item<__typeof__(" + O.Text + ")>";
}

Operands::Operands(const Plan &P) : P(P) {
  for (const Motion &M : P.Motions)
    if (M.Out) {
      const Object &O = M.Host ? M.Host->What : M.Device.What;
      // Any name may be a member.
      Changed.insert({O.Root.Where == Variable::This ? "" : O.Root.Name, "*"});
    }
}

bool Operands::mustHoist(const Expr &E) const {
  return E.Id &&
         (!E.IsPure ||
          (IsLate && llvm::any_of(E.Reads, [&](const std::string &Name) {
             return Changed.contains(Name) || Changed.contains("");
           })));
}

std::string Operands::hoist(llvm::StringRef Type, llvm::StringRef Role,
                            const std::string &Value) {
  std::string Name = "leo_" + Role.str();
  for (int Number = 2; !Names.insert(Name).second; ++Number)
    Name = "leo_" + Role.str() + std::to_string(Number);
  Lines.push_back(
      Type.str() + " " + Name + " = " +
      (Guard.empty() ? Value : Guard + " ? " + bracket(Value) + " : 0") + ";");
  return Name;
}

std::string Operands::value(const Expr &E, llvm::StringRef Role) {
  if (const auto Found = Hoisted.find(E.Id); Found != Hoisted.end())
    return Found->second;
  return mustHoist(E) ? Hoisted[E.Id] = hoist("const long", Role, E.Text)
                      : E.Text;
}

std::string Operands::operand(const Expr &E, llvm::StringRef Role) {
  const std::string Text = value(E, Role);
  return E.IsAtom || Hoisted.contains(E.Id) ? Text : "(" + Text + ")";
}

std::string Operands::flag(const Expr &E, llvm::StringRef Role) {
  if (mustHoist(E) && !Hoisted.contains(E.Id))
    Hoisted[E.Id] = hoist("const int", Role, "!!(" + E.Text + ")");
  return E.isTrue() ? "" : value(E, Role);
}

std::string Operands::tag(const Expr &E) {
  if (mustHoist(E) && !Hoisted.contains(E.Id))
    Hoisted[E.Id] = hoist("char *const", "event", "leo_tag(" + E.Text + ")");
  return Hoisted.contains(E.Id) ? Hoisted[E.Id] : "leo_tag(" + E.Text + ")";
}

Operands::Base Operands::base(const Motion &M) {
  const Object &O = M.Device.What;
  auto Alias = [&](llvm::StringRef Type, const std::string &Value) {
    std::string &Name = Aliases[O.Text];
    return Name.empty() ? Name = hoist(Type, role(O, "data"), Value) : Name;
  };
  if (M.Where == Home::Either)
    return {Alias("char *const", itemTraits(O) + "::first(" + O.Text + ")"),
            ""};
  // The pointer of a targetptr item changes, so it can have no alias.
  const bool IsFlat = O.Type.To == Shape::Void || O.Type.To == Shape::Opaque ||
                      M.Device.CountsScalars;
  if (IsFlat && !M.Device.Slices.empty()) {
    std::string Scale;
    if (O.Type.To == Shape::Rows)
      Scale = "sizeof " + std::string(O.Type.Rank, '*') + O.Text;
    return {M.Where == Home::Buffer ? Alias("char *const", "(char *)" + O.Text)
                                    : "((char *)" + O.Text + ")",
            Scale};
  }
  if (IsLate && M.Where == Home::Buffer && !M.Repeat &&
      O.Text.find('[') != std::string::npos)
    return {Alias("__typeof__(" + O.Text + ") const", O.Text), ""};
  return {O.Text, ""};
}

std::string Operands::range(const Motion &M, const std::string &Start,
                            const std::string &Length) {
  if (isThis(M.Device.What))
    return "this[0:1]";
  const Base B = base(M);
  // A length that starts with a colon would join the section's own.
  return B.Text + "[" + scaled(Start, B.Scale) +
         (Length.starts_with(':') ? ": " : ":") + scaled(Length, B.Scale) + "]";
}

std::string Operands::start(const Motion &M) {
  if (M.Device.Slices.empty())
    return "0";
  const Subscript &S = M.Allocation ? *M.Allocation : M.Device.Slices[0];
  return value(*S.Start, role(M.Device.What, "start"));
}

std::string Operands::section(const Motion &M) {
  const Object &O = M.Device.What;
  if (M.Where == Home::Either)
    return range(M, "0", itemTraits(O) + "::bytes(" + O.Text + ")");
  if (M.Device.Slices.empty())
    return O.Text;
  const Subscript &S = M.Device.Slices[0];
  const std::string Start = value(*S.Start, role(O, "start"));
  return range(M, Start, S.Length ? value(*S.Length, role(O, "length")) : "1");
}

std::string Operands::anchor(const Motion &M) {
  return range(M, start(M), "0");
}

std::string Operands::anchorAddress(const Motion &M) {
  const std::string Start = start(M);
  if (Start == "0")
    return M.Device.What.Text;
  const Base B = base(M);
  return "&" + B.Text + "[" + scaled(Start, B.Scale) + "]";
}

std::string Operands::end(const Motion &M) {
  const Object &O = M.Device.What;
  const Subscript &S = M.Allocation ? *M.Allocation : M.Device.Slices[0];
  const std::string Start = operand(*S.Start, role(O, "start"));
  std::string Span = S.Length ? operand(*S.Length, role(O, "length")) : "1";
  if (S.Stride) {
    const std::string Stride = operand(*S.Stride, role(O, "stride"));
    Span = "(" + Span + " - 1) * " + Stride + " + 1";
    if (S.Stride->Value.value_or(0) <= 0)
      Span = "(" + Stride + " < 0 ? 1 : " + Span + ")";
  }
  return S.Start->is(0) ? Span : Start + " + " + Span;
}

std::string Operands::allocation(const Motion &M, const std::string &Device,
                                 std::string *LookUp) {
  if (M.Where == Home::Either)
    return section(M);
  const Object &O = M.Device.What;
  if (const auto &Own = M.Allocation) {
    const std::string Start = start(M);
    return range(M, Start,
                 Own->Length ? value(*Own->Length, role(O, "room")) : "1");
  }
  const Subscript &S = M.Device.Slices[0];
  if (S.Start->is(0) || M.Repeat)
    return M.Device.isContiguous() && S.Start->is(0) ? section(M)
                                                     : range(M, "0", end(M));
  // A new buffer runs from element 0; in one that exists only the slice must
  // fit.
  const std::string End = end(M);
  const std::string First = "leo_is_mapped(" + Device + ", " +
                            anchorAddress(M) + ") ? " + start(M) + " : 0";
  const std::string From = LookUp ? hoist("long", role(O, "from"), "0")
                                  : hoist("const long", role(O, "from"), First);
  if (LookUp)
    *LookUp = From + " = " + First + ";";
  return range(M, From, End + " - " + From);
}

std::string Operands::allocatedBytes(const Motion &M) {
  const Object &O = M.Device.What;
  if (M.Where == Home::Either)
    return itemTraits(O) + "::bytes(" + O.Text + ")";
  if (O.Type.To == Shape::Void || O.Type.To == Shape::Opaque)
    return end(M);
  return scaled(end(M),
                "sizeof " +
                    std::string(M.Device.CountsScalars ? O.Type.Rank : 1, '*') +
                    O.Text);
}

std::string Operands::descriptor(const Place &Where) {
  const Object &O = Where.What;
  if (Where.Slices.empty())
    return "leo_bytes(&" + O.Text + ", sizeof " + O.Text + ")";
  std::string Array =
      O.Type.To == Shape::Void ? "((char *)" + O.Text + ")" : O.Text;
  for (unsigned Level = 1; Where.CountsScalars && Level < O.Type.Rank; ++Level)
    Array += "[0]";
  std::string First = "&" + Array;
  std::vector<std::string> Levels = {Array};
  for (const Subscript &S : Where.Slices) {
    First += "[" + (S.Start ? value(*S.Start, role(O, "start")) : "0") + "]";
    Levels.push_back(Levels.back() + "[0]");
  }
  std::string Text;
  for (size_t I = Where.Slices.size(); I-- > 0;) {
    const Subscript &S = Where.Slices[I];
    const std::string Step = "sizeof " + Levels[I + 1];
    const std::string Count = S.Length ? value(*S.Length, role(O, "length"))
                              : S.isWhole()
                                  ? "sizeof " + Levels[I] + " / " + Step
                                  : "1";
    if (Text.empty() && !S.Stride) {
      Text = "leo_span(" + First + ", " + Count + ")";
    } else if (!S.isIndex()) {
      Text = "leo_repeat(" +
             (Text.empty() ? "leo_span(" + First + ", 1)" : Text) + ", " +
             Count + ", " +
             (S.Stride ? operand(*S.Stride, role(O, "stride")) + " * (long)"
                       : "") +
             Step + ")";
    }
  }
  return Text;
}

std::vector<std::string> Operands::declarations() {
  forEachExpression(*P.D, [&](const std::optional<Expr> &E) {
    if (E && !E->IsPure && Hoisted.try_emplace(E->Id).second)
      Lines.push_back((Guard.empty() ? "" : "if (" + Guard + ") ") + "(void)(" +
                      E->Text + ");");
  });
  return Lines;
}

} // namespace leo
