// Checks whether a parallel loop's clauses and head allow several teams.

#include "Record/Gpu/Dissolving.h"
#include "Record/Gpu/Splitting.h"
#include "Record/Gpu/Survey.h"
#include "Record/Uses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/StmtOpenMP.h"

namespace leo::gpu {
namespace {

using namespace clang;
using clang::Expr;

class LoopReader {
public:
  LoopReader(ASTContext &Context, Loop &L) : Context(Context), L(L) {}

  /// The loops of a directive that IsDissolved take none of its lists of
  /// variables but the reductions.
  void readClauses(const OMPExecutableDirective &D, bool IsDissolved = false) {
    for (const OMPClause *C : D.clauses())
      if (C && !C->isImplicit() &&
          !(IsDissolved &&
            isa<OMPPrivateClause, OMPFirstprivateClause, OMPSharedClause>(C)))
        readClause(*C);
  }

  void readNest(const OMPLoopDirective &D) {
    const Stmt *Next = D.getRawStmt();
    findWrites(Next);
    for (unsigned I = 0; I < std::max(D.getLoopsNumber(), 1U); ++I) {
      const auto *For = dyn_cast<ForStmt>(Next->IgnoreContainers());
      if (!For)
        return refuse("is not a plain nest of for loops");
      readHead(*For);
      Next = For->getBody();
    }
  }

private:
  void refuse(const llvm::Twine &Why) {
    if (L.Obstacle.empty())
      L.Obstacle = Why.str();
  }

  /// Clang moves the expressions of some clauses into variables of its own.
  static const Expr *asWritten(const Expr *E) {
    const auto *Moved = dyn_cast_or_null<OMPCapturedExprDecl>(
        namedVariable(*E->IgnoreParenImpCasts()));
    return Moved ? Moved->getInit() : E;
  }

  std::optional<llvm::APSInt> constant(const Expr *E) const {
    Expr::EvalResult Value;
    return !E->isValueDependent() && E->EvaluateAsInt(Value, Context)
               ? std::optional(Value.Val.getInt())
               : std::nullopt;
  }

  void readThreads(const Expr *Count) {
    const auto Value = constant(Count);
    const auto *Query = dyn_cast<CallExpr>(Count->IgnoreParenImpCasts());
    const FunctionDecl *Callee = Query ? Query->getDirectCallee() : nullptr;
    L.HasThreads = true;
    L.HasFixedThreads = Value.has_value();
    if (Value && *Value == 1)
      refuse("asks for one thread");
    else if (Count->HasSideEffects(Context) && !Count->isValueDependent() &&
             !(Callee && Callee->getNameAsString().starts_with("omp_get_")))
      refuse("has a num_threads clause with side effects");
  }

  void readClause(const OMPClause &C) {
    const llvm::StringRef Name =
        llvm::omp::getOpenMPClauseName(C.getClauseKind());
    const auto *Reduction = dyn_cast<OMPReductionClause>(&C);
    const auto *Last = dyn_cast<OMPLastprivateClause>(&C);
    if (isa<OMPNumThreadsClause, OMPNowaitClause>(C) &&
        C.getBeginLoc().isMacroID())
      refuse("has its " + Name + " clause in a macro");
    L.HidesReduction |= Reduction && C.getBeginLoc().isMacroID();
    if (const auto *Threads = dyn_cast<OMPNumThreadsClause>(&C))
      return readThreads(asWritten(Threads->getNumThreads()));
    if (const auto *Schedule = dyn_cast<OMPScheduleClause>(&C)) {
      if (Schedule->getScheduleKind() == OMPC_SCHEDULE_runtime)
        refuse("has schedule(runtime)");
      L.HasPlainClauses &= !Schedule->getChunkSize() ||
                           constant(asWritten(Schedule->getChunkSize()));
      return;
    }
    if (isa<OMPCollapseClause, OMPNowaitClause, OMPSimdlenClause,
            OMPSafelenClause, OMPProcBindClause>(C))
      return;
    L.HasPlainClauses &= isa<OMPPrivateClause, OMPReductionClause>(C);
    if (isa<OMPDefaultClause, OMPAlignedClause, OMPNontemporalClause>(C))
      return;
    if (!isa<OMPPrivateClause, OMPFirstprivateClause, OMPLastprivateClause,
             OMPSharedClause, OMPReductionClause>(C))
      return refuse("has the clause '" + Name + "'");
    if ((Reduction && Reduction->getModifier() != OMPC_REDUCTION_unknown) ||
        (Last && Last->getKind() != OMPC_LASTPRIVATE_unknown))
      return refuse("has a modifier in its " + Name + " clause");
    for (const Stmt *Item : C.children()) {
      const VarDecl *V = Item ? namedVariable(*Item) : nullptr;
      if (Reduction && (!V || isa<OMPCapturedExprDecl>(V) ||
                        V->getType().getNonReferenceType()->isArrayType()))
        return refuse("reduces an array or a member");
      if (!V)
        continue;
      if (Roles.try_emplace(V, &C).first->second != &C)
        refuse("names '" + V->getName() + "' in two clauses");
      if (Reduction || isa<OMPPrivateClause>(C))
        (Reduction ? L.Reduced : L.Private).insert(V->getNameAsString());
    }
  }

  /// What a thread carries from one iteration to the next depends on how the
  /// iterations are dealt out.
  void findWrites(const Stmt *S) {
    if (!S)
      return;
    Chain.push_back(S);
    if (const VarDecl *V = namedVariable(*S);
        V && isa_and_nonnull<OMPFirstprivateClause>(Roles.lookup(V)) &&
        effectOn(Chain).Written)
      refuse("changes the firstprivate '" + V->getName() + "'");
    if (const auto *Nested = dyn_cast<CapturedStmt>(S))
      findWrites(Nested->getCapturedStmt());
    else
      for (const Stmt *Child : S->children())
        findWrites(Child);
    Chain.pop_back();
  }

  void readHead(const ForStmt &For) {
    const auto *Declared = dyn_cast_or_null<DeclStmt>(For.getInit());
    const auto *Start = dyn_cast_or_null<BinaryOperator>(For.getInit());
    const VarDecl *Counter = Declared
                                 ? dyn_cast<VarDecl>(*Declared->decl_begin())
                             : Start ? namedVariable(*Start->getLHS())
                                     : nullptr;
    if (!Counter || Counter->getType()->isRecordType())
      return refuse("counts with an iterator or a member");
    if (isa_and_nonnull<OMPSharedClause, OMPFirstprivateClause>(
            Roles.lookup(Counter)))
      refuse("shares its counter");
    if (Start)
      L.Private.insert(Counter->getNameAsString());
    Counters.push_back(Counter);
    readBound(For.getInit(), false);
    readBound(For.getCond(), false);
    readBound(For.getInc(), true);
  }

  void readBound(const Stmt *S, bool IsDelicate) {
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      return;
    if (const VarDecl *V = namedVariable(*S)) {
      if (!IsDelicate || llvm::is_contained(Counters, V))
        return;
      L.Delicate.insert(V->getNameAsString());
      if (!V->getType()->isArithmeticType() ||
          (V->hasGlobalStorage() && !V->getType().isConstQualified()))
        L.Followed.insert(V->getNameAsString());
      return;
    }
    const auto Member = asMemberAccess(*S);
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(S);
    const Expr *Pointer = Member && Member->IsArrow ? Member->Base
                          : Element                 ? Element->getBase()
                          : Unary && Unary->getOpcode() == UO_Deref
                              ? Unary->getSubExpr()
                              : nullptr;
    if (Pointer) {
      Pointer = Pointer->IgnoreParenImpCasts();
      if (!namedVariable(*Pointer) && !isa<CXXThisExpr>(Pointer) &&
          !Pointer->getType()->isArrayType())
        refuse("has a bound behind several pointers");
    }
    if (const auto *Call = dyn_cast<CallExpr>(S); Call && !constant(Call)) {
      const FunctionDecl *F = Call->getDirectCallee();
      const std::string Name = F ? F->getNameAsString() : "";
      if (Name != "min" && Name != "max" &&
          !(F &&
            Context.BuiltinInfo.isPredefinedLibFunction(F->getBuiltinID()) &&
            Call->getType()->isFloatingType()))
        refuse("calls a function for a bound");
    }
    for (const Stmt *Child : S->children())
      readBound(Child, IsDelicate || Pointer ||
                           (Binary && Child == Binary->getRHS() &&
                            (Binary->getOpcode() == BO_Div ||
                             Binary->getOpcode() == BO_Rem)));
  }

  ASTContext &Context;
  Loop &L;
  llvm::DenseMap<const VarDecl *, const OMPClause *> Roles;
  std::vector<const VarDecl *> Counters;
  std::vector<const Stmt *> Chain;
};

/// Clang ends an OpenMP construct at its directive.
SourceLocation lastToken(const Stmt &S) {
  if (const auto *D = dyn_cast<OMPExecutableDirective>(&S);
      D && D->hasAssociatedStmt())
    return lastToken(*D->getRawStmt());
  const auto *For = dyn_cast<ForStmt>(&S);
  const auto *While = dyn_cast<WhileStmt>(&S);
  const auto *If = dyn_cast<IfStmt>(&S);
  const auto *Hinted = dyn_cast<AttributedStmt>(&S);
  const Stmt *Last = For      ? For->getBody()
                     : While  ? While->getBody()
                     : Hinted ? Hinted->getSubStmt()
                     : If     ? (If->getElse() ? If->getElse() : If->getThen())
                              : nullptr;
  return Last ? lastToken(*Last) : S.getEndLoc();
}

/// For is D, or is inside it.
std::optional<Loop> describe(const Recording &R, ASTContext &Context,
                             const OMPExecutableDirective &D,
                             const OMPLoopDirective &For) {
  const Position Begin = R.begin(D.getBeginLoc()), End = R.end(lastToken(D));
  if (!Begin || Begin.File != End.File ||
      Begin.File != R.begin(For.getBeginLoc()).File)
    return std::nullopt;
  Loop L{Begin.Offset, R.begin(For.getBeginLoc()).Offset, End.Offset};
  if (Begin.File->text()[L.Begin] != '#' || Begin.File->text()[L.Inner] != '#')
    L.Obstacle = "has its directive in a macro";
  LoopReader Reader(Context, L);
  Reader.readClauses(D, !isKernel(D));
  if (&For != &D)
    Reader.readClauses(For);
  Reader.readNest(For);
  return L;
}

} // namespace

const Stmt *withoutBraces(const Stmt *S) {
  for (const CompoundStmt *Block;
       (Block = dyn_cast_or_null<CompoundStmt>(S)) && Block->size() == 1;)
    S = Block->body_front();
  return S;
}

std::optional<Loop> describeLoop(const Recording &R, ASTContext &Context,
                                 const OMPExecutableDirective &D) {
  const Stmt *Inner =
      isa<OMPParallelDirective>(D) ? withoutBraces(D.getRawStmt()) : &D;
  if (Inner == &D
          ? !isa<OMPParallelForDirective, OMPParallelForSimdDirective>(D)
          : !isa<OMPForDirective, OMPForSimdDirective>(Inner))
    return std::nullopt;
  return describe(R, Context, D, cast<OMPLoopDirective>(*Inner));
}

std::vector<Loop> describeLoops(const Recording &R, ASTContext &Context,
                                const OMPExecutableDirective &D,
                                const Dissolved &Parts) {
  std::vector<Loop> Loops;
  for (const auto &[For, Scratch] : Parts.Loops) {
    std::optional<Loop> L =
        describe(R, Context, D, cast<OMPLoopDirective>(*For));
    if (!L)
      return {};
    L->Team = {L->Begin, L->End, Parts.StaysOnHost, Loops.empty()};
    for (const VarDecl *V : Scratch)
      L->Team->Scratch.push_back(V->getNameAsString());
    L->Begin = L->Inner;
    L->End = R.end(lastToken(*For)).Offset;
    Loops.push_back(std::move(*L));
  }
  return Loops;
}

} // namespace leo::gpu
