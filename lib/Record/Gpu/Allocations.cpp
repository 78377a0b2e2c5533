// Finds the offloaded _mm_malloc buffers whose every release is visible.

#include "Record/Gpu/Survey.h"
#include "Record/Objects.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtOpenMP.h"

namespace leo::gpu {
namespace {

using namespace clang;
using clang::Expr;
using Chain = llvm::ArrayRef<const Stmt *>;

/// Calls Visit with the statements down to each use of V, until it says no.
bool allUses(const Stmt *S, const VarDecl &V, std::vector<const Stmt *> &Above,
             llvm::function_ref<bool(Chain)> Visit) {
  if (const auto *Captured = dyn_cast_or_null<CapturedStmt>(S))
    return allUses(Captured->getCapturedStmt(), V, Above, Visit);
  if (!S)
    return true;
  Above.push_back(S);
  const bool Fine = namedVariable(*S) == &V
                        ? Visit(Above)
                        : llvm::all_of(S->children(), [&](const Stmt *Child) {
                            return allUses(Child, V, Above, Visit);
                          });
  Above.pop_back();
  return Fine;
}

bool isCallOf(const Stmt *S, llvm::StringRef Name) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  return F && F->getIdentifier() && F->getName() == Name;
}

/// Whether only the low bits of the integer at the end of C are used.
bool isAlignmentTest(Chain C) {
  while (C.size() > 2 && isa<ParenExpr, CastExpr>(C.end()[-2]))
    C = C.drop_back();
  const auto *Op = dyn_cast<BinaryOperator>(C.end()[-2]);
  const auto *Mask =
      Op ? dyn_cast<IntegerLiteral>(Op->getRHS()->IgnoreParenImpCasts())
         : nullptr;
  return Op && Op->getLHS() == C.back() &&
         (Op->getOpcode() == BO_Rem ||
          (Op->getOpcode() == BO_And && Mask && Mask->getValue().isIntN(32)));
}

class BufferTracker {
public:
  BufferTracker(const Recording &R, const FunctionDecl &Function)
      : R(R), Function(Function) {}

  Allocation track(const VarDecl &V) {
    std::vector<const Stmt *> Above;
    const bool Fine =
        (!V.getInit() || assign(*V.getInit())) &&
        allUses(Function.getBody(), V, Above, [&](Chain C) { return own(C); });
    return Fine && !Found.Requests.empty() ? Found : Allocation();
  }

private:
  /// A call that stands in the file as it is written, and on the host.
  std::optional<Allocation::Site> siteOf(const CallExpr &Call, Chain C) const {
    const Position At = R.begin(Call.getBeginLoc());
    if (Call.getBeginLoc().isMacroID() || Call.getEndLoc().isMacroID() ||
        At.File != R.begin(Function.getLocation()).File ||
        R.begin(Call.getDirectCallee()->getLocation()) ||
        R.isMarked(Function) || R.Request.MarkEverything ||
        llvm::any_of(C, [&](const Stmt *S) {
          return isa<IfStmt>(S) && R.Probes.contains(S->getBeginLoc());
        }))
      return std::nullopt;
    const auto Tokens =
        At.File->tokens(At.Offset, R.end(Call.getEndLoc()).Offset);
    if (!Tokens[1].is("(") ||
        llvm::any_of(Tokens, [](const RawToken &T) { return T.InDirective; }))
      return std::nullopt;
    return Allocation::Site{At.Offset, Tokens[1].Offset, Tokens.back().Offset};
  }

  bool assign(const Expr &Value, Chain C = {}) {
    ASTContext &Context = Function.getASTContext();
    const Expr *E = Value.IgnoreParenCasts();
    if (E->isNullPointerConstant(Context, Expr::NPC_NeverValueDependent))
      return true;
    if (!isCallOf(E, "_mm_malloc"))
      return false;
    const auto &Call = cast<CallExpr>(*E);
    const auto Site = siteOf(Call, C);
    Expr::EvalResult Alignment;
    if (!Site || !Call.getArg(1)->EvaluateAsInt(Alignment, Context) ||
        !Alignment.Val.getInt().isPowerOf2())
      return false;
    // Each release repeats the alignment, where a local name may not be known.
    const auto Last = R.begin(Call.getBeginLoc())
                          .File->tokens(Site->Name, Site->Close)
                          .take_back(2);
    const VarDecl *Name = namedVariable(*Call.getArg(1)->IgnoreParenImpCasts());
    if (!Last.front().is(",") || (Name && !Name->isFileVarDecl()))
      return false;
    const std::string Text = Last.back().Text.str();
    Found.Requests.push_back(*Site);
    const std::string Earlier = std::exchange(Found.Alignment, Text);
    return Earlier.empty() || Earlier == Text;
  }

  /// A use in the function that owns the buffer.
  bool own(Chain C) {
    size_t Top = C.size() - 1;
    while (Top && isa<ParenExpr, CastExpr>(C[Top - 1]))
      --Top;
    const Stmt *Parent = C[Top - 1];
    if (const auto *Op = dyn_cast<BinaryOperator>(Parent);
        Op && Op->getOpcode() == BO_Assign && Op->getLHS() == C[Top])
      return assign(*Op->getRHS(), C) && stays(C.take_front(Top), 0);
    if (!isCallOf(Parent, "_mm_free"))
      return stays(C, 0);
    const auto Site = siteOf(cast<CallExpr>(*Parent), C);
    if (Site)
      Found.Releases.push_back(*Site);
    return Site.has_value();
  }

  /// Whether the pointer at the end of C can reach no release from there.
  bool stays(Chain C, unsigned Depth) {
    for (; C.size() > 1; C = C.drop_back()) {
      const Stmt *Child = C.back(), *Parent = C.end()[-2];
      const auto *Unary = dyn_cast<UnaryOperator>(Parent);
      const auto *Binary = dyn_cast<BinaryOperator>(Parent);
      const auto *Cast = dyn_cast<CastExpr>(Parent);
      if (const auto *Call = dyn_cast<CallExpr>(Parent))
        return staysInCall(*Call, Child, Depth);
      if (isa<ArraySubscriptExpr, MemberExpr>(Parent) ||
          (Unary && Unary->getOpcode() == UO_Deref)) {
        // An element's address, or a row, is the pointer again.
        if (C.size() > 2 && isa<ImplicitCastExpr>(C.end()[-3]) &&
            cast<CastExpr>(C.end()[-3])->getCastKind() == CK_LValueToRValue)
          return true;
        continue;
      }
      if (isa<CompoundStmt, IfStmt, ForStmt, UnaryExprOrTypeTraitExpr>(
              Parent) ||
          (Unary && Unary->getOpcode() == UO_LNot) ||
          (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp())) ||
          (Cast && llvm::is_contained({CK_ToVoid, CK_PointerToBoolean},
                                      Cast->getCastKind())))
        return true;
      if (Cast && Cast->getCastKind() == CK_PointerToIntegral)
        return isAlignmentTest(C.drop_back());
      const bool IsPointer = cast<Expr>(Child)->getType()->isPointerType();
      if ((Binary && Binary->isAssignmentOp() && Binary->getLHS() == Child) ||
          (Unary && Unary->isIncrementDecrementOp()))
        return !IsPointer || Depth;
      if (Unary && Unary->getOpcode() == UO_AddrOf && !IsPointer)
        continue;
      if (!isa<ParenExpr, CastExpr>(Parent) &&
          !(Binary && Binary->isAdditiveOp()))
        return false;
    }
    return true;
  }

  bool staysInCall(const CallExpr &Call, const Stmt *Argument, unsigned Depth) {
    constexpr unsigned MaxDepth = 4;
    const FunctionDecl *F = Call.getDirectCallee();
    if (!F || !F->getIdentifier() || Depth == MaxDepth)
      return false;
    if (!R.begin(F->getLocation()))
      return F->getName().contains("gemm") ||
             llvm::is_contained({"memset", "memcpy", "memcmp", "printf",
                                 "fread", "fwrite", "fscanf", "scanf"},
                                F->getName());
    const size_t Index =
        llvm::find(Call.arguments(), Argument) - Call.arg_begin();
    F = F->getDefinition();
    if (!F || Index >= F->getNumParams() ||
        !F->getParamDecl(Index)->getType()->isPointerType() ||
        (isa<CXXMethodDecl>(F) && cast<CXXMethodDecl>(F)->isVirtual()))
      return false;
    const ParmVarDecl *Parameter = F->getParamDecl(Index);
    if (const auto Known = Parameters.find(Parameter);
        Known != Parameters.end())
      return Known->second;
    std::vector<const Stmt *> Above;
    // Another configuration's arm may do anything with it.
    const Position Begin = R.begin(F->getLocation());
    const bool Stays =
        llvm::none_of(
            Begin.File->tokens(Begin.Offset, R.begin(F->getEndLoc()).Offset),
            [](const RawToken &T) { return T.is("endif"); }) &&
        allUses(F->getBody(), *Parameter, Above,
                [&](Chain C) { return stays(C, Depth + 1); });
    return Parameters[Parameter] = Stays;
  }

  const Recording &R;
  const FunctionDecl &Function;
  Allocation Found;
  llvm::DenseMap<const ParmVarDecl *, bool> Parameters;
};

} // namespace

void findAllocations(const Recording &R, const FunctionDecl &Function,
                     DeviceCode &Code) {
  const Position At = R.begin(Function.getLocation());
  const auto Tokens =
      At.File->tokens(At.Offset, R.begin(Function.getEndLoc()).Offset);
  auto Count = [&](llvm::StringRef Word) {
    return llvm::count_if(Tokens,
                          [&](const RawToken &T) { return T.is(Word); });
  };
  if (!Count("_mm_malloc"))
    return;
  std::set<Position> Offloaded;
  for (const Sighting &S : R.Result.Sightings)
    if (S.Function == At && !S.Failure)
      for (const auto &[Item, Named] : llvm::zip(S.D.Items, S.Objects))
        if (!Item.Mods.TargetPtr && !Named.first.isPart())
          Offloaded.insert(Named.first.Root.Declared);
  for (const Decl *D : Function.decls()) {
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V || !V->isLocalVarDecl() || !V->hasLocalStorage() ||
        !V->getType()->isPointerType() ||
        !Offloaded.contains(R.begin(V->getLocation())))
      continue;
    // A use in an arm that this parse skipped, or in code with errors, is
    // unseen.
    const bool AllSeen =
        R.Result.Errors.empty() && llvm::all_of(Tokens, [&](const RawToken &T) {
          return !T.is(V->getName()) || T.InDirective ||
                 R.Result.reaches({At.File, T.Offset});
        });
    Code.Allocations[R.begin(V->getLocation())] =
        AllSeen ? BufferTracker(R, Function).track(*V) : Allocation();
  }
}

} // namespace leo::gpu
