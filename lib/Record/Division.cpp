// Divides a region that calls gemm, or that holds parallel loops, into host
// code and pieces for the device.

#include "Record/Gpu/Dissolving.h"
#include "Record/Gpu/Library.h"
#include "Record/Gpu/Splitting.h"
#include "Record/HostCode.h"
#include "Record/Uses.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo {
namespace {

using namespace clang;

void forEachNode(const Stmt *S, llvm::function_ref<void(const Stmt &)> Visit) {
  if (const auto *Captured = dyn_cast_or_null<CapturedStmt>(S))
    S = Captured->getCapturedStmt();
  if (!S)
    return;
  Visit(*S);
  for (const Stmt *Child : S->children())
    forEachNode(Child, Visit);
}

/// The statements that S governs, if it is a loop, an if or a switch.
llvm::SmallVector<const Stmt *, 2> bodiesOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getElse() ? llvm::SmallVector<const Stmt *, 2>{If->getThen(),
                                                              If->getElse()}
                         : llvm::SmallVector<const Stmt *, 2>{If->getThen()};
  if (const auto *For = dyn_cast<ForStmt>(&S))
    return {For->getBody()};
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return {While->getBody()};
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return {Do->getBody()};
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return {Switch->getBody()};
  if (const auto *Case = dyn_cast<SwitchCase>(&S))
    return {Case->getSubStmt()};
  return {};
}

/// What a region is divided round.
enum class Depth { Gemm, Kernels, LoopsOfTeams };

class Divider {
public:
  /// At is the directive, or the body of a function that it calls.
  Divider(const Surroundings &Around, Position At, unsigned End, Depth How)
      : Around(Around), File(*At.File), At(At), Host(Around.R, At, End),
        How(How) {}

  Lifting run(const Stmt &Body) {
    Result.HasGemm = reachesGemm(Body);
    divide({&Body});
    Host.fingerprint(Body, Kernels);
    Result.Fingerprint = Host.Fingerprint;
    auto NameOf = [](const VarDecl *V) {
      return V ? V->getNameAsString() : "this";
    };
    for (const VarDecl *V : Host.Read)
      Result.Values.insert(NameOf(V));
    for (const VarDecl *V : Host.Written)
      Result.Written.insert(NameOf(V));
    if (ChangesMembers && Host.Read.contains(nullptr))
      refuse(
          "the device changes members of an object that the host would read");
    if (Result.Obstacle.empty())
      Result.Obstacle = Host.Obstacle;
    Result.IsOnlyGemm &= Result.Written.empty();
    return std::move(Result);
  }

private:
  void refuse(const llvm::Twine &Why) {
    if (Result.Obstacle.empty() && Host.Obstacle.empty())
      Result.Obstacle = Why.str();
  }

  /// With the #pragma lines that precede it.
  unsigned beginOf(const Stmt &S) const {
    unsigned Begin = Around.R.begin(S.getBeginLoc()).Offset;
    llvm::ArrayRef<RawToken> Before = File.tokens(At.Offset + 1, Begin);
    for (size_t I = Before.size(); I-- > 0 && Before[I].InDirective;)
      if (Before[I].StartsDirective) {
        if (!Before[I + 1].is("pragma") ||
            HostDirectives.contains(Before[I].Offset))
          break;
        Begin = Before[I].Offset;
      }
    return Begin;
  }

  /// With its semicolon. Clang ends an OpenMP construct at its directive.
  unsigned endOf(const Stmt &S) const {
    if (const auto *Construct = dyn_cast<OMPExecutableDirective>(&S);
        Construct && Construct->hasAssociatedStmt())
      return endOf(*Construct->getRawStmt());
    if (const auto Bodies = bodiesOf(S); !Bodies.empty() && !isa<DoStmt>(S))
      return endOf(*Bodies.back());
    const unsigned End = Around.R.end(S.getEndLoc()).Offset;
    const auto Next = File.tokens(End, File.text().size());
    return !Next.empty() && Next.front().is(";") &&
                   !isa<CompoundStmt, DeclStmt, NullStmt>(S)
               ? Next.front().end()
               : End;
  }

  /// Consecutive statements: those of a block, or the one body of a loop.
  void divide(llvm::ArrayRef<const Stmt *> List) {
    std::vector<const Stmt *> Run;
    for (size_t I = 0; I < List.size(); ++I) {
      const Stmt &S = *List[I];
      if (Around.R.begin(S.getBeginLoc()).File != &File ||
          (I && !isa<NullStmt>(S) && !isa<OMPBarrierDirective>(List[I - 1]) &&
           beginOf(S) < endOf(*List[I - 1])))
        return refuse("a macro or an #include holds several of its statements");
      if (isa<NullStmt>(S))
        continue;
      const bool HasGemm = reachesGemm(S);
      Result.IsOnlyGemm &= HasGemm;
      if (!HasGemm && How != Depth::Gemm && !InTeam &&
          (divideTeam(S, Run) || divideRoundKernels(S, Run)))
        continue;
      HostCode Trial = Host;
      if (!HasGemm && (!Trial.accept(&S) || movesPointer(S))) {
        if (How == Depth::Gemm || InTeam ||
            !fetch(S, List.drop_front(I + 1), Run))
          Run.push_back(&S);
        continue;
      }
      addPiece(std::exchange(Run, {}));
      if (HasGemm)
        divideRoundGemm(S);
      else
        Host.accept(&S);
    }
    addPiece(Run);
  }

  /// Has the host hold a number that the device works out for a Later kernel.
  bool fetch(const Stmt &S, llvm::ArrayRef<const Stmt *> Later,
             std::vector<const Stmt *> &Run) {
    const auto *Declaration = dyn_cast<DeclStmt>(&S);
    const auto *V = Declaration && Declaration->isSingleDecl()
                        ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
                        : nullptr;
    const auto Tokens =
        V ? gpu::splittableDeclaration(Around.R, *V) : std::nullopt;
    if (!Tokens)
      return false;
    bool IsNeeded = false;
    for (const Stmt *Next :
         Later.drop_until([&](const Stmt *Each) { return holdsKernel(*Each); }))
      forEachNode(Next, [&](const Stmt &Node) {
        IsNeeded |= namedVariable(Node) == V;
      });
    if (!IsNeeded)
      return false;
    addPiece(std::exchange(Run, {}));
    Host.acceptNumber(*V);
    addPiece({V->getInit()});
    Lifting::Piece &Piece = Result.Pieces.back();
    Piece.Initialises = Tokens;
    Piece.Written.insert(V->getNameAsString());
    return true;
  }

  bool movesPointer(const Stmt &S) const {
    return !Result.HasGemm && gpu::movesPointer(S);
  }

  bool isKernel(const Stmt &S) const {
    return Team ? Team->Loops.contains(&S) : gpu::isKernel(S);
  }

  bool holdsKernel(const Stmt &S) const {
    if (!Team)
      return gpu::holdsKernel(Around.R, File, S);
    bool Found = false;
    forEachNode(&S, [&](const Stmt &Node) {
      Found |= isKernel(Node) || Team->Meetings.contains(&Node);
    });
    return Found;
  }

  /// Takes a `parallel` that holds loops, or a place where its threads meet.
  bool divideTeam(const Stmt &S, std::vector<const Stmt *> &Run) {
    const auto *D = dyn_cast<OMPExecutableDirective>(&S);
    if (!D || How != Depth::LoopsOfTeams || S.getBeginLoc().isMacroID())
      return false;
    const Stmt *Body = D->hasAssociatedStmt() ? D->getRawStmt() : nullptr;
    if (Team) {
      HostCode Trial = Host;
      if (!Team->Meetings.contains(&S) || !Trial.accept(Body) ||
          (Body && movesPointer(*Body)))
        return false;
      addPiece(std::exchange(Run, {}));
      Host.accept(Body);
      if (!Body)
        HostDirectives.insert(Around.R.begin(S.getBeginLoc()).Offset);
      return true;
    }
    std::optional<gpu::Dissolved> Parts = gpu::dissolve(S);
    if (!Parts)
      return false;
    addPiece(std::exchange(Run, {}));
    HostDirectives.insert(Around.R.begin(S.getBeginLoc()).Offset);
    const size_t Expected = Kernels.size() + Parts->Loops.size();
    const llvm::SaveAndRestore Inside(Team, Parts);
    divide({Body});
    if (Kernels.size() != Expected)
      refuse("the host cannot run what surrounds its loops");
    return true;
  }

  /// Returns false if S is to be taken whole. Run holds what precedes it.
  bool divideRoundKernels(const Stmt &S, std::vector<const Stmt *> &Run) {
    if (S.getBeginLoc().isMacroID() ||
        (isa<OMPExecutableDirective>(S) && !isKernel(S)) ||
        !(isa<SwitchCase>(S) || holdsKernel(S)))
      return false;
    const auto *Block = dyn_cast<CompoundStmt>(&S);
    const auto Bodies = bodiesOf(S);
    HostCode Trial = Host;
    std::vector<Lifting::Launch> Launches;
    if (!Block && !isKernel(S))
      for (const Stmt *Part :
           Bodies.empty() ? llvm::SmallVector<const Stmt *>{&S}
                          : llvm::to_vector_of<const Stmt *>(S.children()))
        if (Part && !llvm::is_contained(Bodies, Part) &&
            (movesPointer(*Part) || !findLaunches(*Part, Trial, Launches) ||
             !Trial.accept(Part)))
          return false;
    addPiece(std::exchange(Run, {}));
    Trial.Obstacle = Host.Obstacle;
    Host = std::move(Trial);
    llvm::append_range(Result.Launches, Launches);
    if (isKernel(S))
      addPiece({&S});
    else if (Block)
      divide(llvm::to_vector_of<const Stmt *>(Block->body()));
    for (const Stmt *Body : Bodies)
      divide({Body});
    return true;
  }

  bool findLaunches(const Stmt &S, HostCode &Trial,
                    std::vector<Lifting::Launch> &Launches) {
    bool Fine = true;
    forEachNode(&S, [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *F =
          Call ? gpu::calleeWithKernels(Around.R, File, *Call) : nullptr;
      if (!F)
        return;
      Lifting::Launch L{Around.R.begin(Call->getCallee()->getEndLoc()).Offset,
                        Around.R.begin(F->getLocation()).Offset};
      // Only the region's own function gets a prototype, so nothing recurses.
      if (Around.R.end(F->getEndLoc()).Offset > At.Offset) {
        const FunctionDecl *Caller = Around.Function;
        Fine &= !IsCallee && Caller && Caller != F && !Caller->isTemplated() &&
                !Caller->hasAttrs() &&
                Caller->getLexicalDeclContext()->isTranslationUnit() &&
                Around.R.begin(Caller->getBeginLoc()).File == &File &&
                !Around.R.begin(Caller->getBeginLoc()).arm();
        L.DeclareAt = Fine ? Around.R.begin(Caller->getBeginLoc()).Offset : 0;
      }
      Fine = Fine && copy(*F, Trial);
      Trial.Launches.insert(Call);
      Launches.push_back(L);
    });
    return Fine;
  }

  /// Not every arm of a function is parsed. So each must be inside a kernel,
  /// and one that is not parsed here must assign nothing.
  bool hasPlainArms(unsigned Begin, unsigned End, const Lifting &Parts) const {
    for (const auto &Group : File.conditionals().groups())
      for (const auto &A : Group->Arms)
        if (Begin < A->Begin && A->Begin < End &&
            (llvm::none_of(
                 Parts.Pieces,
                 [&](const Lifting::Piece &P) {
                   return P.IsKernel && P.Begin < A->Begin && A->End < P.End;
                 }) ||
             (!A->Dead && !Around.R.Result.Taken.contains(A.get()) &&
              llvm::any_of(File.tokens(A->Begin, A->End), gpu::mayAssign))))
          return false;
    return true;
  }

  /// The host must need nothing for F's control flow but its arguments.
  bool copy(const FunctionDecl &F, HostCode &Caller) {
    const Position Body = Around.R.begin(F.getBody()->getBeginLoc());
    const unsigned Name = Around.R.begin(F.getLocation()).Offset,
                   End = Around.R.end(F.getEndLoc()).Offset;
    Divider Inner(Around, Body, End, How);
    Inner.IsCallee = true;
    Lifting Parts = Inner.run(*F.getBody());
    if (!Parts.Obstacle.empty() || !hasPlainArms(Name, End, Parts) ||
        !llvm::all_of(Inner.Host.Written, llvm::IsaPred<ParmVarDecl>) ||
        !llvm::all_of(Inner.Host.Read, [](const VarDecl *V) {
          return isa<ParmVarDecl>(V) || (V->getType().isConstQualified() &&
                                         V->getType()->isArithmeticType());
        }))
      return false;
    Caller.Fingerprint += Parts.Fingerprint;
    Result.Copies.merge(Parts.Copies);
    Result.Copies[Name] = {
        Name,
        Body.Offset,
        End,
        F.getReturnType().getAsString(Around.Context.getPrintingPolicy()),
        Parts.Pieces,
        Parts.Launches};
    return true;
  }

  void divideRoundGemm(const Stmt &S) {
    if (const auto *E = dyn_cast<clang::Expr>(&S))
      return addCall(*E);
    if (S.getBeginLoc().isMacroID())
      return addIndirect(S);
    if (const auto *Block = dyn_cast<CompoundStmt>(&S))
      return divide(llvm::to_vector_of<const Stmt *>(Block->body()));
    Result.IsOnlyGemm = false;
    // Each of the host's threads can make its own calls.
    if (const auto *Loop = dyn_cast<OMPParallelForDirective>(&S)) {
      if (!llvm::all_of(Loop->clauses(),
                        llvm::IsaPred<OMPScheduleClause, OMPCollapseClause,
                                      OMPSharedClause>))
        return refuse("it is inside an OpenMP construct");
      const llvm::SaveAndRestore Team(InTeam, true);
      return divideRoundGemm(*Loop->getRawStmt());
    }
    const auto Bodies = bodiesOf(S);
    if (Bodies.empty() && Host.accept(&S))
      return refuse("it is in a statement that cannot be divided");
    for (const Stmt *Child : S.children())
      if (llvm::is_contained(Bodies, Child))
        divide({Child});
      else if (Child && reachesGemm(*Child))
        refuse("it is in the head of a loop or an if");
      else
        Host.accept(Child);
  }

  void addCall(const clang::Expr &E) {
    const auto *Call = dyn_cast<CallExpr>(E.IgnoreImplicit());
    const auto Routine = Call ? calledGemm(*Call) : std::nullopt;
    const SourceLocation Name =
        Call ? Call->getCallee()->getEndLoc() : SourceLocation();
    const auto Tokens =
        File.tokens(Around.R.begin(Name).Offset, File.text().size());
    if (!Routine || Name.isMacroID() || !Tokens[1].is("(") ||
        llvm::any_of(Call->arguments(), [](const Stmt *Argument) {
          return reachesGemm(*Argument);
        }))
      return addIndirect(E);
    Host.accept(&E);
    Result.Calls.push_back(
        {Tokens[0].Offset, Tokens[0].end(), Tokens[1].end(), Routine->twin()});
  }

  void addIndirect(const Stmt &S) {
    Host.accept(&S);
    Result.IsOnlyGemm = false;
    Result.Indirect.push_back(Around.R.begin(S.getBeginLoc()).Offset);
  }

  void addPiece(llvm::ArrayRef<const Stmt *> Run) {
    if (Run.empty())
      return;
    if (InTeam)
      return refuse(
          "it shares a parallel loop with work on the device's memory");
    Lifting::Piece Piece{beginOf(*Run.front()), endOf(*Run.back())};
    Piece.NeedsBraces = Run.size() > 1 || isa<DeclStmt>(Run.front()) ||
                        File.text()[Piece.Begin] == '#';
    Piece.IsKernel =
        Run.size() == 1 && isKernel(*Run.front()) &&
        Piece.Begin == Around.R.begin(Run.front()->getBeginLoc()).Offset;
    Piece.NeedsBraces &= !Piece.IsKernel;
    Piece.NeedsTeams = Piece.IsKernel && Team;
    if (Piece.IsKernel) {
      Kernels.push_back(Run.front());
      forEachNode(Run.front(), [&](const Stmt &Node) {
        const auto *D = dyn_cast<OMPExecutableDirective>(&Node);
        Piece.Reduces |= D && D->hasClausesOfKind<OMPReductionClause>();
      });
    }
    for (const Stmt *S : Run) {
      Sighting Inner{At};
      Inner.Body = {Piece.Begin, Piece.End};
      findUses(Around, S, {}, Inner);
      if (Inner.Failure)
        refuse("a statement that works on the device's memory jumps past it");
      for (const Use &U : Inner.Body->Uses)
        if (!Piece.NeedsTeams ||
            llvm::none_of(Team->Loops[S], [&](const VarDecl *V) {
              return V->getName() == U.What.Root.Name;
            }))
          noteUse(U, Piece);
      forEachNode(S, [&](const Stmt &Node) { checkVariable(Node, Piece); });
    }
    Result.Pieces.push_back(std::move(Piece));
  }

  void noteUse(const Use &U, Lifting::Piece &Piece) {
    const Variable &V = U.What.Root;
    const bool IsOutside = V.Declared < At || V.Declared.File != &File;
    if (Piece.IsKernel && V.Where != Variable::Marked)
      Piece.Captures.push_back(U.What.Text);
    if (V.Where == Variable::This) {
      Piece.UsesMembers = true;
      ChangesMembers |= U.PointeeWritten;
      return;
    }
    // The device has a marked variable itself.
    if (V.Type.What == Shape::Array || V.Where == Variable::Marked)
      return;
    if (IsCallee && V.Where == Variable::Global && !V.Type.IsConst)
      return refuse("a function uses '" + V.Name + "'");
    if (IsOutside)
      Result.Values.insert(V.Name);
    if (!U.Written)
      return;
    if (V.Type.What == Shape::Pointer)
      return refuse("the device sets the pointer '" + V.Name + "'");
    Piece.Written.insert(U.What.Text);
    if (IsOutside)
      Result.Written.insert(V.Name);
  }

  void checkVariable(const Stmt &Node, const Lifting::Piece &Piece) {
    const VarDecl *V = namedVariable(Node);
    if (!V || Host.isOutside(*V) || V->isImplicit())
      return;
    const unsigned Declared = Around.R.begin(V->getLocation()).Offset;
    if (Host.holdsHostAddress(*V))
      refuse("the device uses an address that the host put in '" +
             V->getName() + "'");
    for (const Lifting::Piece &Earlier : Result.Pieces)
      if (Earlier.Begin <= Declared && Declared < Earlier.End &&
          Declared < Piece.Begin)
        refuse("'" + V->getName() +
               "' lives on the device on both sides of it");
  }

  const Surroundings &Around;
  const SourceFile &File;
  Position At;
  HostCode Host;
  Lifting Result;
  const Depth How;
  /// The `parallel` construct that the host is running, if any.
  std::optional<gpu::Dissolved> Team;
  /// Where those directives begin that stay on the host.
  std::set<unsigned> HostDirectives;
  std::vector<const Stmt *> Kernels;
  bool InTeam = false, IsCallee = false;
  bool ChangesMembers = false; ///< A piece does.
};

} // namespace

std::optional<Lifting> findLifting(const Surroundings &Around, const Stmt *Body,
                                   const Sighting &S) {
  const bool HasGemm = Body && reachesGemm(*Body);
  const bool HasKernels = Body && gpu::holdsKernel(Around.R, *S.At.File, *Body);
  if (!HasGemm && !HasKernels)
    return std::nullopt;
  if (S.Body->IsUncertain)
    return Lifting{"part of the region could not be parsed", HasGemm};
  auto Divide = [&](Depth How) {
    return Divider(Around, S.At, S.Body->End, How).run(*Body);
  };
  if (!HasKernels)
    return Divide(Depth::Gemm);
  Lifting Parts = Divide(HasGemm ? Depth::Kernels : Depth::LoopsOfTeams);
  if (Parts.Obstacle.empty())
    return Parts;
  Lifting Coarser = Divide(HasGemm ? Depth::Gemm : Depth::Kernels);
  const bool Gains = Coarser.Obstacle.empty() &&
                     (!Coarser.Launches.empty() ||
                      llvm::any_of(Coarser.Pieces, [](const Lifting::Piece &P) {
                        return P.IsKernel;
                      }));
  return HasGemm || Gains ? Coarser : Parts;
}

} // namespace leo
