#include "Record/Gpu/Splitting.h"
#include "Record/Gpu/Dissolving.h"
#include "Record/Gpu/Survey.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"

namespace leo::gpu {
namespace {

using namespace clang;

constexpr unsigned MaxCallDepth = 3;

bool search(const Recording &R, const SourceFile &File, const Stmt *S,
            unsigned Depth);

const FunctionDecl *callee(const Recording &R, const SourceFile &File,
                           const CallExpr &Call, unsigned Depth) {
  const FunctionDecl *F = Call.getDirectCallee();
  F = F ? F->getDefinition() : nullptr;
  if (!F || Depth == MaxCallDepth || !F->getIdentifier() ||
      F->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
      !F->getLexicalDeclContext()->getRedeclContext()->isTranslationUnit() ||
      F->getQualifier() || F->getNumParams() != Call.getNumArgs() ||
      F->isVariadic() || (F->getNumParams() && !F->hasWrittenPrototype()))
    return nullptr;
  const SourceLocation Name = Call.getCallee()->getEndLoc();
  const Position Begin = R.begin(F->getLocation()), Site = R.begin(Name);
  auto IsPlain = [](QualType T) { return T->isRealType() || T->isVoidType(); };
  if (Begin.File != &File || Site.File != &File || Name.isMacroID() ||
      F->getLocation().isMacroID() || F->getEndLoc().isMacroID() ||
      !File.tokens(Site.Offset, ~0U)[1].is("(") ||
      (Begin.arm() && !Begin.arm()->holds(Site.Offset)) ||
      !IsPlain(F->getReturnType()) ||
      llvm::any_of(Call.arguments(), llvm::IsaPred<CXXDefaultArgExpr>) ||
      llvm::any_of(F->parameters(), [&](const ParmVarDecl *P) {
        return P->hasDefaultArg() ||
               (!IsPlain(P->getType()) && !P->getType()->isPointerType());
      }))
    return nullptr;
  const auto Text = File.tokens(Begin.Offset, R.end(F->getEndLoc()).Offset);
  for (const RawToken &T : Text)
    if (T.is("static") || T.is("__func__") || T.is("__FUNCTION__") ||
        (T.StartsDirective &&
         !llvm::is_contained(
             {"pragma", "if", "ifdef", "ifndef", "elif", "else", "endif"},
             (&T)[1].Text)))
      return nullptr;
  return Text[1].is("(") && search(R, File, F->getBody(), Depth + 1) ? F
                                                                     : nullptr;
}

bool search(const Recording &R, const SourceFile &File, const Stmt *S,
            unsigned Depth) {
  if (!S || isa<OMPExecutableDirective, LambdaExpr>(S))
    return S && (isKernel(*S) || dissolve(*S));
  if (const auto *Call = dyn_cast<CallExpr>(S);
      Call && callee(R, File, *Call, Depth))
    return true;
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return search(R, File, Child, Depth);
  });
}

} // namespace

bool isKernel(const Stmt &S) {
  const auto *Parallel = dyn_cast<OMPParallelDirective>(&S);
  return Parallel
             ? isa<OMPForDirective, OMPForSimdDirective>(
                   withoutBraces(Parallel->getRawStmt()))
             : isa<OMPParallelForDirective, OMPParallelForSimdDirective>(S);
}

const FunctionDecl *calleeWithKernels(const Recording &R,
                                      const SourceFile &File,
                                      const CallExpr &Call) {
  return callee(R, File, Call, 0);
}

bool holdsKernel(const Recording &R, const SourceFile &File, const Stmt &S) {
  return search(R, File, &S, 0);
}

std::optional<Lifting::Fetch> splittableDeclaration(const Recording &R,
                                                    const VarDecl &V) {
  const QualType Type = V.getType();
  if (!V.hasLocalStorage() || !V.hasInit() || V.isConstexpr() ||
      Type->isDependentType() || !Type->isRealType() ||
      Type->getContainedAutoType() || V.getLocation().isMacroID() ||
      V.getBeginLoc().isMacroID() || V.getStorageClass() == SC_Register)
    return std::nullopt;
  const Position Name = R.begin(V.getLocation());
  const auto Next = Name.File->tokens(Name.Offset, ~0U);
  if (!Next[1].is("=") || Next[2].is("{") ||
      Name.File->startsLine(Next[2].Offset) ||
      Next[2].Offset != R.begin(V.getInit()->getBeginLoc()).Offset)
    return std::nullopt;
  Lifting::Fetch Tokens{Name.Offset};
  for (const RawToken &T :
       Name.File->tokens(R.begin(V.getBeginLoc()).Offset, Name.Offset))
    if (T.is("const"))
      Tokens.Const = T.Offset;
  const bool StaysConst =
      Type.isConstQualified() &&
      (!Tokens.Const || Type.getLocalUnqualifiedType().isConstQualified());
  return StaysConst ? std::nullopt : std::optional(Tokens);
}

const clang::Expr *assignedBy(const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Binary && Binary->isAssignmentOp()         ? Binary->getLHS()
         : Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                    : nullptr;
}

bool movesPointer(const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  const auto *Call = dyn_cast<CallExpr>(&S);
  const auto *Cast = dyn_cast<CastExpr>(&S);
  auto IsAddress = [](const clang::Expr *E) {
    return E->getType()->isPointerType() || E->getType()->isArrayType();
  };
  if (Binary &&
      (Binary->isAdditiveOp() || Binary->isCompoundAssignmentOp() ||
       Binary->isRelationalOp()) &&
      (IsAddress(Binary->getLHS()) || IsAddress(Binary->getRHS())))
    return true;
  if (Unary && (Unary->getOpcode() == UO_AddrOf
                    ? !isa<DeclRefExpr>(Unary->getSubExpr()->IgnoreParens())
                    : Unary->isIncrementDecrementOp() && IsAddress(Unary)))
    return true;
  if ((Call && IsAddress(Call)) ||
      (Cast && Cast->getCastKind() == CK_ArrayToPointerDecay &&
       isa<ArraySubscriptExpr>(Cast->getSubExpr()->IgnoreParens())))
    return true;
  return llvm::any_of(S.children(), [](const Stmt *Child) {
    return Child && movesPointer(*Child);
  });
}

} // namespace leo::gpu
