#include "Record/Registrations.h"
#include "Source/Search.h"
#include "clang/AST/ASTContext.h"

namespace leo {
namespace {

using namespace clang;

void registerStatics(Recording &R, llvm::ArrayRef<const VarDecl *> Globals) {
  std::map<Position, const Recording::Declaration *> ByStart;
  for (const Recording::Declaration &D : R.Declarations)
    if (!D.IsMember)
      ByStart[D.Begin] = &D;
  for (const VarDecl *V : Globals) {
    if (V->isInvalidDecl() || V != V->getMostRecentDecl() || V->isTemplated() ||
        V->isStaticDataMember() || V->getTLSKind() != VarDecl::TLS_None ||
        V->getASTContext()
            .getBaseElementType(V->getType())
            .isConstQualified() ||
        !R.isMarked(*V))
      continue;
    const Position At = R.begin(V->getLocation());
    const auto Next = ByStart.upper_bound(At);
    if (Next == ByStart.begin())
      continue;
    const Recording::Declaration &D = *std::prev(Next)->second;
    auto Add = [&](const std::string &Opening) {
      const std::string Line = Opening + V->getNameAsString() + ")";
      if (D.Begin.File == At.File && At.Offset < D.End &&
          !(D.WasTranslated && mentions(At.File->text(), Line)))
        R.Result.Registrations.push_back(
            {{At.File, D.End},
             Line,
             R.begin(V->getCanonicalDecl()->getLocation())});
    };
    // Clang 22 fails on a smart pointer that only a block declares.
    if (V->hasInit() && V->hasConstantInitialization() &&
        V->getType().isDestructedType())
      Add("#pragma omp declare target enter(");
    if (!V->isExternallyVisible())
      Add("LEO_DEVICE_STATIC(");
  }
}

/// Whether the name at Index is handed straight to a library routine, which
/// calls it on the side that it runs on.
bool isCallback(llvm::ArrayRef<Lexeme> Stream, size_t Index) {
  for (int Depth = 0; Index-- > 1 && Stream[Index].Kind != tok::semi;)
    if ((Depth += (Stream[Index].Kind == tok::r_paren) -
                  (Stream[Index].Kind == tok::l_paren)) < 0)
      return llvm::is_contained(
          {"qsort", "bsearch", "sort", "pthread_create", "atexit", "signal"},
          Stream[Index - 1].word());
  return false;
}

std::string addressOf(const FunctionDecl &F, bool IsOverloaded) {
  PrintingPolicy Policy = F.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = Policy.FullyQualifiedName = true;
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (IsOverloaded)
    Out << "("
        << F.getASTContext().getPointerType(F.getType()).getAsString(Policy)
        << ")";
  F.printQualifiedName(Out << "&", Policy);
  return Text;
}

void registerFunctions(Recording &R,
                       llvm::ArrayRef<const FunctionDecl *> Functions) {
  llvm::DenseMap<const IdentifierInfo *, std::vector<const FunctionDecl *>>
      ByName;
  for (const FunctionDecl *F : Functions)
    if (F->isFirstDecl() && F->getIdentifier() && !F->isInvalidDecl() &&
        !F->isTemplated() &&
        (!isa<CXXMethodDecl>(F) ||
         (F->isStatic() && F->getAccess() == AS_public)) &&
        !F->isLocalExternDecl() && !F->getName().starts_with("leo_"))
      ByName[F->getIdentifier()].push_back(F);
  const llvm::ArrayRef<Lexeme> Stream = R.Stream;
  for (const Recording::Declaration &D : R.Declarations) {
    for (size_t I = D.First + 1; I < D.Last && !D.IsMember; ++I) {
      if (Stream[I].Kind != tok::identifier || Stream[I].What != Lexeme::Code ||
          !llvm::is_contained(
              {tok::comma, tok::semi, tok::r_paren, tok::r_brace, tok::colon},
              Stream[I + 1].Kind) ||
          llvm::is_contained({tok::period, tok::arrow}, Stream[I - 1].Kind))
        continue;
      const auto Found = ByName.find(Stream[I].Word);
      if (Found == ByName.end() || isCallback(Stream, I))
        continue;
      bool Registered = false;
      for (auto [Number, F] : llvm::enumerate(Found->second)) {
        const Position Declared = R.begin(F->getLocation());
        if (!R.isMarked(*F) ||
            (Declared.File == D.Begin.File && Declared.Offset > D.End))
          continue;
        const bool IsOverloaded = Found->second.size() > 1;
        const std::string Line =
            "LEO_DEVICE_FUNCTION(" + F->getNameAsString() +
            (IsOverloaded ? "_" + std::to_string(Number) : "") + ", " +
            addressOf(*F, IsOverloaded) + ")";
        Registered = true;
        if (!mentions(D.Begin.File->text(), Line))
          R.Result.Registrations.push_back({{D.Begin.File, D.End}, Line, {}});
      }
      if (Registered)
        ByName.erase(Found);
    }
  }
}

} // namespace

void findRegistrations(Recording &R, llvm::ArrayRef<const VarDecl *> Globals,
                       llvm::ArrayRef<const FunctionDecl *> Functions) {
  // A program in plain OpenMP is not ours to change.
  if (R.Result.Sightings.empty() && R.Marked.empty())
    return;
  registerStatics(R, Globals);
  registerFunctions(R, Functions);
}

} // namespace leo
