// Describes Clang's variables and types in LEO's terms.

#ifndef LEO_RECORD_OBJECTS_H
#define LEO_RECORD_OBJECTS_H

#include "Record/Recording.h"
#include "clang/AST/ExprCXX.h"

namespace leo {

/// The function that a directive is in, as far as its objects depend on it.
class Surroundings {
public:
  Surroundings(Recording &R, clang::ASTContext &Context)
      : R(R), Context(Context) {}

  Recording &R;
  clang::ASTContext &Context;
  const clang::FunctionDecl *Function = nullptr;
  /// The statements round the directive, outermost first.
  std::vector<const clang::Stmt *> Enclosing;
  /// Where each static local is declared.
  llvm::DenseMap<const clang::VarDecl *, const clang::DeclStmt *> StaticLocals;
  /// Each variable of the function so far, and each global, by name.
  llvm::StringMap<std::vector<const clang::VarDecl *>> ByName;
  /// The innermost statement that each local's scope ends with.
  llvm::DenseMap<const clang::VarDecl *, const clang::Stmt *> Scopes;

  Shape shapeOf(clang::QualType Type) const;
  /// With no variable, `this`.
  Object objectOf(const clang::VarDecl *Variable) const;
  /// The object of a list item, from its probe.
  std::optional<Object> objectOf(const clang::Expr *Probe,
                                 const Reference &Ref) const;
  /// The variable of that name in scope. It serves where Clang gave up.
  const clang::VarDecl *lookUp(llvm::StringRef Name) const;

private:
  void findBlock(const clang::VarDecl &Declared, Variable &V) const;
};

/// One step of a member access.
struct MemberAccess {
  const clang::Expr *Base; ///< Null for an implicit `this` in a template.
  std::string Name;
  bool IsArrow;
};
std::optional<MemberAccess> asMemberAccess(const clang::Stmt &S);

/// The variable that an expression names, if it is no more than a name.
const clang::VarDecl *namedVariable(const clang::Stmt &S);

} // namespace leo

#endif
