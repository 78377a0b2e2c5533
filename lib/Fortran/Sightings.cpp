#include "Fortran/Sightings.h"
#include "Analysis/Residents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

bool isBuffer(const Entity &E) { return E.Held != Entity::Fixed; }

/// The names of a designator: a(i)%b gives a and b.
std::vector<std::string> namesOf(StringRef Designator) {
  std::vector<std::string> Names(1);
  int Depth = 0;
  for (const char C : Designator) {
    Depth += (C == '(') - (C == ')');
    if (!Depth && C == '%')
      Names.emplace_back();
    else if (!Depth && C != ')')
      Names.back() += toLower(C);
  }
  return Names;
}

bool isContiguous(ArrayRef<Subscript> Section) {
  Section = Section.drop_while([](const Subscript &S) { return S.isWhole(); });
  return Section.empty() ||
         (!Section[0].Stride &&
          all_of(Section.drop_front(), [](const Subscript &S) {
            return S.isIndex() || (!S.isWhole() && !S.Start->Text.empty() &&
                                   S.Start->Text == S.Length->Text);
          }));
}

/// Makes one slice of a section's subscripts. One that a map must not describe
/// is given a stride.
void pack(Reference &R, bool MayBeMapped = true) {
  if (all_of(R.Subscripts, [](const Subscript &S) { return S.isWhole(); }))
    return R.Subscripts.clear();
  Expr Section;
  for (const Subscript &S : R.Subscripts)
    for (const auto &Part : {S.Start, S.Length, S.Stride})
      Section.Text += (Part ? Part->Text : "") + ":";
  Section.Each = std::make_shared<const Reference>(R);
  R.Subscripts = {{Section, Section,
                   MayBeMapped && isContiguous(R.Subscripts)
                       ? std::nullopt
                       : std::optional(Section)}};
}

class Sighter {
public:
  Sighter(const Parse &P, Offload &O) : P(P), O(O), S(O.S), At(O.At->D->At) {}

  void run() {
    S.At = {O.At->In, At};
    if (O.At->D->IsInterrupted)
      return fail(Diag::MalformedDirective,
                  {"a preprocessor line interrupts this directive"});
    if (const auto *Why = std::get_if<Finding>(&*O.At->Parsed))
      return void(S.Failure = *Why);
    S.D = std::get<Directive>(*O.At->Parsed);
    if (S.D.Stream)
      return fail(Diag::UnknownClause, {"stream"});
    if (P.Source->Icc.OptionalByDefault && S.D.Mode == Directive::Default)
      S.D.Mode = Directive::Optional;
    if (!(O.Place = P.executableAt(O.At->Line)))
      return void(S.Failure = P.whyUnparsed(At));
    S.Function = P.positionOf(P.scopeAt(O.At->Line)->Extent.First);
    items();
    if (S.D.What == Directive::Offload && !S.Failure)
      region();
    if (S.Body && !S.Failure)
      uses();
  }

private:
  void fail(Diag Id, std::vector<std::string> Args, unsigned Offset = 0) {
    if (!S.Failure)
      S.Failure = {Id, Offset ? Offset : At, std::move(Args)};
  }

  /// What may have declared a name that Flang knows nothing of, or "".
  std::string missing() const {
    if (!P.Text.Missing.empty())
      return "'" + P.Text.Missing.front() + "' was not found";
    for (const auto &[Line, Message] : P.Seen.Errors)
      if (StringRef(Message).contains("module file"))
        return Message;
    return "";
  }

  Object objectOf(const std::string &Text, const Entity &Root, unsigned Number,
                  const Entity &Part) {
    if (Root.IsImplicit && !missing().empty())
      fail(Diag::UnknownItem, {Text, missing()});
    Shape Type{isBuffer(Part)   ? Shape::Pointer
               : Part.Rank      ? Shape::Array
               : Part.IsDerived ? Shape::Aggregate
                                : Shape::Scalar};
    Type.Rank = isBuffer(Part) || Part.Rank;
    Type.IsConst = Root.IsReadOnly && Part.Held != Entity::Pointer;
    Variable V{Text, P.positionOf(Root.Declared), Variable::Automatic, Type};
    V.Block = S.At;
    if (Root.IsThreadPrivate)
      V.Where = Variable::ThreadLocal;
    else if (isBuffer(Part))
      V.Where = Variable::Global;
    // Flang's module files do not say what is marked, so all may be.
    else if (Root.Where == Entity::InModule || Root.Where == Entity::InCommon ||
             P.Marked.contains(Number))
      V.Where = Variable::Marked;
    else if (Root.Where == Entity::Saved)
      V.Where = Variable::StaticLocal;
    Entity &Known = O.Entities[Text] = Part;
    Known.Where = Root.Where;
    Known.IsOptional = Root.IsOptional;
    Known.Owner = Root.Owner;
    Known.Name = Root.Name;
    return {V, Text, Type};
  }

  /// For an object that is copied.
  void checkNesting(const std::string &Text) {
    if (const std::string Why = whyUnmappable(Text, O.Entities.at(Text));
        !Why.empty())
      fail(Diag::UnsupportedItem, {Why});
  }

  /// Nothing for a named constant, or after a failure.
  std::optional<Object> resolve(Reference &R) {
    const std::vector<std::string> Names = namesOf(R.Base);
    const auto Found = O.Place->Visible.find(Names[0]);
    if (Found == O.Place->Visible.end()) {
      // No statement uses it, so all that matters is that it is not an array.
      if (!missing().empty() || Names.size() > 1 || !R.Subscripts.empty())
        fail(Diag::UnknownItem,
             {R.Base, missing().empty() ? "it is not declared" : missing()},
             R.Offset);
      return std::nullopt;
    }
    const Entity &Root = P.Seen.Entities[Found->second], *Part = &Root;
    if (Root.What == Entity::Constant)
      return std::nullopt;
    StringRef Rest = R.Base;
    for (const std::string &Name : drop_begin(Names)) {
      // A transfer may reach a component through an element or a pointer.
      const StringRef Holder =
          Rest.take_front(Rest.find_insensitive("%" + Name));
      Rest = Rest.drop_front(Holder.size()).substr(1);
      if (S.D.What == Directive::Offload
              ? Part->Rank || (Part != &Root && isBuffer(*Part))
              : Part->Rank && (!Holder.contains('(') || Holder.contains(':')))
        fail(Diag::UnsupportedItem,
             {"'" + R.Base + "' is not a component of a plain scalar"},
             R.Offset);
      const auto Member = Part->Components.find(Name);
      if (Member == Part->Components.end()) {
        fail(Diag::UnknownItem,
             {R.Base, "there is no component '" + Name + "'"}, R.Offset);
        return std::nullopt;
      }
      Part = &P.Seen.Entities[Member->second];
    }
    if (Root.What != Entity::Variable)
      fail(Diag::UnsupportedItem, {"'" + R.Base + "' is not a plain variable"},
           R.Offset);
    if (!R.Subscripts.empty() && R.Subscripts.size() != Part->Rank)
      fail(Diag::UnsupportedItem,
           {"'" + R.Base + "' has rank " + std::to_string(Part->Rank)},
           R.Offset);
    // Flang maps any section of a `declare target` array from its first
    // element.
    pack(R, Root.Where == Entity::Local || Root.Where == Entity::Dummy);
    if (!StringRef(R.Base).contains('('))
      R.Base = StringRef(R.Base).lower();
    return objectOf(R.Base, Root, Found->second, *Part);
  }

  void items() {
    for (Item &I : std::exchange(S.D.Items, {})) {
      if (I.Mods.TargetPtr || I.Mods.Extent || I.Mods.AllocExtent ||
          I.Mods.IntoExtent)
        fail(Diag::UnsupportedItem,
             {"targetptr and extent are for the pointers of C"}, I.Ref.Offset);
      const std::optional<Object> Own = resolve(I.Ref);
      const std::optional<Object> Into =
          I.Mods.Into ? resolve(*I.Mods.Into) : std::nullopt;
      if (I.Mods.Into && (!Own || !Into))
        fail(Diag::UnsupportedItem, {"'into' needs two variables"},
             I.Ref.Offset);
      if (!Own || S.Failure)
        continue;
      if (I.Way != Direction::NoCopy)
        checkNesting(Own->Text);
      if (I.Mods.Alloc) {
        pack(*I.Mods.Alloc);
        if (!I.Mods.Alloc->Subscripts.empty() &&
            I.Mods.Alloc->Subscripts[0].Stride)
          fail(Diag::UnsupportedItem, {"'alloc' needs a contiguous section"},
               I.Ref.Offset);
      }
      const bool IsBare = I.Way == Direction::NoCopy && allocFlag(I).isFalse();
      if (O.Entities[Own->Text].Held == Entity::AssumedSize && !I.Mods.Length &&
          I.Ref.Subscripts.empty() && !IsBare)
        fail(Diag::UnsupportedItem,
             {"'" + Own->Text + "' has an assumed size, so it needs a length"},
             I.Ref.Offset);
      if (!I.Mods.Length && (Own->Type.What == Shape::Pointer ||
                             (Into && Into->Type.What == Shape::Pointer)))
        I.Mods.Length = Expr{};
      S.D.Items.push_back(I);
      S.Objects.emplace_back(*Own, Into);
    }
  }

  void region() {
    const Executable *First = P.next(*O.Place);
    if (O.At->D->What == DirectiveLines::OffloadBegin) {
      const Executable *End = O.End ? P.executableAt(O.End->Line) : nullptr;
      if (!End || End->Parent != O.Place->Parent)
        return fail(Diag::FortranPlacement,
                    {"no 'end offload' closes it in the same block"});
      O.Region = {O.At->Line + 1, O.End->Line - 1};
      O.Governed = P.next(*First) == End ? First : nullptr;
    } else {
      const Executable *Next = First ? P.next(*First) : nullptr;
      if (!First || any_of(P.Text.Directives, [&](const Flat::Met &M) {
            return M.D->isExecutable() && M.Line == First->Extent.First;
          }))
        return fail(Diag::FortranPlacement, {"no statement follows it"});
      if (Next && Next->Extent.First == First->Extent.Last)
        return fail(Diag::FortranPlacement,
                    {"its statement shares a line with the next"});
      O.Region = (O.Governed = First)->Extent;
      if (any_of(P.Seen.Executables, [&](const Executable &E) {
            return E.What == Executable::Loop && E.Extent.holds(O.At->Line) &&
                   E.Extent.Last == O.Region.Last;
          }))
        return fail(Diag::FortranPlacement,
                    {"its last statement also ends a loop round it"});
    }
    for (const Flat::Met &M : P.Text.Directives)
      if (M.D->isExecutable() && O.Region.holds(M.Line))
        fail(Diag::FortranPlacement,
             {"its region holds another offload directive"});
    for (const Jump &J : P.Seen.Jumps)
      if (O.Region.holds(J.From) != O.Region.holds(J.To))
        fail(Diag::JumpOutOfRegion, {"a branch"});
    // Other errors are for Flang to report when it compiles the file.
    for (const auto &[Line, Message] : P.Seen.Errors)
      if (O.Region.holds(Line) && !missing().empty())
        fail(Diag::Unparsed, {Message + "; " + missing()});
    S.Body.emplace();
    S.Body->IsEmpty = O.End && P.executableAt(O.End->Line) == First;
  }

  bool namesPartOf(const std::string &Name) const {
    return any_of(O.Entities, [&](const auto &Entry) {
      return StringRef(Entry.first).starts_with(Name + "%");
    });
  }

  bool assignsFirst(const Mention &M) const {
    const Executable *Statement = P.executableAt(M.Line);
    const ArrayRef<Mention> Own = P.mentionsIn({M.Line, M.Line});
    return M.IsWhole && Statement && Statement->Parent == O.Place->Parent &&
           Own.front().Of == M.Of && count_if(Own, [&](const Mention &Other) {
                                       return Other.Of == M.Of;
                                     }) == 1;
  }

  /// Whether the internal procedures of Callee's host use any variable of it.
  bool sharesWithInternal(const Entity &Callee) const {
    const Scope *Host = nullptr;
    for (const Scope &Each : P.Seen.Scopes)
      if (Each.What != Scope::Module && Each.Extent.holds(Callee.Declared) &&
          !Host)
        Host = &Each;
    return !Host || any_of(P.mentionsIn(Host->Extent), [&](const Mention &M) {
      const Entity &E = P.Seen.Entities[M.Of];
      const auto Own = Host->Own.find(E.Name);
      return E.What == Entity::Variable && E.Where != Entity::InCommon &&
             Own != Host->Own.end() && Own->second == M.Of &&
             P.scopeAt(M.Line) != Host;
    });
  }

  void uses() {
    const std::vector<Mention> All = P.sharedMentionsIn(O.Region);
    std::set<unsigned> UsedWhole;
    std::map<std::string, Mention::Access> LastAllocation;
    for (const Mention &M : All)
      if (M.Members.empty())
        UsedWhole.insert(M.Of);
    for (const Mention &M : All) {
      const Entity &Root = P.Seen.Entities[M.Of];
      S.Body->HasCalls |= Root.What == Entity::Procedure;
      if (Root.IsInternal && sharesWithInternal(Root))
        fail(Diag::UnsupportedItem,
             {"the region calls '" + M.Name +
              "', and Flang cannot give an internal procedure its host's "
              "variables on the device"});
      if (Root.What == Entity::Constant || Root.What == Entity::Procedure ||
          O.Region.holds(M.Block))
        continue;
      if (Root.What != Entity::Variable)
        fail(Diag::UnsupportedItem,
             {"'" + M.Name + "' is not a plain variable"});
      const auto [Text, Part] =
          P.partOf(M, [&](const std::string &Whole, const Entity &E) {
            return !(Whole == M.Name && UsedWhole.contains(M.Of)) &&
                   !O.Entities.contains(Whole) &&
                   (E.HasAllocatableParts || namesPartOf(Whole));
          });
      if (namesPartOf(Text))
        fail(Diag::UnsupportedItem,
             {"'" + Text + "' is moved both whole and by its components"});
      std::vector<Use> &Uses = S.Body->Uses;
      auto U = find_if(Uses,
                       [&](const Use &Each) { return Each.What.Text == Text; });
      if (U == Uses.end()) {
        const bool IsNamed = O.Entities.contains(Text);
        U = Uses.insert(U, {objectOf(Text, Root, M.Of, *Part)});
        if (!IsNamed)
          checkNesting(Text);
        U->AssignedFirst = !isBuffer(*Part) && assignsFirst(M);
        U->Whole = true;
      }
      (isBuffer(*Part) ? U->PointeeWritten : U->Written) |=
          M.How != Mention::Read && !U->What.Type.IsConst;
      if (M.How >= Mention::Allocated && Root.Where != Entity::InModule &&
          Part->Held == Entity::Allocatable)
        LastAllocation[Text] = M.How;
    }
    for (const auto &[Name, How] : LastAllocation)
      if (How == Mention::Allocated)
        fail(Diag::UnsupportedItem,
             {"the region leaves '" + Name +
              "' allocated, which lasts only for a marked module variable"});
  }

  const Parse &P;
  Offload &O;
  Sighting &S;
  unsigned At;
};

} // namespace

std::vector<Offload> findOffloads(const Parse &P) {
  std::vector<Offload> All;
  std::vector<size_t> Open;
  for (const Flat::Met &M : P.Text.Directives) {
    if (M.D->What == DirectiveLines::OffloadEnd && !Open.empty()) {
      All[Open.back()].End = &M;
      Open.pop_back();
    } else if (M.D->isExecutable()) {
      if (M.D->What == DirectiveLines::OffloadBegin)
        Open.push_back(All.size());
      All.push_back({&P, &M});
    }
  }
  for (Offload &O : All)
    if (O.At->Parsed)
      Sighter(P, O).run();
    else
      O.S.Failure = {Diag::FortranPlacement,
                     O.At->D->At,
                     {"no 'offload begin' comes before it"}};
  return All;
}

void addUses(Offload &To, const Offload &From) {
  if (!To.S.Body || !From.S.Body)
    return;
  Region &Body = *To.S.Body;
  Body.HasCalls |= From.S.Body->HasCalls;
  Body.IsEmpty &= From.S.Body->IsEmpty;
  const Scope &In = *To.In->scopeAt(To.At->Line);
  for (const Use &U : From.S.Body->Uses) {
    const auto Same = find_if(Body.Uses, [&](const Use &Each) {
      return Each.What.Text == U.What.Text;
    });
    const Entity &E = From.Entities.at(U.What.Text);
    if (Same != Body.Uses.end()) {
      Same->Written |= U.Written;
      Same->PointeeWritten |= U.PointeeWritten;
      Same->AssignedFirst &= U.AssignedFirst;
    } else if (E.IsImplicit || In.Own.contains(E.Name) ||
               To.Place->Visible.contains(E.Name) ||
               (E.Where == Entity::InModule && !U.What.Root.Declared.arm())) {
      Body.Uses.push_back(U);
      To.Entities.emplace(U.What.Text, E);
    }
  }
}

void nameUnnamedArrays(Offload &O) {
  Sighting &S = O.S;
  if (!S.Body || S.Failure)
    return;
  std::vector<Use> Uses = S.Body->Uses;
  sort(Uses,
       [](const Use &A, const Use &B) { return A.What.Text < B.What.Text; });
  for (const Use &U : Uses) {
    const std::string &Text = U.What.Text;
    if (U.What.Type.What != Shape::Pointer ||
        any_of(S.Objects, [&](const auto &Named) {
          return Named.first.Text == Text ||
                 (Named.second && Named.second->Text == Text);
        }))
      continue;
    const Entity &E = O.Entities.at(Text);
    if (E.Held == Entity::AssumedSize)
      S.Failure = {Diag::UnsupportedItem,
                   S.At.Offset,
                   {"'" + Text +
                    "' has an assumed size, so a clause must give its length"}};
    const bool MayChange =
        U.PointeeWritten || (E.Where == Entity::InModule && S.Body->HasCalls);
    S.D.Items.push_back({MayChange ? Direction::InOut : Direction::In,
                         {Text, {}, S.At.Offset},
                         {Expr{}}});
    S.Objects.emplace_back(U.What, std::nullopt);
  }
}

} // namespace leo::fortran
