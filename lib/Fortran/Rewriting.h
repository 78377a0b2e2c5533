// What the rewrites of one parse read, and where they leave their results.

#ifndef LEO_FORTRAN_REWRITING_H
#define LEO_FORTRAN_REWRITING_H

#include "Fortran/Flatten.h"
#include "Fortran/Program.h"

namespace leo::fortran {

/// Lines for a place in a file.
struct Insertion {
  const File *In;
  unsigned Offset;
  std::string Text;

  auto operator<=>(const Insertion &) const = default;
};

/// What becomes of one directive in one parse.
struct Version {
  std::string Text; ///< In its place.
  std::vector<Insertion> Elsewhere = {};
  std::vector<Finding> Findings = {};
  const Configuration *In = nullptr;

  bool failed() const;
};

/// A unit in one configuration.
struct Parse {
  const Unit *Source;
  Configuration Chosen;
  Flat Text;
  Program Seen;
  std::set<unsigned> Marked = {}; ///< Indices of entities.

  /// The innermost scope that holds a line, or null.
  const Scope *scopeAt(unsigned Line) const;
  /// The outermost statement or construct that starts on a line, or null.
  const Executable *executableAt(unsigned Line) const;
  /// The one after E in its block, or null.
  const Executable *next(const Executable &E) const;
  llvm::ArrayRef<Mention> mentionsIn(Lines Extent) const;
  /// Without those of variables that OpenMP constructs inside it make private.
  std::vector<Mention> sharedMentionsIn(Lines Extent) const;
  /// Follows a mention's components through the scalars that Divides accepts.
  /// Returns the designator that it reaches, and its entity.
  std::pair<std::string, const Entity *>
  partOf(const Mention &M,
         llvm::function_ref<bool(const std::string &, const Entity &)> Divides)
      const;
  Position positionOf(unsigned Line) const;
  /// Just past a line.
  Insertion after(unsigned Line, std::string Added) const;
  /// Says why there is no Program, at the offset At.
  Finding whyUnparsed(unsigned At) const;
};

class Rewriting {
public:
  explicit Rewriting(const Options &Opts) : Opts(Opts) {}

  const Options &Opts;
  std::map<std::pair<const File *, unsigned>, std::vector<Version>> Versions;
  std::map<const File *, std::vector<Edit>> Edits;
  std::map<const File *, std::set<Finding>> Findings;
  std::set<const File *> NeverIncluded;
  /// Module variables and COMMON blocks that are known to be marked.
  std::set<std::pair<std::string, std::string>> MarkedStatics;

  void add(const Parse &P, const Flat::Met &M, Version V);
  void refuse(const Parse &P, const Flat::Met &M, Finding Why) {
    add(P, M, {"", {}, {std::move(Why)}});
  }

  enum Place { AmongUses, AfterImplicit, AfterDeclarations };
  /// Gives a scope a statement, or a directive if it starts with "!$omp ".
  void declare(const Parse &P, const Scope &In, Place Where,
               const std::string &Statement);
  void useRuntime(const Parse &P, unsigned Line);
  /// Turns what was declared into edits.
  void finish();

private:
  /// By file, scope, place and text; an offset that suits every configuration.
  std::map<std::tuple<const File *, unsigned, Place, std::string>, unsigned>
      Declarations;
};

/// attributes offload, options and tests of __MIC__.
void rewriteMarks(Parse &P, Rewriting &Out);
/// The executable directives, for all the parses of a unit.
void rewriteOffloads(llvm::ArrayRef<const Parse *> Parses, Rewriting &Out);
/// Allocators, and the target constructs that a program already has.
void rewriteOpenMP(const Parse &P, Rewriting &Out);
void rewriteTarget(const Parse &P, const Flat::Met &M, Rewriting &Out);
Version rewriteOpenACC(const Parse &P, const Flat::Met &M, Rewriting &Out);

/// Why Flang cannot copy an object whole, or "".
std::string whyUnmappable(const std::string &Designator, const Entity &E);

/// A clause of OpenMP or OpenACC: a word, and perhaps tokens in brackets.
struct Clause {
  std::string Name; ///< In lower case, and empty if brackets come first.
  TokenList Inside = {};
  unsigned Offset = 0;
};
std::vector<Clause> splitClauses(const TokenList &Tokens);
std::vector<TokenList> splitAtCommas(const TokenList &Tokens);
/// The items of a list, in lower case and without blanks.
std::vector<std::string> itemsOf(const TokenList &Tokens);
/// What stands before and after the colon of a clause.
std::pair<TokenList, TokenList> splitAtColon(const TokenList &Tokens);

/// The calls that must come before the OpenMP directive with these clauses, for
/// its sections of static arrays to be mapped where they are, and for
/// OpenACC's objects to go without their components.
std::string announce(const Parse &P, const Flat::Met &M,
                     llvm::ArrayRef<Clause> Clauses, Rewriting &Out);

} // namespace leo::fortran

#endif
