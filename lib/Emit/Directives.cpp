// Rewrites each directive, with a version for each configuration that needs
// one.

#include "Analysis/Lift.h"
#include "Emit/Emit.h"
#include "Emit/Gpu/Allocators.h"
#include "Emit/Gpu/Readiness.h"
#include "Emit/Gpu/Teams.h"
#include "Emit/Layout.h"
#include "Emit/Lifted.h"
#include "Emit/Lowering.h"
#include "Emit/Steps.h"
#include "Emit/Variants.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

bool isError(const Finding &F) { return severityOf(F.Id) == Severity::Error; }

class DirectiveRewriter {
public:
  DirectiveRewriter(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                    Rewrites &Out)
      : Opts(Opts), Out(Out), Teams(Builds, Opts), Readiness(Builds, Opts) {
    for (const Build *B : Builds) {
      Lasting.add(B->Host);
      if (B->Device)
        Lasting.add(*B->Device);
    }
    Sites = mergeSightings(Builds, !Opts.ForBuild);
  }

  void run() {
    Position Function;
    for (const auto &[At, Views] : Sites) {
      const Sighting &First = Views.front().S;
      if (!First.Failure &&
          std::exchange(Function, First.Function) != First.Function)
        Signals.clear();
      rewrite(At, Views);
      if (!First.Failure && First.D.Signal &&
          llvm::all_of(Views, [&](const View &V) {
            return V.S.D.Signal && V.S.D.Signal->Text == First.D.Signal->Text;
          }))
        Signals.push_back(&First);
    }
    for (const auto &[At, Line] : Declarations)
      Out[At.File].Edits.push_back(insertAfter(*At.File, At.Offset, Line));
    for (const Position At : NeedVoid)
      Out[At.File].Edits.push_back({At.Offset, At.Offset, "void"});
    Teams.finish(Out);
    Readiness.checkFunctions(Out);
  }

private:
  Lowering lowerView(const View &V, llvm::StringRef NoLifting) {
    if (V.S.Failure)
      return {"", "", {*V.S.Failure}};
    Plan P = makePlan(V.S, Lasting);
    if (llvm::any_of(P.Findings, isError))
      return {"", "", P.Findings};
    Loops.Unsplit = planLifting(
        P, V.S, Opts, Loops.mayLift(V) ? NoLifting : "no loop gains",
        [&](const Variable &Global) { return Teams.mayChange(V, Global); });
    if (P.Lifted)
      Loops.Parts = P.Lifted->Parts;
    if (Opts.Fold)
      simplify(P, V.S, Signals);
    if (!P.Lifted)
      P.Teams = Loops.Joined;
    if (!P.Lifted && Loops.Last)
      P.League = Loops.Reductions;
    Lowering L = lower(P, V, Opts);
    llvm::append_range(L.Findings, P.Findings);
    for (const Motion &M : P.Motions)
      checkRegistered(M.Device.What.Root, V, L);
    if (llvm::none_of(L.Findings, isError))
      for (const Object &O : P.Kept)
        declareStorage(O);
    return L;
  }

  /// A map of a marked static would silently miss it, if the runtime had not
  /// been told where it is.
  void checkRegistered(const Variable &Root, const View &V, Lowering &L) const {
    if (Root.Where != Variable::Marked || !Root.IsInternal)
      return;
    if (Opts.Standalone)
      L.Findings.push_back(
          {Diag::NeedsRuntime, V.S.At.Offset, {"LEO_DEVICE_STATIC"}});
    else if (V.In->Device && !(V.In->Host.reaches(Root.Declared) &&
                               V.In->Device->reaches(Root.Declared)))
      L.Findings.push_back({Diag::LayoutDiffers, V.S.At.Offset, {Root.Name}});
  }

  void declareStorage(const Object &O) {
    auto Indented = [](Position At, const std::string &Line) {
      const llvm::ArrayRef<RawToken> Next = At.File->tokens(At.Offset, ~0U);
      const auto Code =
          llvm::find_if(Next, [](const RawToken &T) { return !T.InDirective; });
      return (Code == Next.end() ? "" : At.File->indentAt(Code->Offset).str()) +
             Line + "\n";
    };
    const Variable &V = O.Root;
    if (V.Where == Variable::Automatic)
      Declarations.emplace(
          V.Block, Indented(V.Block, "LEO_FRAME(" + frameName(V) + ");"));
    else if (V.DeclarationEnd && O.Type.What != Shape::Pointer)
      Declarations.emplace(
          V.DeclarationEnd,
          Indented(V.DeclarationEnd,
                   "leo_remember(&" + V.Name + ", sizeof " + V.Name + ");"));
  }

  void rewrite(Position At, llvm::ArrayRef<View> Views) {
    const SourceFile &File = *At.File;
    Rewrite &R = Out[&File];
    const llvm::ArrayRef<RawToken> Line =
        File.tokens(At.Offset, Views.front().S.End);
    R.Constructs.push_back(
        {Line[2].Text.str(), At.Offset, Views.front().S.End});

    Loops = Teams.examine(Views);
    // A region's body has one text for all configurations.
    llvm::StringRef NoLifting;
    if (Views.size() > 1 && llvm::any_of(Views, [](const View &V) {
          return V.S.Body && V.S.Body->Gemm;
        })) {
      const std::vector<Edit> First = lowerView(Views.front(), "").Inside;
      if (llvm::any_of(Views, [&](const View &V) {
            return lowerView(V, "").Inside != First;
          }))
        NoLifting = "the region differs between configurations";
    }

    Loops.Parts = nullptr;
    std::vector<Lowering> Versions;
    std::optional<Finding> Failure;
    bool AnyWorks = false;
    for (const View &V : Views) {
      Lowering &L = Versions.emplace_back(lowerView(V, NoLifting));
      R.Findings.insert(L.Findings.begin(), L.Findings.end());
      if (const auto Error = llvm::find_if(L.Findings, isError);
          Error != L.Findings.end())
        L = {errorLine(*(Failure = *Error))};
      else
        AnyWorks = true;
    }
    const std::optional<Lowering> Chosen =
        AnyWorks ? chooseByConfiguration(Views, Versions) : std::nullopt;
    R.Constructs.back().Failed = !Chosen || Failure;
    if (!Chosen)
      return R.refuse(
          File, At.Offset,
          Failure.value_or(Finding{Diag::ConflictingTranslations, At.Offset}));

    R.Edits.push_back(
        replaceDirective(File, At.Offset, Views.front().S.End, Chosen->Before));
    llvm::append_range(R.Edits, Versions.front().Inside);
    for (const View &V : Views)
      NeedVoid.insert(V.S.NeedsVoid.begin(), V.S.NeedsVoid.end());
    std::set<unsigned> Ends;
    for (const View &V : Views)
      if (V.S.Body && !Chosen->After.empty())
        Ends.insert({V.S.Body->End, V.DeviceEnd.value_or(V.S.Body->End)});
    for (const unsigned End : Ends)
      R.Edits.push_back(
          insertAfter(File, End,
                      guarded(File.conditionals().guardBetween(At.Offset, End),
                              Chosen->After)));
    // A file that is included in a function's body can declare nothing.
    const Position Function = Views.front().S.Function;
    if (!Opts.Standalone)
      Out[Function ? Function.File : &File].Preamble.insert(
          RuntimeInclude.str());
    if (Loops.Parts &&
        (Loops.Parts->HasGemm || Views.front().S.D.isAsynchronous() ||
         Loops.MayRunOnHost))
      Out[Function ? Function.File : &File].Preamble.insert(GemmInclude.str());
    warnIfOnlyIcc(At, R);
    if (const bool Spread = Teams.commit(Views, Loops, R);
        Spread || (!Opts.OffloadArch.empty() && Teams.holdsLoop(Views)))
      R.Constructs.back().InTeams = Spread;
    Readiness.check(Views, Loops.Parts, R);
  }

  static void warnIfOnlyIcc(Position At, Rewrite &R) {
    for (const Arm *A = At.arm(); A; A = A->Parent)
      for (const char *Name : {"__INTEL_COMPILER", "__ICC"})
        if (A->evaluate([&](llvm::StringRef N) {
              return N == Name ? std::nullopt : std::optional(1L);
            }) == false &&
            llvm::any_of(A->condition(),
                         [&](const RawToken &T) { return T.is(Name); }))
          R.Findings.insert({Diag::IccOnlyArm, At.Offset, {Name}});
  }

  const Options &Opts;
  Rewrites &Out;
  Residents Lasting;
  gpu::Teams Teams;
  gpu::Readiness Readiness;
  gpu::Spreading Loops; ///< Of the current directive.
  std::map<Position, std::vector<View>> Sites;
  /// The signalling directives so far in the current function.
  std::vector<const Sighting *> Signals;
  std::set<std::pair<Position, std::string>> Declarations;
  std::set<Position> NeedVoid;
};

} // namespace

void rewriteDirectives(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                       Rewrites &Out) {
  DirectiveRewriter(Builds, Opts, Out).run();
  gpu::rewriteAllocations(Builds, Opts, Out);
}

} // namespace leo
