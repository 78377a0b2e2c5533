// Walks the user's declarations, and completes each sighting from the AST.

#include "Record/MacroReach.h"
#include "Record/Registrations.h"
#include "Record/Uses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo {
namespace {

using namespace clang;

class SiteVisitor : public DynamicRecursiveASTVisitor {
public:
  SiteVisitor(Recording &R, ASTContext &Context)
      : R(R), Around(R, Context), Resolved(R.Result.Sightings.size()) {
    ShouldWalkTypesOfTypeLocs = false;
    for (const auto &[File, Error] : R.Result.Errors)
      Errors.try_emplace({File, Error.Offset}, Error.Args.front());
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || (!isa<TranslationUnitDecl, LinkageSpecDecl, NamespaceDecl,
                    CapturedDecl>(D) &&
               !R.begin(D->getLocation())))
      return true;
    if (auto *V = dyn_cast<VarDecl>(D); V && V->getIdentifier())
      noteVariable(*V);
    auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function)
      return DynamicRecursiveASTVisitor::TraverseDecl(D);
    Functions.push_back(Function);
    if (!Function->doesThisDeclarationHaveABody() || !holdsDirective(*Function))
      return true;
    const llvm::SaveAndRestore Outer(
        Around.Function, static_cast<const FunctionDecl *>(Function));
    const llvm::SaveAndRestore Statements(Around.Enclosing, {});
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) override {
    if (!S)
      return true;
    if (auto *Captured = dyn_cast<CapturedStmt>(S))
      return TraverseStmt(Captured->getCapturedStmt());
    if (auto *If = dyn_cast<IfStmt>(S))
      if (const auto Probe = R.Probes.find(If->getIfLoc());
          Probe != R.Probes.end()) {
        resolve(*If, Probe->second);
        return true;
      }
    Around.Enclosing.push_back(S);
    if (const VarDecl *V = namedVariable(*S);
        V && V->getType()->isPointerType() &&
        effectOn(Around.Enclosing).Written)
      R.Result.Assignments.push_back(
          {R.begin(V->getCanonicalDecl()->getLocation()),
           R.begin(S->getBeginLoc()), loop()});
    DynamicRecursiveASTVisitor::TraverseStmt(S);
    Around.Enclosing.pop_back();
    return true;
  }

  void finish() {
    for (auto [S, Done] : llvm::zip(R.Result.Sightings, Resolved))
      if (!Done && !S.Failure)
        S.Failure = {Diag::Unparsed,
                     S.At.Offset,
                     {causeBefore(S.At, "it is outside any function")}};
    findRegistrations(R, Globals, Functions);
    checkTargets(Around, Functions);
  }

private:
  bool holdsDirective(const FunctionDecl &F) {
    if (Directives.empty())
      for (const Sighting &S : R.Result.Sightings)
        Directives.insert(S.At);
    const Position Begin = R.begin(F.getBeginLoc()),
                   End = R.begin(F.getEndLoc());
    const auto Next = Directives.lower_bound(Begin);
    return (Next != Directives.end() && *Next < End) ||
           llvm::any_of(R.Result.Files, [&](const auto &Entry) {
             return Begin < Entry.second && Entry.second < End;
           });
  }

  void noteVariable(const VarDecl &V) {
    // Names are looked up only to make up for errors.
    if (!Errors.empty())
      Around.ByName[V.getName()].push_back(&V);
    if (V.isFileVarDecl())
      return Globals.push_back(&V);
    const auto &Chain = Around.Enclosing;
    if (Chain.size() < 2 || !isa<DeclStmt>(Chain.back()))
      return;
    Around.Scopes[&V] = Chain.end()[-2];
    if (V.isStaticLocal())
      Around.StaticLocals[&V] = cast<DeclStmt>(Chain.back());
  }

  std::optional<unsigned> loop() const {
    const auto Found = llvm::find_if(
        Around.Enclosing,
        llvm::IsaPred<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>);
    return Found == Around.Enclosing.end()
               ? std::nullopt
               : std::optional(R.begin((*Found)->getBeginLoc()).Offset);
  }

  std::string causeBefore(Position At, const std::string &Otherwise) const {
    const auto Next = Errors.upper_bound(At);
    std::string Cause =
        Next == Errors.begin() || std::prev(Next)->first.File != At.File
            ? Otherwise
            : std::prev(Next)->second;
    if (!R.Result.MissingHeaders.empty())
      Cause += " (the header '" + R.Result.MissingHeaders.front() +
               "' was not found)";
    return Cause;
  }

  static const clang::Expr *probeIn(const Stmt *Block) {
    const auto *Compound = dyn_cast<CompoundStmt>(Block);
    const auto *E = Compound && Compound->size() == 1
                        ? dyn_cast<clang::Expr>(Compound->body_front())
                        : nullptr;
    const auto *Cast =
        E ? dyn_cast<CStyleCastExpr>(E->IgnoreImplicit()) : nullptr;
    return Cast ? Cast->getSubExpr() : nullptr;
  }

  void findMissingVoid(Sighting &S) const {
    const FunctionDecl *F = Around.Function;
    if (!F || F->isExternallyVisible() || F->getNumParams() ||
        S.Function.File == R.Result.Main || S.D.What != Directive::Offload)
      return;
    for (const FunctionDecl *Each : F->redecls())
      if (const FunctionTypeLoc Type = Each->getFunctionTypeLoc();
          Type && Type.getType()->isFunctionNoProtoType() &&
          Type.getRParenLoc().isFileID())
        if (const Position Close = R.begin(Type.getRParenLoc()))
          S.NeedsVoid.push_back(Close);
  }

  void resolve(const IfStmt &If, size_t Index) {
    Sighting &S = R.Result.Sightings[Index];
    Resolved[Index] = true;
    if (S.Failure)
      return;
    S.Loop = loop();
    S.Function = R.begin(Around.Function ? Around.Function->getLocation()
                                         : SourceLocation());
    findMissingVoid(S);
    S.BlockEnd = R.begin(Around.Enclosing.back()->getEndLoc()).Offset;

    const auto *Probes = dyn_cast<CompoundStmt>(If.getThen());
    size_t Next = 0;
    bool Guessed = false;
    auto Resolve = [&](const Reference &Ref, bool HasLength) {
      auto Found = Around.objectOf(Probes && Next < Probes->size()
                                       ? probeIn(Probes->body_begin()[Next++])
                                       : nullptr,
                                   Ref);
      // With a header missing, a length is enough to show a pointer.
      if (!Found && (HasLength || !Ref.Subscripts.empty()) &&
          !Ref.leadingIndices() && !R.Result.MissingHeaders.empty() &&
          llvm::all_of(Ref.Base,
                       [](char C) { return isAsciiIdentifierContinue(C); })) {
        const Shape Pointer{Shape::Pointer, Shape::Data, false, 1};
        Found = {{Ref.Base, {}, Variable::Global, Pointer}, Ref.Base, Pointer};
        Guessed = true;
      }
      if (!Found && !S.Failure)
        S.Failure = {
            Diag::UnknownItem,
            Ref.Offset,
            {Ref.Base, Errors.contains(S.At) || !R.Result.MissingHeaders.empty()
                           ? causeBefore(S.At, "its declaration has errors")
                           : "it is not a variable"}};
      return Found.value_or(Object());
    };
    for (const Item &I : S.D.Items) {
      S.Objects.emplace_back(Resolve(I.Ref, I.Mods.Length.has_value()),
                             std::nullopt);
      if (I.Mods.Into)
        S.Objects.back().second = Resolve(*I.Mods.Into, false);
    }
    if (S.Failure || !S.Body || S.Body->IsEmpty)
      return;
    if (isa_and_nonnull<DeclStmt>(If.getElse())) {
      S.Failure = {Diag::MisplacedDirective,
                   S.At.Offset,
                   {"a declaration follows it, not a statement"}};
      return;
    }
    if (llvm::any_of(Around.Enclosing, [](const Stmt *Outer) {
          const auto *Lambda = dyn_cast<LambdaExpr>(Outer);
          return Lambda && Lambda->isGenericLambda();
        })) {
      S.Failure = {Diag::MisplacedDirective,
                   S.At.Offset,
                   {"Clang crashes on a region in a lambda with 'auto' "
                    "parameters, so make that a function template"}};
      return;
    }
    S.Body->Macros =
        Macros.conditionalIn(S.At.File->tokens(S.Body->Begin, S.Body->End));
    const auto Tokens =
        llvm::ArrayRef(R.Stream).drop_front(R.SightingLexemes[Index] + 1);
    const auto Error = Errors.lower_bound({S.At.File, S.Body->Begin});
    S.Body->IsUncertain =
        Guessed || (Error != Errors.end() &&
                    Error->first < Position{S.At.File, S.Body->End});
    findUses(Around, If.getElse(),
             Errors.empty() ? Tokens.take_front(0)
                            : Tokens.take_while([&](const Lexeme &L) {
                                const Position At = R.begin(L.Location);
                                return At.File != S.At.File ||
                                       At.Offset < S.Body->End;
                              }),
             S);
    S.Body->Gemm = findLifting(Around, If.getElse(), S);
  }

  Recording &R;
  Surroundings Around;
  MacroReach Macros{R.Result};
  std::vector<char> Resolved;
  std::set<Position> Directives;
  std::map<Position, std::string> Errors;
  std::vector<const VarDecl *> Globals;
  std::vector<const FunctionDecl *> Functions;
};

} // namespace

void resolveSites(Recording &R, ASTContext &Context) {
  SiteVisitor Visitor(R, Context);
  Visitor.TraverseDecl(Context.getTranslationUnitDecl());
  Visitor.finish();
}

} // namespace leo
