// Plans each executable directive, and spells the plan.

#include "Fortran/Layout.h"
#include "Fortran/Operands.h"
#include "Fortran/Teams.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

/// A call, or a directive with the calls that must come just before it.
struct Step {
  std::string Construct; ///< Empty for a call.
  std::string Condition = "";
  std::vector<std::string> Calls = {};
  std::vector<std::pair<std::string, std::vector<std::string>>> Clauses = {};

  void add(const std::string &Opening, const ListItem &Item) {
    auto Found =
        find_if(Clauses, [&](const auto &C) { return C.first == Opening; });
    if (Found == Clauses.end())
      Found = Clauses.insert(Found, {Opening, {}});
    Found->second.push_back(Item.Text);
    if (!Item.Lengthening.empty())
      Calls.push_back(Item.Lengthening);
  }
};

std::string mapOpening(const Motion &M, StringRef Modifier = "") {
  return std::string("map(") + (M.In || M.Out ? "always, " : "") +
         Modifier.str() +
         (M.In    ? (M.Out ? "tofrom: " : "to: ")
          : M.Out ? "from: "
                  : "alloc: ");
}

/// OpenMP maps an object's components as one piece, so all of it is kept.
std::string holderOf(const Object &O) {
  return O.Text.substr(0, O.Text.find('%'));
}

void keepSiblings(Plan &P) {
  for (Motion &M : P.Motions)
    if (M.Where == Home::Value && any_of(P.Kept, [&](const Object &Kept) {
          return holderOf(Kept) == holderOf(M.Device.What);
        }))
      M.Where = Home::Kept;
}

class Lowerer {
public:
  Lowerer(const Offload &O, const Plan &P, Rewriting &Out)
      : O(O), P(P), D(*P.D), Out(Out), Ops(O, P),
        Text(*O.At->In, O.At->D->Begin) {}

  /// The text before the region, and after it.
  std::pair<std::string, std::string> run() {
    for (const Motion &M : P.Motions)
      checkPresence(M);
    control();
    for (const Object &Kept : P.Kept)
      if (!Kept.isPart())
        keep(Kept);
    for (auto Phase : {&Lowerer::prepare, &Lowerer::allocate, &Lowerer::copyIn})
      for (const Motion &M : P.Motions)
        (this->*Phase)(M);
    if (P.Runs) {
      region();
      Current = &After;
    }
    for (auto Phase : {&Lowerer::copyOut, &Lowerer::release})
      for (const Motion &M : P.Motions)
        (this->*Phase)(M);
    if (D.Signal)
      call("leo_signal", {Device, queue(), Ops.tag(*D.Signal)});
    if (D.Status)
      call("leo_status_end", {});
    else if (!P.Runs && Before.empty())
      call("leo_start", {Device});
    return write();
  }

private:
  std::string queue() const {
    return P.Order == Queue::None     ? "leo_now"
           : P.Order == Queue::Copies ? "leo_copies"
                                      : "leo_regions";
  }

  void control() {
    const std::string Asked = D.If ? Ops.condition(*D.If, "asked") : "";
    Condition = Asked;
    Device = "leo_device(" +
             Ops.number(D.Device.value_or(Expr::literal(0)), "number") + ")";
    if (D.Status) {
      std::vector<std::string> Sizes;
      for (const Motion &M : P.Motions)
        if (M.Where == Home::Buffer && M.Alloc.isTrue()) {
          const auto [Array, Count] = Ops.argument(M.Device);
          Sizes.push_back("leo_bytes(" + Array +
                          (Count.empty() ? "" : ", " + Count) + ")");
        }
      const std::string Begin =
          "leo_status_begin(" + D.Status->Text + ", " + Device + ", " +
          (Sizes.empty() ? "0_8" : join(Sizes, " + ")) + ")";
      Condition = Ops.hold("logical", "on", Asked.empty() ? Begin : Asked);
      if (!Asked.empty())
        Ops.Assignments.push_back("if (" + Condition + ") " + Condition +
                                  " = " + Begin);
      if (P.isSkippedOnFailure())
        RunsIf =
            Condition + (Asked.empty() ? "" : " .or. .not. (" + Asked + ")");
    } else if (D.Mode == Directive::Optional) {
      Condition =
          (Asked.empty() ? "" : "(" + Asked + ") .and. ") + "leo_available()";
    }
    for (const Expr &Tag : D.Waits)
      call("leo_wait", {Device, Ops.tag(Tag)});
    if (P.FollowsRegions)
      call("leo_wait_regions", {Device});
  }

  void call(StringRef Name, ArrayRef<std::string> Arguments,
            std::string If = "") {
    Current->push_back(
        {"",
         std::move(If),
         {"call " + Name.str() + "(" + join(Arguments, ", ") + ")"}});
  }

  /// Items join the directive before them, unless it has their variable.
  Step &directive(const Motion &M, const std::string &Construct,
                  const std::string &If = "") {
    const std::string &Root = Ops.entity(M.Device).Name;
    if (Current->empty() || Current->back().Construct != Construct ||
        Current->back().Condition != If || Roots.contains(Root)) {
      Current->push_back({Construct, If});
      Roots.clear();
    }
    Roots.insert(Root);
    return Current->back();
  }

  void keep(const Object &What) {
    if (What.Root.Where != Variable::Automatic)
      return call("leo_keep", {Device, holderOf(What)});
    call("leo_keep", {Device, holderOf(What), "leo_call%kept"});
    Out.declare(*O.In, *O.In->scopeAt(O.At->Line), Rewriting::AfterImplicit,
                "type(leo_frame) :: leo_call");
  }

  void prepare(const Motion &M) {
    const Object &What = M.Device.What;
    const Entity &E = Ops.entity(M.Device);
    if (What.Root.Where != Variable::Marked || E.Where == Entity::Saved ||
        Out.MarkedStatics.contains(E.Where == Entity::InCommon
                                       ? std::pair{std::string("/"), E.Owner}
                                       : std::pair{E.Owner, E.Name}))
      return;
    // If it has no mark, it has no lasting copy yet.
    if (!M.CopiesInRegion || (!M.In && !M.Out) ||
        any_of(D.Items, [&](const Item &I) {
          return I.Ref.Base == What.Text && I.Mods.FreeIf;
        }))
      keep(What);
  }

  void align(const Motion &M, Step &S) {
    if (M.needsAlignment())
      S.Calls.push_back("call leo_align(" + Ops.number(*M.Align, "alignment") +
                        ")");
  }

  void allocate(const Motion &M) {
    if (M.Alloc.isFalse() || M.LivesInRegion)
      return;
    Step &S =
        directive(M, "target enter data", Ops.condition(M.Alloc, "alloc"));
    align(M, S);
    S.add(M.CopiesWithAllocation ? "map(always, to: " : "map(alloc: ",
          Ops.allocation(M));
  }

  void copy(const Motion &M, bool In) {
    if (M.Device.isContiguous() && !M.Host)
      return directive(M, "target update")
          .add(In ? "to(present: " : "from(present: ", Ops.section(M.Device));
    const Place &HostPlace = M.Host ? *M.Host : M.Device;
    const auto [OnDevice, DeviceCount] = Ops.argument(M.Device);
    const auto [OnHost, HostCount] = Ops.argument(HostPlace);
    std::vector<std::string> Arguments = {
        Device, queue(), In ? OnDevice : OnHost, In ? OnHost : OnDevice};
    if (!DeviceCount.empty() || !HostCount.empty())
      Arguments.push_back(DeviceCount.empty() ? HostCount : DeviceCount);
    if (In && M.Host && P.Order != Queue::None &&
        HostPlace.What.Root.Where == Variable::Automatic)
      Arguments.emplace_back("now=.true.");
    call(In ? "leo_copy_in" : "leo_copy_out", Arguments);
  }

  void copyIn(const Motion &M) {
    if (M.In && M.Where != Home::Value && !M.CopiesInRegion &&
        !M.CopiesWithAllocation)
      copy(M, true);
  }

  void copyOut(const Motion &M) {
    if (M.Out && M.Where != Home::Value && !M.CopiesInRegion &&
        !M.CopiesWithRelease)
      copy(M, false);
  }

  void release(const Motion &M) {
    if (M.Free.isFalse() || M.LivesInRegion)
      return;
    const std::string Present = M.Alloc.isTrue() ? "" : "present, ";
    Step &S = directive(M, "target exit data", Ops.condition(M.Free, "free"));
    if (M.CopiesWithRelease)
      S.add("map(always, " + Present + "from: ", Ops.section(M.Device));
    else
      S.add("map(" + Present + "release: ", Ops.anchor(M));
  }

  /// Flang refuses a region's map of a name that a construct round it lists as
  /// shared or private. So an array goes as a section, and a scalar under an
  /// ASSOCIATE. Returns the associations.
  std::set<std::string> hideListedNames() {
    std::set<std::string> Associations;
    for (std::vector<std::string> &Items : make_second_range(Region.Clauses))
      for (std::string &Item : Items) {
        if (none_of(O.In->Seen.Executables, [&](const Executable &E) {
              return E.Extent.holds(O.At->Line) && E.Listed.contains(Item);
            }))
          continue;
        if (const unsigned Rank = O.Entities.at(Item).Rank)
          Item += "(" + join(std::vector<StringRef>(Rank, ":"), ", ") + ")";
        else
          Associations.insert(Item + " => " + Item);
      }
    return Associations;
  }

  /// Flang maps an absent argument with its length, or with a descriptor that
  /// it has not set.
  void checkPresence(const Motion &M) {
    const Entity &E = Ops.entity(M.Device);
    if (!E.IsOptional)
      return;
    const std::string IfAbsent = "if (.not. present(" + E.Name + ")) ";
    if (E.Held < Entity::AssumedShape && !E.HasAllocatableParts &&
        M.Device.What.Text == E.Name &&
        (M.Where == Home::Value || M.LivesInRegion))
      Region.Calls.push_back(IfAbsent + "call leo_length(count=0)");
    else
      Ops.Assignments.push_back(IfAbsent + "error stop 'offload: " + E.Name +
                                " is absent'");
  }

  void region() {
    std::set<std::string> Mapped;
    for (const Motion &M : P.Motions) {
      const std::string &Name = M.Device.What.Text;
      if (M.LivesInRegion)
        align(M, Region);
      if (M.Where == Home::Value) {
        // libleo copies what is mapped `close` when the region is issued.
        Region.add(mapOpening(M, P.Order == Queue::None ? "" : "close, "),
                   {Name});
        Mapped.insert(Name);
      } else if (M.CopiesInRegion && (M.In || M.Out || M.LivesInRegion)) {
        const bool Exists = M.Where == Home::Buffer && !M.Alloc.isTrue();
        Region.add(mapOpening(M, Exists ? "present, " : ""),
                   Ops.section(M.Device));
        Mapped.insert(Name);
      }
    }
    for (const Motion &M : P.Motions) {
      const std::string &Name = M.Device.What.Text;
      const Entity &E = Ops.entity(M.Device);
      // With no clause, OpenMP finds a buffer of any length, and leaves alone
      // the descriptor that the device has.
      if (M.Where == Home::Buffer && !M.MustExist &&
          E.Held != Entity::AssumedSize && !StringRef(Name).contains('%'))
        continue;
      if (M.Where == Home::Buffer && Mapped.insert(Name).second)
        Region.add(M.MustExist ? "map(present, alloc: " : "map(alloc: ",
                   Ops.anchor(M));
      else if (findUse(O.S, M.Device.What.Root) && Mapped.insert(Name).second)
        Region.add("map(present, alloc: ", {Name});
    }
  }

  void writeDirective(const Step &S, const std::string &If) {
    std::string Words = S.Construct + " device(" + Device + ")";
    if (!If.empty())
      Words += " if(" + If + ")";
    for (const auto &[Opening, Items] : S.Clauses)
      Words += " " + Opening + join(Items, ", ") + ")";
    Text.directive(Words);
  }

  void writeSteps(ArrayRef<Step> List, const std::string &If) {
    if (List.empty())
      return;
    if (!If.empty())
      Text.open("if (" + If + ") then");
    for (const Step &S : List) {
      if (!S.Condition.empty())
        Text.open("if (" + S.Condition + ") then");
      for (const std::string &Call : S.Calls)
        Text.code(Call);
      if (!S.Construct.empty() && P.Order != Queue::None)
        Text.code("call leo_queue(" + queue() + ")");
      if (!S.Construct.empty())
        writeDirective(S, "");
      if (!S.Condition.empty())
        Text.close("end if");
    }
    if (!If.empty())
      Text.close("end if");
  }

  std::pair<std::string, std::string> write() {
    if (P.Runs && P.Order != Queue::None)
      Region.Calls.push_back("call leo_queue(" + queue() + ")");
    if (!Region.Calls.empty())
      Before.push_back({"", "", Region.Calls});
    const bool InBlock = !Ops.Declarations.empty();
    if (InBlock)
      Text.open("block");
    for (const std::string &Line :
         concat<std::string>(Ops.Declarations, Ops.Assignments))
      Text.code(Line);
    writeSteps(Before, Condition);
    std::string Opening;
    if (P.Runs) {
      if (!RunsIf.empty())
        Text.open("if (" + RunsIf + ") then");
      const std::set<std::string> Associations = hideListedNames();
      if (!Associations.empty())
        Text.open("associate (" + join(Associations, ", ") + ")");
      writeDirective(Region, RunsIf == Condition ? "" : Condition);
      Opening = Text.take();
      Text.directive("end target");
      if (!Associations.empty())
        Text.close("end associate");
      if (!RunsIf.empty())
        Text.close("end if");
      writeSteps(After, Condition);
    }
    if (InBlock)
      Text.close("end block");
    if (!P.Runs)
      Opening = Text.take();
    return {Opening, Text.take()};
  }

  const Offload &O;
  const Plan &P;
  const Directive &D;
  Rewriting &Out;
  Operands Ops;
  Layout Text;
  std::string Device, Condition, RunsIf;
  std::vector<Step> Before, After, *Current = &Before;
  Step Region{"target"};
  std::set<std::string> Roots; ///< Of the last directive's items.
};

/// Flang fails on a region's call of a function that is not declared EXTERNAL.
void declareFunctions(const Offload &O, Rewriting &Out) {
  const Program &Seen = O.In->Seen;
  for (const Mention &M : O.In->mentionsIn(O.Region)) {
    const Entity &E = Seen.Entities[M.Of];
    if (E.What != Entity::Procedure || !E.IsImplicit)
      continue;
    for (const Scope &S : Seen.Scopes)
      if (const auto Own = S.Own.find(E.Name);
          Own != S.Own.end() && Own->second == M.Of)
        Out.declare(*O.In, S, Rewriting::AfterImplicit, "external " + E.Name);
  }
}

void lower(const Offload &O, const Residents &Lasting, Rewriting &Out) {
  Version Own, End;
  if (O.S.Failure) {
    Own.Findings = {*O.S.Failure};
  } else {
    Plan P = makePlan(O.S, Lasting);
    Own.Findings = P.Findings;
    if (Out.Opts.Standalone)
      Own.Findings.push_back(
          {Diag::NeedsRuntime, O.S.At.Offset, {"the module leo"}});
    if (!Own.failed()) {
      keepSiblings(P);
      if (Out.Opts.Fold)
        simplify(P, O.S, {});
      std::tie(Own.Text, End.Text) = Lowerer(O, P, Out).run();
      Out.useRuntime(*O.In, O.At->Line);
      declareFunctions(O, Out);
      if (!O.End && !End.Text.empty())
        Own.Elsewhere.push_back(O.In->after(O.Region.Last, End.Text));
      spreadOverTeams(O, P, Out);
    }
  }
  if (O.End && Own.failed())
    End.Findings = {{Diag::FortranPlacement,
                     O.End->D->At,
                     {"its 'offload begin' was not translated"}}};
  if (O.End)
    Out.add(*O.In, *O.End, std::move(End));
  Out.add(*O.In, *O.At, std::move(Own));
}

} // namespace

void rewriteOffloads(ArrayRef<const Parse *> Parses, Rewriting &Out) {
  std::vector<Offload> All;
  for (const Parse *P : Parses)
    append_range(All, findOffloads(*P));
  std::map<std::pair<Position, Position>, std::vector<Offload *>> Views;
  for (Offload &O : All)
    if (!O.S.Failure && O.Place)
      Views[{O.S.At,
             O.Governed ? O.In->positionOf(O.Region.First) : O.S.Function}]
          .push_back(&O);
  for (const auto &[Key, Same] : Views)
    for (Offload *To : Same)
      for (const Offload *From : Same)
        if (To != From)
          addUses(*To, *From);
  Facts Seen;
  for (Offload &O : All) {
    nameUnnamedArrays(O);
    Seen.Sightings.push_back(O.S);
  }
  Residents Lasting;
  Lasting.add(Seen);
  for (const Offload &O : All)
    lower(O, Lasting, Out);
}

} // namespace leo::fortran
