// The state that the parts of one parse share.

#ifndef LEO_RECORD_RECORDING_H
#define LEO_RECORD_RECORDING_H

#include "Record/Record.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
class Decl;
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace leo {

/// A token that the parser received from one of the user's files.
struct Lexeme {
  /// Beside code, the stream has an entry for each LEO construct.
  enum Role : uint8_t { Code, Offload, Standalone, Attribute, AttributePragma };

  clang::tok::TokenKind Kind;
  Role What;
  clang::SourceLocation Location;
  union {
    const clang::IdentifierInfo *Word;
    size_t Index; ///< Into Sightings or AttributePragmas.
  };

  llvm::StringRef word() const;
};

struct Recording {
  const ParseRequest &Request;
  Facts Result = {};
  clang::Preprocessor *PP = nullptr;
  llvm::DenseMap<clang::FileID, const SourceFile *> Files{};

  std::vector<Lexeme> Stream = {};
  /// For each sighting, its place in Stream.
  std::vector<size_t> SightingLexemes = {};
  /// The sighting that each injected `if` stands for.
  llvm::DenseMap<clang::SourceLocation, size_t> Probes{};
  std::vector<std::pair<Position, AttributeDirective>> AttributePragmas = {};

  /// A declaration at namespace or class scope.
  struct Declaration {
    size_t First, Last;
    Position Begin;
    unsigned End;
    bool IsMarked, IsMember;
    bool WasTranslated; ///< It is under OpenMP's declare target already.
  };
  std::vector<Declaration> Declarations = {};
  /// The marked ones, by where they begin.
  std::map<Position, unsigned> Marked = {};

  /// Where a token, or the macro call that made it, begins or ends.
  Position begin(clang::SourceLocation Location) const;
  Position end(clang::SourceLocation Location) const;

  bool isMarked(const clang::Decl &D) const;
};

/// The text that Clang is given for a file: offsets are unchanged, attributes
/// are hidden from the parser, and the configuration is applied.
std::string mask(const SourceFile &File, const Configuration &Config);
constexpr llvm::StringLiteral AttributeMacro = "__leo_mic__";

/// Starts filling the stream, and the facts that the preprocessor knows.
void installHooks(Recording &R);
void recordMacroValues(Recording &R);

/// From the stream alone: each region's extent, and what is marked.
void findStatements(Recording &R);
void findDeclarations(Recording &R);

/// From the AST: each sighting's objects and uses, and the registrations.
void resolveSites(Recording &R, clang::ASTContext &Context);

} // namespace leo

#endif
