// Folds steps into clauses. Each fold leaves the plan's effect the same.

#include "Analysis/Plan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {

llvm::StringRef addressedBy(const Expr &Tag) {
  llvm::StringRef Text = Tag.Text;
  if (!Tag.IsPure || !Text.consume_front("&"))
    return "";
  const llvm::StringRef Rest = Text.ltrim().drop_while(
      [](char C) { return llvm::isAlnum(C) || C == '_'; });
  return Rest.empty() ||
                 (Rest.starts_with('[') && Rest.find(']') + 1 == Rest.size())
             ? Text.ltrim()
             : "";
}

namespace {

bool isOneMap(const Motion &M) {
  return M.Device.isContiguous() && !M.Host && !M.Repeat &&
         M.Device.What.Type.What != Shape::FunctionPointer;
}

/// The range that is copied is the one that is allocated.
bool copiesItsAllocation(const Motion &M) {
  return M.Where == Home::Buffer && isOneMap(M) && !M.Allocation &&
         M.Device.Slices[0].Start->is(0);
}

void foldIntoRegion(Plan &P) {
  llvm::StringMap<int> Mentions;
  llvm::StringMap<int> Parts;
  for (const Motion &M : P.Motions) {
    Mentions[M.Device.What.Text] += M.Where != Home::Value;
    Parts[M.Device.What.Root.Name] +=
        M.Device.What.isPart() && (M.Where == Home::Kept || M.IsIndirect);
  }
  // Items are allocated in clause order, and the region's own come last.
  bool LaterAllocates = false;
  for (Motion &M : llvm::reverse(P.Motions)) {
    const Object &O = M.Device.What;
    const bool IsMarked = O.Root.Where == Variable::Marked && !O.isPart();
    const bool IsAlone =
        isOneMap(M) && Mentions[O.Text] == 1 && !Parts[O.Root.Name];
    if (M.Where == Home::Kept)
      M.CopiesInRegion = IsAlone && (IsMarked || M.Device.Slices.empty());
    if (M.Where == Home::Buffer && IsAlone && (!M.IsIndirect || IsMarked)) {
      M.CopiesInRegion = true;
      M.LivesInRegion = M.Alloc.isTrue() && M.Free.isTrue() &&
                        copiesItsAllocation(M) && !M.IsIndirect &&
                        !LaterAllocates;
      // OpenMP attaches a pointer member to a buffer that is new.
      M.Attach &= !M.LivesInRegion;
    }
    LaterAllocates |=
        M.Where == Home::Buffer && !M.Alloc.isFalse() && !M.LivesInRegion;
  }
}

void foldIntoDataDirectives(Plan &P) {
  for (Motion &M : P.Motions) {
    if (M.CopiesInRegion)
      continue;
    M.CopiesWithAllocation = M.In && M.Alloc.isTrue() && copiesItsAllocation(M);
    M.CopiesWithRelease = M.Out && M.Free.isTrue() && M.Where == Home::Buffer &&
                          isOneMap(M) && M.Device.Slices[0].Start->is(0);
  }
}

/// An empty region only moves data, after the regions before it.
void dropEmptyRegion(Plan &P) {
  const bool OnlyDirectives = llvm::all_of(P.Motions, [](const Motion &M) {
    return M.Where == Home::Buffer && isOneMap(M) && M.Alloc.Value &&
           M.Free.Value && !M.Attach;
  });
  if (!OnlyDirectives || llvm::none_of(P.Motions, [](const Motion &M) {
        return M.In || M.Out || M.Alloc.isTrue() || M.Free.isTrue();
      }))
    return;
  P.Runs = false;
  P.FollowsRegions = P.Order == Queue::None;
}

/// taskwait names no device and accepts a tag that nobody signalled, so it
/// serves only where neither can matter.
bool canWaitOnVariable(const Expr &Tag, const Sighting &S,
                       llvm::ArrayRef<const Sighting *> Earlier) {
  auto Device = [](const Sighting &Each) {
    return Each.D.Device ? Each.D.Device->Value : 0;
  };
  constexpr size_t MaxSearched = 64;
  bool IsSignalled = false;
  for (const Sighting *E : Earlier.take_back(MaxSearched)) {
    if (E->D.Signal->Text != Tag.Text)
      continue;
    if (!Device(*E) || Device(*E) != Device(S) || E->D.Stream)
      return false;
    IsSignalled |= !E->D.If && !E->D.Status &&
                   E->D.Mode != Directive::Optional && !E->NeedsBraces &&
                   S.At.Offset < E->BlockEnd &&
                   (!E->At.arm() || E->At.arm()->holds(S.At.Offset));
  }
  return IsSignalled && !addressedBy(Tag).empty() && Tag.Reads.size() == 1;
}

} // namespace

void simplify(Plan &P, const Sighting &S,
              llvm::ArrayRef<const Sighting *> Earlier) {
  if (P.Runs && S.Body->IsEmpty)
    dropEmptyRegion(P);
  // A host task has no map clauses.
  if (P.Runs && !(P.Lifted && P.Order != Queue::None))
    foldIntoRegion(P);
  foldIntoDataDirectives(P);
  // A release waits for the regions that use its buffer in any case.
  if (S.D.What == Directive::Transfer &&
      llvm::all_of(P.Motions, [](const Motion &M) {
        return !M.Out || M.CopiesWithRelease;
      }))
    P.FollowsRegions = false;
  P.WaitsOnVariables = !P.isConditional() && !S.D.Status &&
                       llvm::all_of(S.D.Waits, [&](const Expr &Tag) {
                         return canWaitOnVariable(Tag, S, Earlier);
                       });
}

} // namespace leo
