// Plans the items that a directive's clauses name.

#include "Analysis/Planner.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

struct Operand {
  Object What;
  Reference Ref;
};

class ItemPlanner {
public:
  ItemPlanner(Planner &B, Item I, Operand Own, std::optional<Operand> Into)
      : B(B), I(std::move(I)), Device(std::move(Own)), Host(std::move(Into)) {
    if (Host && this->I.Way == Direction::In)
      std::swap(Device, *Host);
  }

  void run() {
    if (Device.What.Root.Where == Variable::ThreadLocal)
      return refuse("is thread-local, which OpenMP cannot map");
    if (I.Mods.Extent || I.Mods.AllocExtent || I.Mods.IntoExtent)
      return eachPointer();
    if (isPointer(Device) && !carriesBits())
      buffer();
    else
      value();
    // The other side of an into counts as named, and holds nothing.
    if (Host && findUse(B.S, Host->What.Root))
      B.keep(Host->What);
    if (Host && !isPointer(*Host) && !B.isKept(Host->What.Root) &&
        llvm::count_if(B.Named, [&](const Object &N) {
          return N.Root.key() == Host->What.Root.key();
        }) == 1)
      B.addValue({Host->What}, false, false, I.Ref.Offset);
  }

private:
  bool copiesIn() const {
    return I.Way == Direction::In || I.Way == Direction::InOut;
  }
  bool copiesOut() const {
    return I.Way == Direction::Out || I.Way == Direction::InOut;
  }
  static bool isSliced(const Operand &O) {
    return O.Ref.Subscripts.size() > O.What.Indices;
  }
  bool isPointer(const Operand &O) const {
    return O.What.Type.What == Shape::Pointer ||
           (O.What.Type.What == Shape::Dependent &&
            (I.Mods.Length || isSliced(O)));
  }

  /// A pointer with no element type and no length travels as it is.
  bool carriesBits() const {
    const Shape::Target To = Device.What.Type.To;
    return (To == Shape::Void || To == Shape::Opaque) && !I.Mods.Length &&
           !isSliced(Device) && I.Way != Direction::NoCopy && !I.Mods.TargetPtr;
  }

  void refuse(const std::string &Why) {
    B.report(Diag::UnsupportedItem, I.Ref.Offset,
             {"'" + Device.What.Text + "' " + Why});
  }

  Place placeOf(const Operand &O, std::optional<Expr> Length) {
    Place Result{O.What};
    const Shape &Type = O.What.Type;
    const size_t Given = O.Ref.Subscripts.size() - O.What.Indices;
    if (Given > Type.Rank && Type.What != Shape::Dependent)
      refuse(Type.Rank ? "is sliced through a pointer; use extent"
                       : "is neither an array nor a pointer");
    if (!isPointer(O)) {
      Result.Slices = valueSlices(O.What, O.Ref, Length);
      return Result;
    }
    Result.Slices.assign(O.Ref.Subscripts.end() - Given,
                         O.Ref.Subscripts.end());
    while (!Result.Slices.empty() && Result.Slices.back().isWhole())
      Result.Slices.pop_back();
    if (Given && (Result.Slices.empty() || Result.Slices[0].isWhole())) {
      refuse("is a pointer, so [:] has no length");
      Result.Slices.clear();
    }
    if (Result.Slices.size() == 1 && Result.Slices[0].isIndex())
      Result.Slices[0].Length = Length;
    if (Result.Slices.empty()) {
      Result.Slices.push_back(
          {Expr::literal(0), Length.value_or(Expr::literal(1))});
      Result.CountsScalars = Type.To == Shape::Rows;
    }
    return Result;
  }

  /// With into, a side that gives no extent has that of the other.
  std::optional<Expr> length() const {
    if (I.Mods.Length || !Host)
      return I.Mods.Length;
    const Operand &Source = I.Way == Direction::In ? *Host : Device;
    if (isSliced(Source))
      return Source.Ref.Subscripts[Source.What.Indices].Length;
    const Shape &Type = Source.What.Type;
    return Type.What == Shape::Array && Type.Bound
               ? std::optional(Expr::literal(*Type.Bound))
               : std::nullopt;
  }

  /// For an item whose device copy is new.
  void checkOutput() {
    const Object &O = Device.What;
    const Use *U = findUse(B.S, O.Root);
    if (I.Way == Direction::Out && U && U->readsUnsent() && !O.isPart() &&
        !B.isKept(O.Root) && llvm::count_if(B.Named, [&](const Object &N) {
                               return N.Root.key() == O.Root.key();
                             }) == 1)
      B.report(Diag::ReadsOutput, I.Ref.Offset, {O.Text});
  }

  void value() {
    checkOutput();
    B.P.CarriesLocal |=
        I.Way != Direction::NoCopy &&
        llvm::is_contained({Variable::Automatic, Variable::Global},
                           Device.What.Root.Where);
    Motion *M = B.addValue(
        placeOf(Device, Host && isSliced(*Host) ? I.Mods.Length : length()),
        copiesIn(), copiesOut(), I.Ref.Offset);
    if (M && isSliced(Device) && (copiesIn() || copiesOut()))
      for (const Subscript &S : M->Device.Slices)
        if (S.Length && !S.Length->isTrue())
          B.P.Positive.push_back(*S.Length);
    if (M && M->Where == Home::Either) {
      M->Alloc = allocFlag(I);
      M->Free = freeFlag(I);
    }
    if (!Host)
      return;
    if (!M || M->Where != Home::Kept)
      return refuse("has no lasting device copy for 'into' to use");
    M->Host = placeOf(*Host, length());
  }

  /// A member that the device was never given starts as a plain pointer does.
  void keepMember() {
    const Object &O = Device.What;
    if (O.isPart() && O.Root.Where == Variable::Automatic &&
        O.Root.Type.What != Shape::Pointer && B.isKept(O.Root) &&
        findUse(B.S, O.Root))
      B.P.Kept.push_back(O);
  }

  /// nocopy with neither flag leaves the device's pointer as it is.
  void untouchedPointer() {
    const Object &O = Device.What;
    const Use *U = findUse(B.S, O.Root);
    if (!U ||
        (B.isKept(O.Root) &&
         (!O.isPart() || O.Root.Type.What != Shape::Pointer)) ||
        B.holderIsNamed(O)) {
      B.keep(O);
      return keepMember();
    }
    // A member that the region assigns travels back with its object.
    if (llvm::any_of(U->Members, [&](const Use &M) {
          return M.What.Path == O.Path && M.Written;
        })) {
      B.addValue({O}, true, true, I.Ref.Offset);
      return;
    }
    Motion &M =
        B.addBuffer({O, {{Expr::literal(0), Expr::literal(0)}}}, false, false);
    M.Alloc = M.Free = Expr::literal(0);
    M.MustExist = M.Attach = false;
  }

  void buffer() {
    const Expr Alloc = allocFlag(I), Free = freeFlag(I);
    const bool NoCopy = I.Way == Direction::NoCopy;
    if (NoCopy && Alloc.isFalse() && Free.isFalse() && !I.Mods.TargetPtr)
      return untouchedPointer();
    const Object &O = Device.What;
    const Place Where = placeOf(Device, length());
    const std::optional<Expr> &Count = Where.Slices[0].Length;
    if (O.Type.To == Shape::Opaque && !Alloc.isFalse() &&
        !(Count && Count->is(0)))
      refuse("points to a type of unknown size");
    if (O.Root.Where == Variable::This && !O.isPart() &&
        !(Count && (Count->is(0) || Count->is(1))))
      refuse("takes only length(0) or length(1)");
    if (!length() && !isSliced(Device) && !NoCopy &&
        (O.Type.To == Shape::Characters || O.Type.Bound))
      B.report(Diag::OneElement, I.Ref.Offset, {O.Text, "with no length"});
    if (Alloc.isTrue() && !(Count && Count->is(0)))
      checkOutput();

    Motion &M = B.addBuffer(Where, copiesIn(), copiesOut());
    M.Alloc = Alloc;
    M.Free = Free;
    M.Align = I.Mods.Align;
    M.MustExist = !NoCopy || Alloc.isTrue() || Free.isTrue();
    if (!M.MustExist && !Repeat && !I.Mods.TargetPtr)
      keepMember();
    M.Repeat = Repeat;
    if (Repeat)
      M.Attach = M.IsIndirect = true;
    if (I.Mods.Alloc && I.Mods.Alloc->Subscripts.size() > O.Indices &&
        !I.Mods.Alloc->Subscripts[O.Indices].isWhole())
      M.Allocation = I.Mods.Alloc->Subscripts[O.Indices];
    if (Host)
      M.Host = placeOf(*Host, length());
    if (Host && I.Way == Direction::Out)
      M.Out = !Count || !Count->is(0);
    if (!I.Mods.TargetPtr)
      return;
    M.Where = I.Mods.Preallocated ? Home::Adopted : Home::DeviceOnly;
    if (M.In && !Alloc.isFalse() &&
        (I.Mods.Preallocated ? Alloc.isTrue() : !Host))
      refuse(I.Mods.Preallocated
                 ? "is preallocated with alloc_if(1), which an in clause does "
                   "not allow"
                 : "is given a device address, so its data needs 'into'");
    if (I.Mods.Preallocated && !M.IsIndirect)
      refuse("is preallocated, and must be a variable of its own");
    // With no into, both sides are the same device memory.
    M.In &= Host.has_value();
    M.Out &= Host.has_value();
  }

  /// The value of a modifier for the current pointer.
  Expr ofEach(const char *Name, const Expr &E) {
    if (!E.Each)
      return E;
    const Subscript &Range = E.Each->Subscripts.back();
    if (Range.Length)
      B.P.Counts.emplace_back(Name, *Range.Length, *Repeat);
    Expr Element{E.Each->prefix(E.Each->leadingIndices()) + "[" + index(Range) +
                 "]"};
    Element.IsAtom = true;
    return Element;
  }

  static std::string index(const Subscript &Range) {
    std::string Text = RepeatIndex.str();
    if (Range.Stride)
      Text += " * (" + Range.Stride->Text + ")";
    return !Range.Start || Range.Start->is(0)
               ? Text
               : "(" + Range.Start->Text + ") + " + Text;
  }

  /// One pointer of an array of them, with its extent.
  Operand element(Operand O, const std::shared_ptr<const Subscript> &Extent) {
    O.What.Text +=
        "[" +
        index(isSliced(O) ? O.Ref.Subscripts[O.What.Indices] : Subscript()) +
        "]";
    O.What.Path += O.What.isPart() ? ".[]" : "[]";
    O.What.Type = {Shape::Pointer};
    O.What.Type.Rank = 1;
    O.What.Indices = 0;
    O.Ref.Subscripts.clear();
    if (Extent)
      O.Ref.Subscripts.push_back({ofEach("extent start", *Extent->Start),
                                  ofEach("extent length", *Extent->Length)});
    return O;
  }

  void eachPointer() {
    const Place Array = placeOf(Device, std::nullopt);
    if (!Device.What.Type.HoldsPointers || Device.What.Type.Rank != 1)
      return refuse(
          "has an extent, but is not a one-dimensional array of pointers");
    if (Array.Slices.empty() && !Device.What.Type.Bound)
      return refuse("needs a slice that says how many pointers it has");
    Repeat = Array.Slices.empty()
                 ? Expr::literal(*Device.What.Type.Bound)
                 : Array.Slices[0].Length.value_or(Expr::literal(1));
    if (!isPointer(Device)) {
      B.keep(Device.What);
    } else {
      // Flags that differ by pointer say nothing of the array's own lifetime.
      Motion &M = B.addBuffer(Array, false, false);
      if (!allocFlag(I).Each && !freeFlag(I).Each) {
        M.Alloc = allocFlag(I);
        M.Free = freeFlag(I);
      }
    }
    const auto &Wider = I.Mods.IntoExtent ? I.Mods.IntoExtent : I.Mods.Extent;
    const bool DeviceIsTarget = Host && I.Way == Direction::In;
    Device = element(Device, DeviceIsTarget ? Wider : I.Mods.Extent);
    if (Host)
      Host = element(*Host, DeviceIsTarget ? I.Mods.Extent : Wider);
    for (auto [Name, Value] : {std::pair{"alloc_if", &I.Mods.AllocIf},
                               {"free_if", &I.Mods.FreeIf},
                               {"align", &I.Mods.Align},
                               {"length", &I.Mods.Length}})
      if (*Value)
        *Value = ofEach(Name, **Value);
    I.Mods.Alloc.reset();
    if (I.Mods.AllocExtent)
      I.Mods.Alloc = element(Device, I.Mods.AllocExtent).Ref;
    buffer();
  }

  Planner &B;
  Item I;
  Operand Device;
  std::optional<Operand> Host;
  std::optional<Expr> Repeat;
};

bool sameExtent(const Place &A, const Place &B) {
  auto Text = [](const std::optional<Expr> &E) { return E ? E->Text : ""; };
  return A.What.Text == B.What.Text &&
         llvm::equal(A.Slices, B.Slices,
                     [&](const Subscript &X, const Subscript &Y) {
                       return Text(X.Start) == Text(Y.Start) &&
                              Text(X.Length) == Text(Y.Length) &&
                              Text(X.Stride) == Text(Y.Stride);
                     });
}

/// An item in both `in` and `out` is one inout item, with one allocation.
void mergeTwins(std::vector<Motion> &Motions) {
  for (auto A = Motions.begin(); A != Motions.end(); ++A)
    for (auto B = A + 1; B != Motions.end();) {
      const bool Opposite =
          A->In != B->In && A->Out != B->Out && A->In != A->Out;
      if (A->Where != B->Where || A->Host || B->Host ||
          !sameExtent(A->Device, B->Device) ||
          (!Opposite && A->Where != Home::Value) || !A->Alloc.Value ||
          !B->Alloc.Value || !A->Free.Value || !B->Free.Value) {
        ++B;
        continue;
      }
      A->In |= B->In;
      A->Out |= B->Out;
      A->Alloc = A->Alloc.isTrue() ? A->Alloc : B->Alloc;
      A->Free = A->Free.isTrue() ? A->Free : B->Free;
      B = Motions.erase(B);
    }
}

} // namespace

void Planner::addItems() {
  for (const auto &[I, Objects] : llvm::zip(S.D.Items, S.Objects)) {
    if (I.Way != Direction::Pin)
      Named.push_back(refined(Objects.first));
    if (Objects.second)
      Named.push_back(refined(*Objects.second));
  }
  for (const auto &[I, Objects] : llvm::zip(S.D.Items, S.Objects))
    if (I.Way != Direction::Pin)
      ItemPlanner(*this, I, {refined(Objects.first), I.Ref},
                  Objects.second ? std::optional(Operand{
                                       refined(*Objects.second), *I.Mods.Into})
                                 : std::nullopt)
          .run();
  mergeTwins(P.Motions);
}

} // namespace leo
