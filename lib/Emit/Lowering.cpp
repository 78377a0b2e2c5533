#include "Emit/Lowering.h"
#include "Emit/Layout.h"
#include "Emit/Lifted.h"
#include "Emit/Steps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

std::string both(const std::string &A, const std::string &B) {
  return A.empty() ? B : B.empty() ? A : "(" + A + ") && " + B;
}

class Lowerer {
public:
  Lowerer(const Plan &P, const View &V, const Options &Opts)
      : P(P), D(*P.D), V(V), Opts(Opts), Ops(P),
        Out(*V.S.At.File, V.S.At.Offset) {}

  Lowering run() {
    control();
    Steps S = spellSteps(P, Ops, To);
    if (!P.Runs) {
      llvm::append_range(S.Before, S.After);
      S.After.clear();
    }
    if (P.Lifted)
      Result.Inside = spellLifted(P, *V.S.At.File, Ops, To,
                                  RunsIf == Condition ? "" : Condition, S);
    for (const std::string &Word : P.Teams)
      if (&Word == P.Teams.data())
        S.Region.Construct += " " + Word;
      else
        S.Region.Clauses.push_back({Word, {}});
    if (P.League) {
      S.Within = {"teams"};
      for (const std::string &Word : *P.League)
        S.Within->Clauses.push_back({Word, {}});
    }
    order(S);
    S.Before.insert(S.Before.begin(), Waits.begin(), Waits.end());
    if (D.Status)
      (P.Runs ? S.After : S.Before).push_back({"", {}, "leo_status_end();"});
    else if (!P.Runs && S.Before.empty() && !Opts.Standalone)
      S.Before.push_back({"", {}, "leo_start(" + To.Device + ");"});
    write(S);
    if (Opts.Standalone)
      checkStandalone();
    return std::move(Result);
  }

private:
  bool hasLateSteps() const {
    return llvm::any_of(P.Motions, [](const Motion &M) {
      return M.Where != Home::Value &&
             ((M.Out && !M.CopiesInRegion) ||
              (!M.Free.isFalse() && !M.LivesInRegion));
    });
  }

  bool isOneConstruct() const {
    return P.Runs && D.Waits.empty() && !D.Status && P.Kept.empty() &&
           llvm::all_of(P.Motions, [](const Motion &M) {
             return M.Where == Home::Value ||
                    (M.CopiesInRegion && !M.Attach && !M.Align &&
                     (M.LivesInRegion ||
                      (M.Alloc.isFalse() && M.Free.isFalse())));
           });
  }

  /// Works out the condition, the device, the queue and the waits.
  void control() {
    // Expressions are evaluated before anything runs, so any may be early.
    Operands Late(P);
    if (P.Runs ? !isOneConstruct() : hasLateSteps())
      Late.passRegion();
    const Expr Number = D.Device.value_or(Expr::literal(0));
    const std::string Asked = D.If && !D.If->isTrue() ? D.If->Text : "";
    Condition = both(Asked, D.Mode == Directive::Optional && !D.Status &&
                                    !Opts.Standalone
                                ? "leo_available()"
                                : "");
    const bool HoistsCondition = P.Runs && !Condition.empty() &&
                                 (!isOneConstruct() || D.Stream || P.Lifted ||
                                  (D.If && !D.If->IsPure) || anyImpure());
    if (HoistsCondition)
      Ops.setGuard(Condition = Ops.hoist(
                       "const int", D.Status ? "asked" : "on",
                       Asked == Condition ? "!!(" + Asked + ")" : Condition));

    // Clang evaluates a device clause whatever the condition, as in
    // target(mic : rank % cards) if(cards > 0).
    const bool MayTrap = Number.Text.find_first_of("%/") != std::string::npos ||
                         llvm::is_contained(Number.Reads, "*");
    const std::string Safe =
        !Asked.empty() && MayTrap && (HoistsCondition || D.If->IsPure)
            ? "(" + Condition + ") ? (" + Number.Text + ") : 0"
            : Number.Text;
    To.Device = Opts.Standalone ? Safe : "leo_device(" + Safe + ")";
    if (D.Stream) {
      Stream = Ops.hoist("const long", "handle", D.Stream->Text);
      To.Device = "leo_stream_device(" + Stream + ", " + To.Device + ")";
    }
    if (D.Stream || D.Status || Late.mustHoist(Number) ||
        (P.Lifted && !Number.Value))
      To.Device = Ops.hoist("const int", "dev", To.Device);
    const std::string Markers[] = {"", "leo_regions", "leo_copies",
                                   "*leo_stream(" + Stream + ")"};
    Marker = Markers[int(P.Order)];
    To.Queue = Marker.empty()            ? "0"
               : Marker.starts_with('*') ? Marker.substr(1)
                                         : "&" + Marker;
    if (D.Signal)
      Tag = Late.mustHoist(*D.Signal) && D.Signal->IsPure &&
                    addressedBy(*D.Signal).empty()
                ? Ops.hoist("char *const", "event",
                            "leo_tag(" + D.Signal->Text + ")")
                : Ops.tag(*D.Signal);
    if (D.Status)
      beginStatus();
    waits();
  }

  bool anyImpure() const {
    Operands Trial(P);
    return !Trial.declarations().empty() || (D.Signal && !D.Signal->IsPure) ||
           (D.Device && !D.Device->IsPure) ||
           llvm::any_of(P.Motions, [](const Motion &M) {
             return M.Device.What.Type.To != Shape::Data &&
                    M.Device.What.Type.To != Shape::Characters;
           });
  }

  void beginStatus() {
    std::vector<std::string> Sizes;
    for (const Motion &M : P.Motions)
      if ((M.Where == Home::Buffer || M.Where == Home::DeviceOnly) &&
          !M.Alloc.isFalse() && !M.Repeat) {
        const std::string Flag = Ops.flag(M.Alloc, "alloc"),
                          Bytes = Ops.allocatedBytes(M);
        Sizes.push_back(Flag.empty() ? Bytes
                                     : "((" + Flag + ") ? " + Bytes + " : 0)");
      }
    const std::string Begun = Ops.hoist(
        "const int", "on",
        "leo_status_begin(&" +
            (D.Status->IsAtom ? D.Status->Text : "(" + D.Status->Text + ")") +
            ", " + To.Device + ", " +
            (Sizes.empty() ? "0" : llvm::join(Sizes, " + ")) + ")");
    if (P.isSkippedOnFailure())
      RunsIf = Condition.empty() ? Begun : Begun + " || !" + Condition;
    (P.Runs ? Condition : Inner) = Begun;
  }

  void waits() {
    Step Taskwait{"taskwait"};
    for (const Expr &E : D.Waits)
      if (Opts.Standalone || P.WaitsOnVariables)
        Taskwait.add("depend(in: ", dependItem(E, ""));
      else
        Waits.push_back(
            {"", {}, "leo_wait(" + To.Device + ", " + Ops.tag(E) + ");"});
    if (!Taskwait.Clauses.empty())
      Waits.push_back(Taskwait);
    if (D.Stream && P.Order == Queue::None)
      Waits.push_back({"",
                       {},
                       "leo_wait_stream(" + (D.Device ? To.Device : "-1") +
                           ", " + Stream + ");"});
    for (const Expr &Length : P.Positive)
      Waits.push_back(
          {"", {}, "leo_check_length(" + Ops.value(Length, "length") + ");"});
    for (const auto &[Name, Given, Needed] : P.Counts)
      if (!(Given.Value && Needed.Value && *Given.Value >= *Needed.Value) &&
          Given.Text != Needed.Text)
        Waits.push_back({"",
                         {},
                         "leo_check_count(\"" + Name + "\", " + Given.Text +
                             ", " + Ops.value(Needed, "pointers") + ");"});
  }

  std::string dependItem(const Expr &E, const std::string &Spelled) const {
    if (const llvm::StringRef Variable = addressedBy(E); !Variable.empty())
      return Variable.str();
    return Opts.Standalone ? "*(char *)(long)(" + E.Text + ")" : "*" + Spelled;
  }

  /// Adds each directive's place in its queue, and the signal.
  void order(Steps &S) {
    std::vector<Step *> All;
    for (Step &Each : S.Before)
      All.push_back(&Each);
    if (P.Runs)
      All.push_back(&S.Region);
    for (Step &Each : S.After)
      All.push_back(&Each);
    const bool LastSignals =
        D.Signal && P.Order != Queue::None && !All.empty() &&
        !All.back()->Construct.empty() &&
        (Opts.Standalone ||
         (All.back()->Condition.empty() && All.back()->Repeat.empty()));
    // With no runtime to keep regions in order, each waits for all earlier
    // work.
    const bool OrdersAll = Opts.Standalone && V.S.At.File->outline().MaySignal;
    for (Step *Each : All) {
      if (Each->Construct.empty())
        continue;
      const bool IsQueued = P.Order != Queue::None && Each->Construct != "task";
      if (IsQueued)
        Each->Clauses.push_back({"nowait", {}});
      if (Each == All.back() && LastSignals && !OrdersAll)
        Each->add("depend(out: ", dependItem(*D.Signal, Tag));
      if (OrdersAll)
        Each->add("depend(inout: ", "omp_all_memory");
      else if (IsQueued)
        Each->add("depend(inout: ", Marker);
    }
    if (P.FollowsRegions && !Opts.Standalone)
      Waits.push_back({"", {}, "leo_wait_regions(" + To.Device + ");"});
    if (D.Signal && !LastSignals && !Opts.Standalone)
      (P.Runs ? S.After : S.Before)
          .push_back({"",
                      {},
                      "leo_signal(" + To.Device + ", " + To.Queue + ", " + Tag +
                          ");"});
  }

  void writeStep(const Step &S, const std::string &Extra = "") {
    if (!S.Repeat.empty())
      Out.open("for (long " + RepeatIndex.str() + " = 0; " + RepeatIndex.str() +
               " < " + S.Repeat + "; ++" + RepeatIndex.str() + ")");
    const std::string If = both(Extra, S.Condition.empty() || Extra.empty()
                                           ? S.Condition
                                           : "(" + S.Condition + ")");
    if (S.Construct.empty()) {
      if (!S.Call.empty())
        Out.code((If.empty() ? "" : "if (" + If + ") ") + S.Call);
    } else {
      std::vector<std::string> Words = {S.Construct};
      if (S.Construct.starts_with("target"))
        Words.push_back("device(" + To.Device + ")");
      if (!If.empty() && S.Construct != "task")
        Words.push_back("if(" + If + ")");
      for (const Step::Clause &C : S.Clauses)
        Words.push_back(C.Items.empty()
                            ? C.Opening
                            : C.Opening + llvm::join(C.Items, ", ") + ")");
      Out.pragma(Words);
    }
    if (!S.Repeat.empty())
      Out.close();
  }

  void writeSteps(llvm::ArrayRef<Step> List, const std::string &If) {
    const bool InBlock =
        !If.empty() && (List.size() > 1 ||
                        (List.size() == 1 && List[0].Construct == "taskwait"));
    if (InBlock)
      Out.open("if (" + If + ")");
    for (const Step &S : List)
      writeStep(S, InBlock ? "" : If);
    if (InBlock)
      Out.close();
  }

  std::vector<std::string> declarations() {
    std::vector<std::string> Lines;
    for (const Object &O : P.NoPointers)
      Lines.push_back("_Static_assert(!" + itemTraits(O) +
                      "::is_pointer, \"leo2omp: as a pointer, " + O.Text +
                      " needs a length\");");
    llvm::append_range(Lines, Ops.declarations());
    return Lines;
  }

  void write(const Steps &S) {
    const std::vector<std::string> Declared = declarations();
    const bool IsOneStatement = P.Runs && S.Before.empty() && S.After.empty();
    const bool OwnBlock = !P.Runs && !Condition.empty() && !Declared.empty();
    const bool Braced = (V.S.NeedsBraces && !IsOneStatement) ||
                        (!Declared.empty() && !OwnBlock);
    if (Braced)
      Out.open("", !V.S.Body);
    if (OwnBlock)
      Out.open("if (" + Condition + ")");
    for (const std::string &Line : Declared)
      Out.code(Line);
    writeSteps(S.Before, OwnBlock || !Inner.empty() ? Inner : Condition);
    if (OwnBlock)
      Out.close();
    if (P.Runs) {
      if (!RunsIf.empty())
        Out.code("if (" + RunsIf + ")");
      writeStep(S.Region, RunsIf == Condition ? "" : Condition);
      if (S.Within)
        writeStep(*S.Within);
      if (V.CapturesDiffer)
        nameCaptures();
    }
    // A transfer's braces close at once, unless its empty statement is in them.
    if (P.Runs || (Braced && V.S.NeedsBraces && V.S.Body))
      Result.Before = Out.take();
    if (P.Runs && V.CapturesDiffer)
      Out.close();
    writeSteps(S.After, Condition);
    if (Braced)
      Out.close();
    (Result.Before.empty() && !P.Runs ? Result.Before : Result.After) =
        Out.take();
  }

  /// Clang passes a region's variables in the order of their first use, which
  /// must be the same on both sides.
  void nameCaptures() {
    std::set<std::string> Names;
    for (const Use &U : V.S.Body->Uses)
      if (U.What.Root.Where != Variable::Marked)
        Names.insert("(void)" + U.What.Text + ";");
    Out.open("", false);
    Out.code(llvm::join(Names, " "));
  }

  void checkStandalone() {
    for (llvm::StringRef Text : {Result.Before, Result.After})
      for (size_t At = Text.find("leo_"); At != Text.npos;
           At = Text.find("leo_", At + 1)) {
        const llvm::StringRef Name = Text.drop_front(At).take_while(
            [](char C) { return llvm::isAlnum(C) || C == '_'; });
        if (Text.drop_front(At + Name.size()).starts_with('(') ||
            Name == "leo_item")
          return Result.Findings.push_back(
              {Diag::NeedsRuntime, D.Offset, {Name.str()}});
      }
  }

  const Plan &P;
  const Directive &D;
  const View &V;
  const Options &Opts;
  Operands Ops;
  Layout Out;
  Destination To;
  /// When it offloads; for a transfer, Inner is the part that the status adds.
  std::string Condition, Inner;
  std::string RunsIf, Stream, Marker, Tag;
  std::vector<Step> Waits;
  Lowering Result;
};

} // namespace

Lowering lower(const Plan &P, const View &V, const Options &Opts) {
  return Lowerer(P, V, Opts).run();
}

} // namespace leo
