#include "Analysis/Planner.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {

void Planner::report(Diag Id, unsigned Offset, std::vector<std::string> Args) {
  P.Findings.push_back({Id, Offset, std::move(Args)});
}

Object Planner::refined(Object O) const {
  if (O.Type.What == Shape::Dependent && Lasting.hasLength(O)) {
    O.Type.What = Shape::Pointer;
    O.Type.HoldsPointers = true;
    O.Type.IsConst = false;
    O.Type.Rank = 1;
    if (!O.isPart())
      O.Root.Type = O.Type;
  }
  return O;
}

bool Planner::isKept(const Variable &V) const {
  return V.Where == Variable::Marked || Lasting.contains(V);
}

bool Planner::holderIsNamed(const Object &O) const {
  return O.isPart() && O.Root.Type.What == Shape::Pointer &&
         llvm::any_of(Named, [&](const Object &N) {
           return !N.isPart() && N.Root.key() == O.Root.key();
         });
}

void Planner::keep(const Object &O) {
  if (!Lasting.contains(O.Root) || llvm::any_of(P.Kept, [&](const Object &K) {
        return K.Root.key() == O.Root.key();
      }))
    return;
  if (O.Root.Where == Variable::Automatic && !O.Root.Block)
    report(
        Diag::UnsupportedItem, S.At.Offset,
        {"the block that declares '" + O.Root.Name + "' is opened by a macro"});
  P.Kept.push_back(O.isPart() ? Object{O.Root, O.Root.Name, O.Root.Type} : O);
}

Motion *Planner::addValue(Place Where, bool In, bool Out, unsigned Offset) {
  const Object &O = Where.What;
  const bool IsRegion = S.D.What == Directive::Offload;
  const bool ThroughPointer = O.isPart() && O.Root.Type.What == Shape::Pointer;
  const bool IsConst = O.Type.IsConst && O.Type.What != Shape::Pointer;
  const bool IsKept =
      ThroughPointer ? holderIsNamed(O) || !IsRegion : isKept(O.Root);
  if (O.Type.What == Shape::FunctionPointer && O.isPart())
    report(Diag::UnsupportedItem, Offset,
           {"'" + O.Text + "' is a function pointer inside another object"});
  if (IsConst && O.Root.Where == Variable::Marked && !ThroughPointer)
    return nullptr;
  if (!IsKept && (!IsRegion || !findUse(S, O.Root)))
    return nullptr;
  keep(O);
  if (!Where.Slices.empty() && Where.Slices[0].Length &&
      Where.Slices[0].Length->is(0))
    In = Out = false;
  if (!IsKept && !Where.Slices.empty()) {
    // A member array is mapped whole, and the rest must come back unchanged.
    Where.Slices.clear();
    In |= Out;
  }
  Motion M{IsKept ? Home::Kept : Home::Value, std::move(Where)};
  M.In = In || (IsConst && !IsKept);
  M.Out = Out && !IsConst;
  M.MustExist = !ThroughPointer || IsRegion;
  const Use *U = findUse(S, M.Device.What.Root);
  M.IsWritten = U && U->Written;
  if (M.Device.What.Type.What == Shape::Dependent &&
      (In || Out || !ThroughPointer)) {
    if (IsKept || S.D.isAsynchronous() || M.Device.What.isPart() ||
        !(In || Out))
      P.NoPointers.push_back(M.Device.What);
    else
      M.Where = Home::Either;
    M.Alloc = M.Free = Expr::literal(M.Where == Home::Either);
  }
  return &P.Motions.emplace_back(std::move(M));
}

Motion &Planner::addBuffer(Place Where, bool In, bool Out) {
  Motion M{Home::Buffer, std::move(Where)};
  const Object &O = M.Device.What;
  const Subscript &First = M.Device.Slices.front();
  const bool Copies = !First.Length || !First.Length->is(0);
  M.In = In && Copies;
  M.Out = Out && Copies && !O.Type.IsConst;
  M.Alloc = M.Free = Expr::literal(1);
  const bool ThroughPointer = O.isPart() && O.Root.Type.What == Shape::Pointer;
  M.IsIndirect = ThroughPointer ? holderIsNamed(O) : isKept(O.Root);
  // An object that no clause names may have been kept by another function.
  M.Attach = M.IsIndirect || ThroughPointer;
  keep(O);
  return P.Motions.emplace_back(std::move(M));
}

void Planner::chooseQueue() {
  const bool IsRegion = S.D.What == Directive::Offload;
  const bool CopiesOut =
      llvm::any_of(P.Motions, [](const Motion &M) { return M.Out; });
  // A transfer that frees a buffer or carries a local ran code on the card, and
  // so took its turn among the regions.
  const bool TakesTurn =
      IsRegion || !P.Kept.empty() ||
      llvm::any_of(P.Motions, [&](const Motion &M) {
        return !M.Free.isFalse() || (CopiesOut && !M.Alloc.isFalse());
      });
  const bool Adopts = llvm::any_of(P.Motions, [](const Motion &M) {
    return M.Where == Home::Adopted && !M.Alloc.isFalse();
  });
  if (S.D.isAsynchronous() && !Adopts)
    P.Order = S.D.Stream  ? Queue::Stream
              : TakesTurn ? Queue::Regions
                          : Queue::Copies;
  P.FollowsRegions =
      P.Order == Queue::None && !IsRegion && TakesTurn && CopiesOut;
}

Plan makePlan(const Sighting &S, const Residents &Lasting) {
  Planner Builder{S, Lasting};
  Builder.P.Runs = S.D.What == Directive::Offload;
  Builder.addItems();
  if (Builder.P.Runs) {
    Builder.addUnnamed();
    if ((Builder.P.IsUncertain = S.Body->IsUncertain))
      Builder.report(Diag::UncertainRegion, S.At.Offset, {});
  }
  Builder.chooseQueue();
  return std::move(Builder.P);
}

} // namespace leo
