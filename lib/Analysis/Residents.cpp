#include "Analysis/Residents.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {

const Use *findUse(const Sighting &S, const Variable &V) {
  if (S.Body)
    for (const Use &U : S.Body->Uses)
      if (U.What.Root.Declared == V.Declared && U.What.Root.Name == V.Name)
        return &U;
  return nullptr;
}

Expr allocFlag(const Item &I) {
  return I.Mods.AllocIf.value_or(Expr::literal(I.Way != Direction::NoCopy));
}

Expr freeFlag(const Item &I) {
  return I.Mods.FreeIf.value_or(Expr::literal(I.Way != Direction::NoCopy));
}

std::vector<Subscript> valueSlices(const Object &O, const Reference &Ref,
                                   const std::optional<Expr> &Length) {
  std::vector<Subscript> Slices(Ref.Subscripts.begin() + O.Indices,
                                Ref.Subscripts.end());
  // Whether a length counts rows or scalars, the whole array covers it.
  if (Slices.empty() && Length && O.Type.What == Shape::Array &&
      (O.Type.Rank == 1 || Length->is(0)))
    Slices.push_back({Expr::literal(0), Length});
  while (!Slices.empty() && Slices.back().isWhole())
    Slices.pop_back();
  if (Slices.size() == 1 && Slices[0].Length && Slices[0].Start->is(0) &&
      !Slices[0].Stride && O.Type.Bound && Slices[0].Length->is(*O.Type.Bound))
    Slices.clear();
  return Slices;
}

void Residents::addItem(const Sighting &S, const Item &I, const Object &O,
                        const Reference &Ref) {
  History &H = Histories[O.Root.key()];
  const Use *U = findUse(S, O.Root);
  const bool IsRead = U && !U->AssignedFirst,
             NoCopy = I.Way == Direction::NoCopy;
  const bool HasLength = I.Mods.Length || Ref.Subscripts.size() > O.Indices;
  if (HasLength)
    H.WithLength.insert(O.Path);
  const bool IsPointer = O.Type.What == Shape::Pointer ||
                         (O.Type.What == Shape::Dependent && HasLength);
  const bool RootIsValue = O.Root.Type.What != Shape::Pointer;
  if (IsPointer) {
    const bool MayKeep =
        NoCopy && !allocFlag(I).isTrue() && !freeFlag(I).isTrue();
    const Moment Now{S.Function, S.At.Offset, S.Loop};
    if (O.isPart()) {
      H.Certain |= RootIsValue && MayKeep && IsRead;
      return;
    }
    H.Certain |= I.Mods.Preallocated;
    if (MayKeep && IsRead)
      H.Reads.push_back(Now);
    if (!NoCopy || !allocFlag(I).isFalse())
      H.Sets.push_back(Now);
    return;
  }
  if (!RootIsValue)
    return;
  H.Certain |= O.Type.What == Shape::FunctionPointer || I.Mods.Into ||
               I.Mods.Extent || !valueSlices(O, Ref, I.Mods.Length).empty() ||
               (NoCopy && IsRead && !O.Type.IsConst) ||
               (S.D.What == Directive::Transfer && I.Way == Direction::Out);
  // A pointer to an array that was asked to stay may look it up.
  H.Certain |= O.Type.What == Shape::Array && !allocFlag(I).isFalse() &&
               !freeFlag(I).isTrue();
  // A variable in both clauses of one directive is simply inout.
  auto AlsoGoes = [&](Direction Way) {
    return llvm::any_of(S.D.Items, [&](const Item &Other) {
      return Other.Way == Way && Other.Ref.Base == I.Ref.Base;
    });
  };
  H.OutputIsRead |=
      I.Way == Direction::Out && (!U || IsRead) && !AlsoGoes(Direction::In);
  H.WasSent |= I.Way != Direction::Out && !AlsoGoes(Direction::Out);
}

void Residents::add(const Facts &F) {
  for (const Assignment &A : F.Assignments)
    Assignments.emplace(A.Variable, &A);
  for (const Sighting &S : F.Sightings) {
    if (S.Failure)
      continue;
    for (const auto &[I, Objects] : llvm::zip(S.D.Items, S.Objects))
      if (I.Mods.Into && I.Way == Direction::In)
        addItem(S, I, *Objects.second, *I.Mods.Into);
      else if (I.Way != Direction::Pin)
        addItem(S, I, Objects.first, I.Ref);
    for (const Use &U :
         S.Body ? llvm::ArrayRef(S.Body->Uses) : llvm::ArrayRef<Use>()) {
      const Shape::Kind Kind = U.What.Type.What;
      if (Kind == Shape::FunctionPointer)
        Histories[U.What.Root.key()].Certain = true;
      // What no clause names is sent too.
      if (Kind != Shape::Pointer &&
          llvm::none_of(S.D.Items, [&](const Item &I) {
            return I.Ref.Base == U.What.Root.Name;
          }))
        Histories[U.What.Root.key()].WasSent = true;
      if (!U.Written || (Kind != Shape::Pointer && Kind != Shape::Dependent))
        continue;
      History &H = Histories[U.What.Root.key()];
      H.AssignedOnDevice = true;
      // On the host, the region's assignment is to the variable itself.
      H.Certain |=
          Kind == Shape::Pointer && (S.D.If || S.D.Mode == Directive::Optional);
    }
  }
}

bool Residents::hostChangesPointer(const Variable &V, const History &H) const {
  auto Before = [](const Moment &A, const Moment &B) {
    return A.Function.File == B.Function.File &&
           (A.Offset < B.Offset || (A.Loop && A.Loop == B.Loop));
  };
  const auto [First, Last] = Assignments.equal_range(V.Declared);
  return std::any_of(First, Last, [&](const auto &Entry) {
    const Moment Change{Entry.second->At, Entry.second->At.Offset,
                        Entry.second->Loop};
    return llvm::any_of(
               H.Sets,
               [&](const Moment &Set) { return Before(Set, Change); }) &&
           llvm::any_of(H.Reads, [&](const Moment &Read) {
             return Before(Change, Read);
           });
  });
}

bool Residents::contains(const Variable &V) const {
  if (V.Where != Variable::Automatic && V.Where != Variable::StaticLocal &&
      V.Where != Variable::Global)
    return false;
  const auto Found = Histories.find(V.key());
  if (Found == Histories.end())
    return false;
  const History &H = Found->second;
  if (!H.Verdict)
    H.Verdict = H.Certain || (H.OutputIsRead && H.WasSent) ||
                (!H.Reads.empty() &&
                 (H.AssignedOnDevice || hostChangesPointer(V, H) ||
                  (V.Where == Variable::StaticLocal && !H.Sets.empty())));
  return *H.Verdict;
}

bool Residents::hasLength(const Object &O) const {
  const auto Found = Histories.find(O.Root.key());
  return Found != Histories.end() && Found->second.WithLength.contains(O.Path);
}

} // namespace leo
