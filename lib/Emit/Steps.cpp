#include "Emit/Steps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace leo {

void Step::add(const std::string &Opening, std::string Item) {
  auto Found = llvm::find_if(
      Clauses, [&](const Clause &C) { return C.Opening == Opening; });
  if (Found == Clauses.end())
    Found = Clauses.insert(Found, {Opening, {}});
  if (!llvm::is_contained(Found->Items, Item))
    Found->Items.push_back(std::move(Item));
}

std::string frameName(const Variable &V) {
  return V.Depth ? "leo_block" + std::to_string(V.Depth) : "leo_call";
}

namespace {

const char *mapType(bool In, bool Out) {
  return In ? (Out ? "tofrom: " : "to: ") : Out ? "from: " : "alloc: ";
}

class StepWriter {
public:
  StepWriter(const Plan &P, Operands &Ops, const Destination &To)
      : P(P), Ops(Ops), To(To) {}

  Steps run() {
    for (const Object &O : P.Kept)
      keep(O);
    for (auto Phase :
         {&StepWriter::allocate, &StepWriter::copyIn, &StepWriter::attach})
      for (const Motion &M : P.Motions)
        (this->*Phase)(M);
    if (P.Runs)
      region();
    Current = &Result.After;
    if (P.Runs ||
        llvm::count_if(
            P.Motions,
            [](const Motion &M) { return M.Out || !M.Free.isFalse(); }) > 1 ||
        llvm::any_of(P.Motions, [](const Motion &M) {
          return M.Out && !M.Free.isFalse() && !M.CopiesWithRelease;
        }))
      Ops.passRegion();
    for (auto Phase :
         {&StepWriter::adopt, &StepWriter::copyOut, &StepWriter::release})
      for (const Motion &M : P.Motions)
        (this->*Phase)(M);
    return std::move(Result);
  }

private:
  std::string repeat(const Motion &M) {
    return M.Repeat ? Ops.operand(*M.Repeat, "pointers") : "";
  }

  /// A by-value instantiation ignores both flags.
  std::string flag(const Motion &M, const Expr &Flag, llvm::StringRef Role) {
    const std::string Text =
        Ops.flag(Flag, M.Device.What.Root.Name + "_" + Role.str());
    if (M.Where != Home::Either || Text.empty())
      return Text;
    return "!" + itemTraits(M.Device.What) + "::is_pointer || (" + Text + ")";
  }

  void call(const Motion &M, llvm::StringRef Name,
            llvm::ArrayRef<std::string> Arguments, std::string Condition = "") {
    Current->push_back({"",
                        {},
                        Name.str() + "(" + llvm::join(Arguments, ", ") + ");",
                        std::move(Condition),
                        repeat(M)});
  }

  /// Items join the directive before them, but one directive cannot name a
  /// variable twice, and allocations must stay in order.
  void directive(const Motion &M, const std::string &Construct,
                 const std::string &Opening, std::string Item,
                 const std::string &Condition = "") {
    const std::string Repeat = repeat(M);
    if (Current->empty() || Current->back().Construct != Construct ||
        Current->back().Condition != Condition || !Repeat.empty() ||
        !Current->back().Repeat.empty() ||
        Roots.contains(M.Device.What.Root.Name) ||
        (Construct == "target enter data" &&
         llvm::any_of(
             llvm::ArrayRef(Current->back().Clauses).drop_back(),
             [&](const Step::Clause &C) { return C.Opening == Opening; }))) {
      Current->push_back({Construct, {}, "", Condition, Repeat});
      Roots.clear();
    }
    Roots.insert(M.Device.What.Root.Name);
    Current->back().add(Opening, std::move(Item));
  }

  void keep(const Object &O) {
    const std::string Frame =
        O.Root.Where == Variable::Automatic ? "&" + frameName(O.Root) : "0";
    const Motion None{Home::Kept, {O}};
    if (O.Type.What == Shape::Pointer)
      call(None, "leo_keep_pointer", {Frame, To.Device, "&" + O.Text});
    else
      call(None, "leo_keep",
           {Frame, To.Device, "&" + O.Text, "sizeof " + O.Text});
  }

  void align(const Motion &M) {
    if (M.needsAlignment())
      call(M, "leo_align", {Ops.value(*M.Align, "alignment")},
           flag(M, M.Alloc, "alloc"));
  }

  void allocate(const Motion &M) {
    if ((M.Alloc.isFalse() && M.Where != Home::Either) || M.LivesInRegion ||
        M.Where == Home::Adopted)
      return;
    align(M);
    const std::string Condition = flag(M, M.Alloc, "alloc");
    if (M.Where == Home::DeviceOnly)
      return call(M, "leo_target_alloc",
                  {To.Device, "&" + M.Device.What.Text, Ops.allocatedBytes(M)},
                  Condition);
    // An earlier item may be an alias, and make the buffer that this one joins.
    std::string LookUp;
    const std::string Range = Ops.allocation(
        M, To.Device, std::exchange(HasAllocated, true) ? &LookUp : nullptr);
    if (!LookUp.empty())
      Current->push_back({"", {}, LookUp});
    directive(M, "target enter data",
              M.CopiesWithAllocation ? "map(always, to: " : "map(alloc: ",
              Range, Condition);
  }

  void copy(const Motion &M, bool In) {
    const Object &O = M.Device.What;
    if (O.Type.What == Shape::FunctionPointer)
      return call(M, In ? "leo_send_function" : "leo_fetch_function",
                  {To.Device, To.Queue, "&" + O.Text});
    // Clang refuses `target update` of a file-static variable.
    const bool IsStatic = O.Root.Where == Variable::Marked && O.Root.IsInternal;
    if (M.Device.isContiguous() && !M.Host && !IsStatic)
      return directive(M, "target update",
                       std::string(In ? "to(" : "from(") +
                           (M.MustExist ? "present: " : ""),
                       Ops.section(M));
    const Place &HostPlace = M.Host ? *M.Host : M.Device;
    const std::string Device = Ops.descriptor(M.Device);
    std::string Host = Ops.descriptor(HostPlace);
    if (In && M.Host && P.Order != Queue::None &&
        HostPlace.What.Root.Where == Variable::Automatic &&
        HostPlace.What.Type.What != Shape::Pointer)
      Host = "leo_captured(" + Host + ")";
    call(M, In ? "leo_copy_in" : "leo_copy_out",
         {To.Device, To.Queue, In ? Device : Host, In ? Host : Device});
  }

  void copyIn(const Motion &M) {
    if (M.Where == Home::Value || M.CopiesInRegion || M.CopiesWithAllocation)
      return;
    if (M.In)
      copy(M, true);
    else if (!P.Runs && M.Where == Home::Buffer && M.MustExist && !M.Out &&
             M.Alloc.isFalse() && M.Free.isFalse() &&
             !M.Device.What.Root.IsInternal && M.Device.What.Text != "this")
      directive(M, "target update", "to(present: ", Ops.anchor(M));
  }

  /// The condition on which one of the items allocates or frees, written for a
  /// step of At. It is empty for always, and absent for never.
  std::optional<std::string> changesAnyBuffer(llvm::ArrayRef<Motion> Items,
                                              const Motion &At) {
    const auto Buffers = llvm::make_filter_range(Items, [](const Motion &M) {
      return M.Where != Home::Value && M.Where != Home::Kept;
    });
    if (llvm::any_of(Buffers, [](const Motion &M) {
          return M.Alloc.isTrue() || M.Free.isTrue();
        }))
      return "";
    std::vector<std::string> Terms;
    for (const Motion &M : Buffers)
      for (auto [Flag, Role] :
           {std::pair{&M.Alloc, "alloc"}, {&M.Free, "free"}})
        if (!Flag->isFalse() && (&M == &At || !M.Repeat))
          Terms.push_back("(" + flag(M, *Flag, Role) + ")");
    return Terms.empty() ? std::nullopt
                         : std::optional(llvm::join(Terms, " || "));
  }

  void attach(const Motion &M) {
    if (!M.Attach)
      return;
    std::string Condition;
    if (M.Where == Home::Adopted) {
      if (M.Alloc.isTrue())
        return;
      if (!M.Alloc.isFalse())
        Condition = "!(" + flag(M, M.Alloc, "alloc") + ")";
    } else if (!M.MustExist ||
               (P.D->What == Directive::Transfer && !P.CarriesLocal)) {
      // A transfer that changed no buffer ran no code on the card, and so set
      // no pointer. Nor did a nocopy item that left its own alone.
      const std::optional<std::string> Changes =
          changesAnyBuffer(M.MustExist ? llvm::ArrayRef(P.Motions) : M, M);
      if (!Changes)
        return;
      Condition = *Changes;
    }
    call(M, "leo_attach",
         {To.Device, To.Queue, "&" + M.Device.What.Text, Ops.anchorAddress(M)},
         Condition);
  }

  /// Whether regions from several threads may use one scalar, as the loop
  /// counter of a function in old C often is.
  bool mayBeShared(const Object &O) const {
    const Position At = O.Root.Declared;
    if (O.Type.What != Shape::Scalar || O.isPart() || !At)
      return false;
    if (O.Root.Where != Variable::Automatic)
      return true;
    return llvm::any_of(
        At.File->tokens(At.Offset, P.D->Offset).take_back(4096),
        [](const RawToken &T) { return T.InDirective && T.is("parallel"); });
  }

  void valueClause(const Motion &M, bool NameAll) {
    const Object &O = M.Device.What;
    const bool IsSmall =
        (O.Type.What == Shape::Scalar || O.Type.What == Shape::Pointer) &&
        !O.isPart();
    // Run on the host, a region must write the variable itself.
    if (IsSmall && M.In && !M.Out && !(M.IsWritten && P.isConditional())) {
      if (M.IsNamed || NameAll || O.Type.What == Shape::Pointer ||
          (O.Type.Size > 8 && P.Order != Queue::None))
        Result.Region.add("firstprivate(", O.Text);
      return;
    }
    // libleo gives the region its own copy of what is mapped `close`, made when
    // it is issued.
    Result.Region.add(
        std::string("map(") + (M.In || M.Out ? "always, " : "") +
            (P.Order == Queue::None && !(M.IsWritten && M.Out && mayBeShared(O))
                 ? ""
                 : "close, ") +
            mapType(M.In, M.Out),
        O.Text);
  }

  void region() {
    const bool AnyEither = llvm::any_of(
        P.Motions, [](const Motion &M) { return M.Where == Home::Either; });
    const bool NameAll = AnyEither || P.IsUncertain;
    llvm::StringSet<> Mapped;
    for (const Motion &M : P.Motions) {
      const Object &O = M.Device.What;
      if (M.LivesInRegion)
        align(M);
      if (M.Where == Home::Value) {
        valueClause(M, NameAll);
      } else if (M.CopiesInRegion && (M.In || M.Out || M.LivesInRegion)) {
        const bool Exists = M.Where == Home::Buffer && !M.Alloc.isTrue();
        Result.Region.add(
            std::string("map(") + (M.In || M.Out ? "always, " : "") +
                (Exists ? "present, " : "") + mapType(M.In, M.Out),
            Ops.section(M));
        Mapped.insert(O.Text);
      } else if (M.Where != Home::Kept && M.Where != Home::Either &&
                 !M.IsIndirect && Mapped.insert(O.Text).second) {
        Result.Region.add(M.MustExist ? "map(present, alloc: " : "map(alloc: ",
                          Ops.anchor(M));
      }
      // The region finds a pointer that it knows by another name for itself.
      if (P.IsUncertain && !AnyEither && M.Where != Home::Value &&
          !O.isPart() && !M.IsIndirect && M.Where != Home::Kept &&
          !llvm::StringRef(Ops.anchor(M)).starts_with(O.Text + "["))
        Result.Region.add("map(alloc: ", O.Text + "[0:0]");
    }
    for (const Object &O : P.Kept)
      if (!O.isPart() && !Mapped.contains(O.Text))
        Result.Region.add("map(present, alloc: ", O.Text);
    for (const Object &O :
         NameAll ? llvm::ArrayRef(P.Unlisted) : llvm::ArrayRef<Object>())
      Result.Region.add(O.Type.What == Shape::Scalar ||
                                O.Type.What == Shape::Pointer
                            ? "firstprivate("
                            : "map(tofrom: ",
                        O.Text);
    if (NameAll)
      Result.Region.add("defaultmap(", AnyEither ? "tofrom: scalar" : "none");
  }

  void adopt(const Motion &M) {
    if (M.Where == Home::Adopted && !M.Alloc.isFalse())
      call(M, "leo_target_adopt",
           {To.Device, "&" + M.Device.What.Text, Ops.allocatedBytes(M)},
           flag(M, M.Alloc, "alloc"));
  }

  void copyOut(const Motion &M) {
    if (M.Out && M.Where != Home::Value && !M.CopiesInRegion &&
        !M.CopiesWithRelease)
      copy(M, false);
  }

  void release(const Motion &M) {
    if ((M.Free.isFalse() && M.Where != Home::Either) || M.LivesInRegion)
      return;
    const std::string Condition = flag(M, M.Free, "free");
    const std::string Present = M.Alloc.isTrue() ? "" : "present, ";
    if (M.Where == Home::DeviceOnly || M.Where == Home::Adopted)
      call(M, "leo_target_free",
           {To.Device, To.Queue, "&" + M.Device.What.Text}, Condition);
    else if (M.CopiesWithRelease)
      directive(M, "target exit data",
                "map(always, " + Present + "from: ", Ops.section(M));
    else
      directive(M, "target exit data",
                "map(" + Present + "release: ", Ops.anchor(M), Condition);
  }

  const Plan &P;
  Operands &Ops;
  const Destination &To;
  Steps Result;
  std::vector<Step> *Current = &Result.Before;
  std::set<std::string> Roots; ///< Of the last directive's items.
  bool HasAllocated = false;
};

} // namespace

Steps spellSteps(const Plan &P, Operands &Ops, const Destination &To) {
  return StepWriter(P, Ops, To).run();
}

} // namespace leo
