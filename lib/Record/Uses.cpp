#include "Record/Uses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace leo {
namespace {

using namespace clang;

class UseFinder {
public:
  UseFinder(const Surroundings &Around, Sighting &S) : Around(Around), S(S) {}

  void visit(const Stmt *Node) {
    if (!Node)
      return;
    Chain.push_back(Node);
    inspect(*Node);
    Chain.pop_back();
  }

  /// Clang drops a statement that it cannot make sense of. So a name that is
  /// in the tokens more often than in the tree may be used in any way.
  void addLostUses(llvm::ArrayRef<Lexeme> Tokens) {
    llvm::MapVector<llvm::StringRef, int> Names;
    for (const Lexeme &L : Tokens)
      if ((L.Kind == tok::identifier || L.Kind == tok::kw_this) &&
          !llvm::is_contained({tok::period, tok::arrow, tok::coloncolon},
                              (&L)[-1].Kind))
        ++Names[L.word()];
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Around.Function);
    for (const auto &[Name, Count] : Names) {
      if (Count <= Seen.lookup(Name) || DeclaredInside.contains(Name))
        continue;
      const VarDecl *V = Around.lookUp(Name);
      const bool IsMember =
          Method && Method->isInstance() &&
          (Name == "this" || !Method->getParent()
                                  ->lookup(&Around.Context.Idents.get(Name))
                                  .empty());
      if (!V && !IsMember)
        continue;
      Use &U = useOf(V);
      U.Whole = U.PointeeWritten = S.Body->HasCalls = true;
      U.Written |= U.What.Type.What != Shape::Pointer;
      U.AssignedFirst = false;
    }
  }

  void finish() {
    for (const GotoStmt *Jump : Gotos)
      if (!Labels.contains(Jump->getLabel()))
        leave(*Jump, "goto");
    for (auto &[Declared, U] : Uses)
      S.Body->Uses.push_back(std::move(U));
  }

private:
  void inspect(const Stmt &Node) {
    checkJump(Node);
    if (isa<CallExpr, CXXConstructExpr, CXXNewExpr, CXXDeleteExpr>(Node))
      S.Body->HasCalls = true;
    if (const auto *Directive = dyn_cast<OMPExecutableDirective>(&Node))
      return inspectOpenMp(*Directive);
    if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
        Trait && !Trait->getTypeOfArgument()->isVariablyModifiedType()) {
      const llvm::SaveAndRestore Mode(Unevaluated, true);
      return visitChildren(Node);
    }
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
      for (const Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<VarDecl>(D))
          DeclaredInside.insert(V->getName());
    if (const auto *Assignment = dyn_cast<BinaryOperator>(&Node);
        Assignment && Assignment->getOpcode() == BO_Assign) {
      visit(Assignment->getRHS());
      return visit(Assignment->getLHS());
    }
    if (const VarDecl *V = namedVariable(Node))
      return noteVariable(*V, cast<clang::Expr>(Node));
    const auto Member = asMemberAccess(Node);
    const auto *Overloads = dyn_cast<UnresolvedMemberExpr>(&Node);
    if (isa<CXXThisExpr>(Node) || (Member && !Member->Base) ||
        (Overloads && Overloads->isImplicitAccess()))
      noteUse(nullptr);
    if (const auto *Field = dyn_cast<MemberExpr>(&Node);
        Field && Field->isImplicitAccess())
      ++Seen[Field->getMemberDecl()->getNameAsString()];
    visitChildren(Node);
  }

  void visitChildren(const Stmt &Node) {
    for (const Stmt *Child : Node.children())
      visit(Child);
  }

  void inspectOpenMp(const OMPExecutableDirective &Directive) {
    const size_t Outer = Private.size();
    std::vector<const VarDecl *> Own;
    for (const OMPClause *Clause : Directive.clauses()) {
      if (!Clause || Clause->isImplicit())
        continue;
      const bool Updates =
          isa<OMPReductionClause, OMPLastprivateClause, OMPLinearClause>(
              Clause);
      for (const Stmt *Child : Clause->children()) {
        const VarDecl *V = Child ? namedVariable(*Child) : nullptr;
        if (V && isa<OMPPrivateClause, OMPFirstprivateClause>(Clause))
          Own.push_back(V);
        const llvm::SaveAndRestore Mode(Unevaluated,
                                        isa<OMPPrivateClause>(Clause));
        const llvm::SaveAndRestore Root(Chain, {});
        const llvm::SaveAndRestore Writes(InUpdatingClause, Updates);
        visit(Child);
        if (V && isa<OMPFirstprivateClause>(Clause) &&
            Uses.contains(V->getCanonicalDecl()))
          Uses[V->getCanonicalDecl()].PointeeWritten = true;
      }
    }
    if (!Directive.hasAssociatedStmt())
      return;
    const Stmt *Body = Directive.getRawStmt();
    // A simd loop's counter keeps its last value; a worksharing loop's does
    // not.
    if (const auto *Loop = dyn_cast<ForStmt>(Body);
        Loop && isa<OMPLoopDirective>(Directive) &&
        !isOpenMPSimdDirective(Directive.getDirectiveKind()))
      if (const auto *Start = dyn_cast_or_null<BinaryOperator>(Loop->getInit()))
        Own.push_back(namedVariable(*Start->getLHS()));
    llvm::append_range(Private, Own);
    visit(Body);
    Private.resize(Outer);
  }

  void noteVariable(const VarDecl &V, const clang::Expr &Name) {
    if (isa<OMPCapturedExprDecl>(V))
      return visit(V.getInit());
    if (V.isImplicit() || !V.getIdentifier())
      return;
    ++Seen[V.getName()];
    const Position At = Around.R.begin(V.getCanonicalDecl()->getLocation());
    const auto *Ref = dyn_cast<DeclRefExpr>(&Name);
    if ((At.File == S.At.File && S.Body->Begin <= At.Offset &&
         At.Offset < S.Body->End) ||
        llvm::is_contained(Private, &V) ||
        (Ref && Ref->isNonOdrUse() == NOUR_Constant &&
         (V.isStaticDataMember() || !V.getType()->isArithmeticType())))
      return;
    if (V.isParameterPack())
      return notePack(V);
    noteUse(&V);
  }

  /// No clause can name a pack, so OpenMP sends its values unasked.
  void notePack(const VarDecl &V) {
    const auto *Op = dyn_cast<BinaryOperator>(Chain.end()[-2]);
    const auto *Step = dyn_cast<UnaryOperator>(Chain.end()[-2]);
    if ((Op && Op->isAssignmentOp() && Op->getLHS() == Chain.back()) ||
        (Step && Step->isIncrementDecrementOp()) ||
        V.getType().getNonPackExpansionType()->isReferenceType())
      S.Failure = {Diag::UnsupportedItem,
                   S.At.Offset,
                   {"the pack '" + V.getNameAsString() +
                    "' may be changed, and no clause can bring it back"}};
  }

  Use &useOf(const VarDecl *V) {
    auto [Entry, IsNew] = Uses.try_emplace(V ? V->getCanonicalDecl() : nullptr);
    if (IsNew)
      Entry->second = {Around.objectOf(V)};
    return Entry->second;
  }

  void noteUse(const VarDecl *V) {
    if (Unevaluated)
      return;
    const bool IsFirst = !Uses.contains(V ? V->getCanonicalDecl() : nullptr);
    Use &U = useOf(V);
    const bool Known = V || isa<CXXThisExpr>(Chain.back());
    const Effect E = Known ? effectOn(Chain) : Effect{false, true};
    U.Written |= E.Written || InUpdatingClause;
    U.PointeeWritten |= E.PointeeWritten || InUpdatingClause;
    U.AssignedFirst |= IsFirst && isPlainAssignment();
    if (U.What.Type.What == Shape::Dependent &&
        (InUpdatingClause || isMultiplied()))
      U.What.Type.What = U.What.Root.Type.What = Shape::Aggregate;
    if (!Known || !noteMember(U))
      U.Whole = true;
  }

  /// Notes the member that the use at the end of the chain selects, if any.
  bool noteMember(Use &U) {
    std::string Path, Text = U.What.Text;
    size_t End = Chain.size();
    for (size_t I = End - 1; I-- > 0;) {
      if (isa<ImplicitCastExpr, ParenExpr>(Chain[I]))
        continue;
      const auto Member = asMemberAccess(*Chain[I]);
      if (!Member || (Member->IsArrow && !Path.empty()))
        break;
      if (cast<clang::Expr>(Chain[I])->refersToBitField() ||
          (I && isa<CallExpr>(Chain[I - 1]) &&
           cast<CallExpr>(Chain[I - 1])->getCallee() == Chain[I]) ||
          Member->Name.empty())
        return false;
      Path += (Path.empty() ? "" : ".") + Member->Name;
      Text += (Member->IsArrow ? "->" : ".") + Member->Name;
      End = I + 1;
    }
    if (Path.empty())
      return false;
    auto Found = llvm::find_if(
        U.Members, [&](const Use &M) { return M.What.Path == Path; });
    if (Found == U.Members.end())
      Found = U.Members.insert(
          Found,
          Use{{U.What.Root, Text,
               Around.shapeOf(cast<clang::Expr>(Chain[End - 1])->getType()),
               Path}});
    const Effect E = effectOn(llvm::ArrayRef(Chain).take_front(End));
    Found->Written |= E.Written || InUpdatingClause;
    Found->PointeeWritten |= E.PointeeWritten;
    return true;
  }

  bool isMultiplied() const {
    const auto *Op =
        Chain.size() > 1 ? dyn_cast<BinaryOperator>(Chain.end()[-2]) : nullptr;
    return Op && (Op->isMultiplicativeOp() || Op->getOpcode() == BO_MulAssign ||
                  Op->getOpcode() == BO_DivAssign);
  }

  /// Whether the use is the left of an = that runs whenever the region does.
  bool isPlainAssignment() const {
    if (Chain.size() < 2)
      return false;
    const auto *Op = dyn_cast<BinaryOperator>(Chain.end()[-2]);
    if (!Op || Op->getOpcode() != BO_Assign || Op->getLHS() != Chain.back())
      return false;
    for (size_t I = 0; I + 2 < Chain.size(); ++I) {
      const auto *Loop = dyn_cast<ForStmt>(Chain[I]);
      if (!isa<CompoundStmt, ExprWithCleanups>(Chain[I]) &&
          !(Loop && Loop->getInit() == Chain[I + 1]))
        return false;
    }
    return true;
  }

  template <class... Kinds> bool isInside() const {
    return llvm::any_of(Chain, llvm::IsaPred<Kinds...>);
  }

  void checkJump(const Stmt &Node) {
    auto InLoop = [&] {
      return isInside<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>();
    };
    if (isa<ReturnStmt>(Node) && !isInside<LambdaExpr>())
      leave(Node, "return");
    else if (isa<ContinueStmt>(Node) && !InLoop())
      leave(Node, "continue");
    else if (isa<BreakStmt>(Node) && !InLoop() && !isInside<SwitchStmt>())
      leave(Node, "break");
    else if (isa<SwitchCase>(Node) && !isInside<SwitchStmt>())
      leave(Node, "case");
    else if (const auto *Jump = dyn_cast<GotoStmt>(&Node))
      Gotos.push_back(Jump);
    else if (const auto *Label = dyn_cast<LabelStmt>(&Node))
      Labels.insert(Label->getDecl());
  }

  void leave(const Stmt &Jump, const char *Keyword) {
    const Position At = Around.R.begin(Jump.getBeginLoc());
    S.Failure = {Diag::JumpOutOfRegion,
                 At.File == S.At.File ? At.Offset : S.At.Offset,
                 {Keyword}};
  }

  const Surroundings &Around;
  Sighting &S;
  std::vector<const Stmt *> Chain;
  llvm::MapVector<const VarDecl *, Use> Uses;
  std::vector<const VarDecl *> Private;
  bool Unevaluated = false, InUpdatingClause = false;
  llvm::StringMap<int> Seen;
  llvm::DenseSet<llvm::StringRef> DeclaredInside;
  std::vector<const GotoStmt *> Gotos;
  llvm::DenseSet<const LabelDecl *> Labels;
};

} // namespace

void findUses(const Surroundings &Around, const Stmt *Body,
              llvm::ArrayRef<Lexeme> Tokens, Sighting &S) {
  UseFinder Finder(Around, S);
  Finder.visit(Body);
  if (!Around.R.Result.Errors.empty())
    Finder.addLostUses(Tokens);
  Finder.finish();
}

} // namespace leo
