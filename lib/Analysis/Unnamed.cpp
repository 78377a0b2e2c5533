// Plans what a region uses and no clause names. LEO makes all of it inout.

#include "Analysis/Planner.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

bool covers(llvm::StringRef Outer, llvm::StringRef Inner) {
  return Inner.consume_front(Outer) &&
         (Inner.empty() || Inner.starts_with('.'));
}

void addValue(Planner &B, const Object &O, bool Written) {
  if (Motion *M = B.addValue({O}, true, Written, B.S.At.Offset))
    M->IsNamed = false;
}

/// Naming only members does not copy the whole object.
bool addMembers(Planner &B, const Use &U,
                llvm::ArrayRef<const Object *> Parts) {
  if (Parts.empty() || U.Whole || llvm::any_of(Parts, [&](const Object *Part) {
        return llvm::StringRef(Part->Path).contains("[]") ||
               llvm::any_of(U.Members, [&](const Use &M) {
                 return M.What.Path != Part->Path &&
                        covers(M.What.Path, Part->Path);
               });
      }))
    return false;
  for (const Use &M : U.Members)
    if (llvm::none_of(Parts, [&](const Object *Part) {
          return covers(Part->Path, M.What.Path);
        }))
      addValue(B, M.What, M.Written);
  // A pointer member needs room on the device for the address of its buffer.
  for (const Object *Part : Parts)
    if (llvm::any_of(B.P.Motions, [&](const Motion &M) {
          return M.Where != Home::Value && M.Where != Home::Kept &&
                 !M.IsIndirect && M.Device.What.Text == Part->Text;
        })) {
      B.P.Motions.push_back({Home::Value, {*Part}});
      B.P.Motions.back().In = true;
    }
  return true;
}

void addPointer(Planner &B, const Object &O, const Use &U) {
  const bool IsThis = O.Root.Where == Variable::This;
  if (O.Type.To == Shape::Void || O.Type.To == Shape::Opaque)
    return addValue(B, O, U.Written);
  if (U.AssignedFirst) {
    B.keep(O);
    if (!B.isKept(O.Root))
      B.P.Unlisted.push_back(O);
    return;
  }
  if (!IsThis)
    B.report(Diag::OneElement, B.S.At.Offset, {O.Text, "that no clause names"});
  Expr Length{O.Text + " ? 1 : 0"};
  Length.Reads = {O.Root.Name};
  Place Element{O,
                {{Expr::literal(0), IsThis ? Expr::literal(1) : Length}},
                O.Type.To == Shape::Rows};
  B.addBuffer(std::move(Element), true, U.PointeeWritten).IsNamed = false;
}

bool writesThroughPointer(const Use &U) {
  return U.PointeeWritten || llvm::any_of(U.Members, writesThroughPointer);
}

/// Whether the region may write a lasting copy under another name. For a
/// scalar, that takes an item of one element.
bool mayBeWrittenThroughAlias(const Planner &B, const Object &O) {
  return B.isKept(O.Root) &&
         llvm::any_of(B.S.Body->Uses, writesThroughPointer) &&
         (O.Type.What != Shape::Scalar ||
          llvm::any_of(B.P.Motions, [](const Motion &M) {
            return M.Where == Home::Buffer && M.Device.Slices[0].Length &&
                   M.Device.Slices[0].Length->is(1);
          }));
}

void addUse(Planner &B, const Use &U) {
  const Object O = B.refined(U.What);
  std::vector<const Object *> Parts;
  for (const Object &N : B.Named) {
    if (N.Root.key() != O.Root.key())
      continue;
    if (!N.isPart())
      return;
    Parts.push_back(&N);
  }
  if (O.Root.Where == Variable::ThreadLocal)
    return B.report(
        Diag::UnsupportedItem, B.S.At.Offset,
        {"'" + O.Text + "' is thread-local, which OpenMP cannot map"});
  // The C library's own variables, such as stdout, were on the card already.
  if (O.Root.Where == Variable::System)
    return B.P.Unlisted.push_back(O);
  if (addMembers(B, U, Parts))
    return;
  if (O.Type.What == Shape::Pointer)
    return addPointer(B, O, U);
  // A function that the region calls may write a marked global too.
  addValue(B, O,
           U.Written || (O.Type.What == Shape::Dependent && U.PointeeWritten) ||
               (O.Root.Where == Variable::Marked && B.S.Body->HasCalls) ||
               mayBeWrittenThroughAlias(B, O));
}

} // namespace

void Planner::addUnnamed() {
  // The order of use may differ between configurations; this one does not.
  auto Uses = llvm::to_vector(llvm::make_pointer_range(S.Body->Uses));
  llvm::sort(Uses, [](const Use *A, const Use *B) {
    return A->What.Text < B->What.Text;
  });
  for (const Use *U : Uses)
    addUse(*this, *U);
}

} // namespace leo
