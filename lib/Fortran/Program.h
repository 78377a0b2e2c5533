// What Flang's parser and semantics show of one preprocessed text, as plain
// values. Flang.cpp, which fills them in, is a module that is loaded on demand.

#ifndef LEO_FORTRAN_PROGRAM_H
#define LEO_FORTRAN_PROGRAM_H

#include <map>
#include <set>
#include <string>
#include <vector>

namespace leo::fortran {

/// Lines of the text that was parsed, from 1, both included.
struct Lines {
  unsigned First = 0, Last = 0;

  bool holds(unsigned Line) const { return First <= Line && Line <= Last; }
};

/// A name's meaning.
struct Entity {
  enum Kind { Variable, Constant, Procedure, Other };
  enum Storage { Local, Dummy, Saved, InModule, InCommon };
  enum Form {
    Fixed,       ///< A scalar, or an array of constant shape.
    Adjustable,  ///< Of explicit shape that is known at run time.
    AssumedSize, ///< Its last upper bound is *.
    AssumedShape,
    Allocatable,
    Pointer,
  };

  std::string Name;
  Kind What = Other;
  Storage Where = Local;
  Form Held = Fixed;
  unsigned Rank = 0;
  std::string Owner;     ///< The module or the COMMON block.
  unsigned Declared = 0; ///< Its line, or 0 if it is in a module file.
  /// Each lower bound that is a constant, or else "".
  std::vector<std::string> LowerBounds;
  bool IsReadOnly = false, IsImplicit = false, IsInitialized = false;
  bool IsDerived = false, HasAllocatableParts = false;
  bool IsContiguous = true, IsThreadPrivate = false, IsInternal = false;
  /// One of its components has allocatable parts of its own.
  bool HasNestedParts = false;
  bool IsOptional = false;
  bool IsDeclaredTarget = false; ///< By OpenMP, in this text.
  /// The components that Request::Words name, as indices of Program::Entities.
  std::map<std::string, unsigned> Components;
};

/// A name in an executable statement.
struct Mention {
  enum Access { Read, Passed, Assigned, Allocated, Deallocated };

  unsigned Line;
  unsigned Of;                      ///< An index of Program::Entities.
  std::string Name;                 ///< As this scope knows it.
  std::vector<std::string> Members; ///< The components that it selects.
  Access How = Read;
  bool IsWhole = false; ///< The name is all that the statement assigns.
  /// The line of the BLOCK construct that declares it, if one does.
  unsigned Block = 0;
  /// The line of the innermost OpenMP construct that has its own, unset copy.
  unsigned PrivateAt = 0;
  bool BoundsLoop = false; ///< It is in a DO statement that OpenMP shares out.
};

/// An executable statement or construct.
struct Executable {
  enum Kind { Statement, Allocate, Parallel, ParallelDo, Target, Loop, Other };

  Kind What = Other;
  Lines Extent;
  unsigned Parent = 0;    ///< Numbers the block that it is directly in.
  unsigned BlockLast = 0; ///< The last line of that block.
  bool IsOpen = false;    ///< An OpenMP construct with no end directive.
  /// The names in an OpenMP construct's data-sharing clauses.
  std::set<std::string> Listed;
  /// The objects of an ALLOCATE statement.
  std::vector<std::string> Objects;
  /// On a line in Request::Sites, the entities that Request::Words name.
  std::map<std::string, unsigned> Visible;
};

/// A program unit, a subprogram or an interface body.
struct Scope {
  enum Kind { Main, Module, Procedure, Interface, BlockData };

  Kind What;
  std::string Name;
  Lines Extent;
  /// The last lines of its opening statement, of its USE, IMPORT and IMPLICIT
  /// statements, and of its declarations. Each is at least the one before.
  unsigned Header = 0, Preamble = 0, Declarations = 0;
  std::map<std::string, unsigned> Own; ///< All that it declares.
  std::set<std::string> Commons;
  bool AbortsWithMessage = false; ///< It calls ifort's ABORT(string).
};

/// A statement that leaves its place, and the line that it goes to, or 0.
struct Jump {
  unsigned From, To;
};

struct Program {
  bool Parsed = false;
  std::vector<std::pair<unsigned, std::string>> Errors;
  std::vector<Entity> Entities;
  std::vector<Mention> Mentions;       ///< In the order of the text.
  std::vector<Executable> Executables; ///< Outer ones first.
  std::vector<Scope> Scopes;           ///< Outer ones first.
  std::vector<Jump> Jumps;
};

struct Request {
  std::string Path;
  bool IsFixed = false;
  unsigned Columns = 72;
  std::vector<std::string> ModuleFolders; ///< New modules go to the first.
  std::set<std::string> Words;            ///< In lower case.
  std::set<unsigned> Sites;
};

extern "C" void leoReadFortran(const Request &R, Program &Result);

} // namespace leo::fortran

#endif
