#include "Record/Gpu/Dissolving.h"
#include "Record/Gpu/Splitting.h"
#include "Record/Uses.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo::gpu {
namespace {

using namespace clang;
using Variables = llvm::SmallPtrSet<const VarDecl *, 8>;

void addVariables(const OMPClause &C, Variables &To) {
  for (const Stmt *Item : C.children())
    if (const VarDecl *V = Item ? namedVariable(*Item) : nullptr)
      To.insert(V);
}

class Dissolver {
public:
  std::optional<Dissolved> run(const OMPParallelDirective &D) {
    for (const OMPClause *C : D.clauses())
      if (C && !C->isImplicit())
        readClause(*C);
    Outer = Private;
    read(D.getRawStmt());
    // A value that the threads change each in their own way must not outlive
    // its loop.
    for (const auto &[For, Scratch] : Result.Loops)
      Fine &= llvm::none_of(
          Scratch, [&](const VarDecl *V) { return Lasting.contains(V); });
    Result.StaysOnHost |= !Result.Meetings.empty();
    return Fine && !Result.Loops.empty() ? std::optional(std::move(Result))
                                         : std::nullopt;
  }

private:
  void readClause(const OMPClause &C) {
    if (isa<OMPPrivateClause, OMPFirstprivateClause>(C))
      addVariables(C, Private);
    if (isa<OMPFirstprivateClause>(C))
      addVariables(C, Lasting);
    if (isa<OMPReductionClause>(C))
      addVariables(C, Reduced);
    Fine &= isa<OMPPrivateClause, OMPFirstprivateClause, OMPReductionClause,
                OMPSharedClause, OMPDefaultClause, OMPNumThreadsClause,
                OMPProcBindClause>(C);
    if (const auto *Default = dyn_cast<OMPDefaultClause>(&C))
      Fine &= Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_shared ||
              Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_none;
  }

  void read(const Stmt *S) {
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      return;
    if (const auto *D = dyn_cast<OMPExecutableDirective>(S))
      return readDirective(*D);
    Chain.push_back(S);
    if (const VarDecl *V = namedVariable(*S))
      use(*V);
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && Call->getDirectCallee()) {
      const std::string Name = Call->getDirectCallee()->getNameAsString();
      Fine &= !Name.starts_with("omp_") || Name == "omp_get_wtime";
    }
    if (!Within)
      checkReplicated(*S);
    for (const Stmt *Child : S->children())
      read(Child);
    Chain.pop_back();
  }

  void readDirective(const OMPExecutableDirective &D) {
    const bool IsLoop = isa<OMPForDirective, OMPForSimdDirective>(D);
    Fine &= Within ? isa<OMPSimdDirective, OMPAtomicDirective>(D)
                   : IsLoop || isa<OMPBarrierDirective, OMPSingleDirective,
                                   OMPMasterDirective>(D);
    const llvm::SaveAndRestore Root(Chain, {});
    const llvm::SaveAndRestore Hidden(Own);
    const llvm::SaveAndRestore Inside(Within, Within ? Within : &D);
    if (IsLoop)
      Result.Loops[&D];
    else if (Within == &D)
      Result.Meetings.insert(&D);
    for (const OMPClause *C : D.clauses()) {
      if (!C || C->isImplicit() || Within != &D)
        continue;
      Fine &= IsLoop || isa<OMPNowaitClause>(C);
      if (isa<OMPPrivateClause>(C))
        addVariables(*C, Own);
    }
    if (!D.hasAssociatedStmt())
      return;
    // A simd loop's counter keeps its last value, so it counts as changed.
    if (const auto *For = dyn_cast<ForStmt>(D.getRawStmt());
        For && isa<OMPForDirective>(D))
      if (const auto *Start = dyn_cast_or_null<BinaryOperator>(For->getInit()))
        Own.insert(namedVariable(*Start->getLHS()));
    read(D.getRawStmt());
  }

  void use(const VarDecl &V) {
    if (Own.contains(&V))
      return;
    const auto Loop = Result.Loops.find(Within);
    const bool InLoop = Loop != Result.Loops.end();
    Fine &= InLoop || !Reduced.contains(&V);
    if (!Private.contains(&V))
      return;
    const bool Written = effectOn(Chain).Written;
    if (InLoop) {
      if (Written)
        Loop->second.insert(&V);
      Fine &= !Written || !V.getType()->isVariablyModifiedType();
      return;
    }
    Lasting.insert(&V);
    Result.StaysOnHost |= Written && Outer.contains(&V);
    // Only checkReplicated's plain assignments may change it.
    Fine &= V.getType()->isScalarType() &&
            (!Written || (!Within && Chain.size() > 1 &&
                          assignedBy(*Chain.end()[-2]) == Chain.back()));
  }

  /// Running S once must do what running it in each thread did.
  void checkReplicated(const Stmt &S) {
    if (const clang::Expr *Target = assignedBy(S))
      Fine &= Private.contains(namedVariable(*Target));
    Fine &= !isa<CallExpr, CXXNewExpr, CXXDeleteExpr, CXXConstructExpr,
                 CXXUnresolvedConstructExpr, LambdaExpr, AsmStmt, AtomicExpr,
                 GotoStmt, CXXForRangeStmt>(S);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<VarDecl>(D)) {
          Fine &= V->hasLocalStorage() && !V->getType()->isReferenceType();
          Private.insert(V);
          if (V->hasInit())
            Lasting.insert(V);
        }
  }

  Dissolved Result;
  bool Fine = true;
  /// What each thread has a copy of, and those of them that a clause names.
  Variables Private, Outer;
  /// Those that have a value outside the loops.
  Variables Lasting;
  Variables Reduced, Own;
  const Stmt *Within = nullptr; ///< The loop or the meeting.
  std::vector<const Stmt *> Chain;
};

} // namespace

std::optional<Dissolved> dissolve(const Stmt &S) {
  const auto *D = dyn_cast<OMPParallelDirective>(&S);
  return D && !isKernel(S) ? Dissolver().run(*D) : std::nullopt;
}

} // namespace leo::gpu
