// What one parse of a translation unit shows. These are plain values: they
// outlive Clang's AST, and are merged across parses before anything is decided.

#ifndef LEO_RECORD_FACTS_H
#define LEO_RECORD_FACTS_H

#include "Gemm/Lifting.h"
#include "Source/SourceFile.h"
#include "Syntax/Directive.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace leo {

namespace gpu {
struct DeviceCode;
} // namespace gpu

/// As much of a type as LEO's rules depend on.
struct Shape {
  /// A Dependent one may be a pointer in some instantiations only.
  enum Kind { Scalar, Aggregate, Array, Pointer, FunctionPointer, Dependent };
  /// Rows are arrays whose length is a run-time value.
  enum Target { Data, Characters, Rows, Void, Opaque };

  Kind What = Aggregate;
  Target To = Data;
  bool IsConst = false; ///< For a pointer, its pointee is.
  /// How many subscripts it takes before a value or another pointer.
  unsigned Rank = 0;
  bool HoldsPointers = false;
  /// Of an array, or of a parameter that was declared as one.
  std::optional<long> Bound;
  long Size = 0; ///< Of the value or one pointee, if known.
};

struct Variable {
  enum Storage {
    Automatic,
    StaticLocal,
    Global,
    Marked,
    System,
    ThreadLocal,
    This
  };

  std::string Name;
  Position Declared;
  Storage Where = Automatic;
  Shape Type;
  bool IsInternal = false;
  /// Just inside the { of the block that it lives in, and that block's depth.
  Position Block;
  unsigned Depth = 0;
  /// Just past the declaration of a static local.
  Position DeclarationEnd;

  std::pair<Position, std::string> key() const { return {Declared, Name}; }
};

/// A variable, or a part of one.
struct Object {
  Variable Root;
  std::string Text;
  Shape Type;
  /// The members that lead from Root to it, as in "inner.p". It is "[]" for an
  /// element, and empty for the variable itself.
  std::string Path;
  /// How many of the reference's subscripts are part of Text.
  size_t Indices = 0;

  bool isPart() const { return !Path.empty(); }
};

/// How a region's own text uses an object declared outside it.
struct Use {
  Object What;
  bool Written = false;
  bool PointeeWritten = false;
  /// The region assigns all of it before anything else.
  bool AssignedFirst = false;
  /// For a variable: some use is of more than one of Members.
  bool Whole = false;
  std::vector<Use> Members = {};

  /// Whether the region gets garbage, if the object is only copied out.
  bool readsUnsent() const {
    return !Written && !(What.Type.What == Shape::Pointer && PointeeWritten) &&
           What.Root.Where != Variable::Marked &&
           What.Type.What != Shape::Dependent;
  }
};

struct Region {
  unsigned Begin = 0, End = 0;
  bool IsEmpty = false;
  bool HasCalls = false;
  /// Part of it could not be parsed, so Uses may miss a variable.
  bool IsUncertain = false;
  /// In the order of first use, which is the order Clang captures them in.
  std::vector<Use> Uses;
  /// Macros that it expands, and that may use other variables in another build.
  std::vector<std::string> Macros = {};
  /// Set if it calls gemm.
  std::optional<Lifting> Gemm = std::nullopt;
};

/// One directive, as one parse saw it.
struct Sighting {
  Position At;
  unsigned End = 0;
  std::optional<Finding> Failure;
  Directive D;
  /// For each item, its object and that of its `into`.
  std::vector<std::pair<Object, std::optional<Object>>> Objects;
  /// For a transfer or wait, the empty statement that it is the body with.
  std::optional<Region> Body;
  bool NeedsBraces = false;     ///< It stands where only one statement may.
  std::optional<unsigned> Loop; ///< The outermost one round it.
  unsigned BlockEnd = 0;        ///< Of the statement that it is directly in.
  Position Function;
  /// The ) of each declaration of that function, if it is static, in a header
  /// and has no prototype. Clang would give its kernels one name in all files.
  std::vector<Position> NeedsVoid = {};
};

/// Host code that changes a pointer variable.
struct Assignment {
  Position Variable, At;
  std::optional<unsigned> Loop;
};

/// A declaration with the target attribute.
struct Mark {
  Position Begin;
  unsigned End;
  auto operator<=>(const Mark &) const = default;
};

/// What offload_attribute marks. Close is null if the unit ends first.
struct MarkedRange {
  Position Open, Close;
  auto operator<=>(const MarkedRange &) const = default;
};

/// A line that tells the runtime of a static variable or a function.
struct Registration {
  Position After;
  std::string Line;
  Position Of;
  auto operator<=>(const Registration &) const = default;
};

/// A macro call that makes directives.
struct Expansion {
  Position At;
  unsigned End;
  std::string Lines;
  std::string Guard; ///< When the macros have the definitions that were used.
  auto operator<=>(const Expansion &) const = default;
};

struct Inclusion {
  Position At;
  const SourceFile *File; ///< Null for a system header.
};

struct Facts {
  const SourceFile *Main = nullptr;
  bool ForDevice = false;

  std::vector<Sighting> Sightings;
  std::vector<Assignment> Assignments;
  std::vector<Mark> Marks;
  std::vector<MarkedRange> Ranges;
  std::vector<Registration> Registrations;
  std::vector<Expansion> Expansions;
  std::shared_ptr<const gpu::DeviceCode> Gpu;
  /// Faults in attributes, and Clang's errors as Diag::Unparsed.
  std::vector<std::pair<const SourceFile *, Finding>> Findings, Errors;
  std::vector<std::string> MissingHeaders;

  std::vector<Inclusion> Inclusions;
  /// Each of the user's files that was read, and where it was first included.
  std::map<const SourceFile *, Position> Files;
  std::set<std::pair<const SourceFile *, std::string>> Aliases;
  llvm::DenseSet<const Arm *> Taken;
  /// Each #define under a conditional, taken or not.
  std::multimap<std::string, Position> Definitions;
  /// The defined macros, of those that conditions test.
  llvm::StringMap<long> Values;

  bool reaches(Position P) const {
    return Files.contains(P.File) && (!P.arm() || Taken.contains(P.arm()));
  }
};

} // namespace leo

#endif
