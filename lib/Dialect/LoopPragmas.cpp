// icc took any number of hints before any statement. Clang takes one hint of a
// kind, only before a loop, and none beside an OpenMP loop directive. So the
// pragmas before a statement are decided together, and the strongest stays.

#include "Dialect/Loop.h"
#include "Dialect/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace leo::dialect {

using llvm::ArrayRef;
using llvm::StringRef;

namespace {

/// Strongest first.
enum class Kind {
  OpenMPLoop,
  ClangLoop,
  NoVector,
  Simd,
  Ivdep,
  Vector,
  Unroll,
  Region,
  Other
};

/// More pragmas than this before one statement are not all meant for it.
constexpr size_t MaxPragmas = 64;

struct Pragma {
  Kind Is;
  Range Line;

  unsigned name() const { return Line.Begin + 2; }
  Range clauses() const { return {Line.Begin + 3, Line.End}; }
};

Kind kindOf(const Code &C, const Directive &D) {
  const StringRef Name = C.pragmaName(D);
  const Range Words{D.Tokens.Begin + 3, D.Tokens.End};
  if (Name == "omp")
    return C.find(Words, {"for", "simd", "distribute", "taskloop", "loop"}) <
                   Words.End
               ? Kind::OpenMPLoop
               : Kind::Region;
  if (Name == "clang" && C[Words.Begin].is("loop"))
    return Kind::ClangLoop;
  return llvm::StringSwitch<Kind>(Name)
      .Case("novector", Kind::NoVector)
      .Case("simd", Kind::Simd)
      .Cases({"ivdep", "IVDEP"}, Kind::Ivdep)
      .Case("vector", Kind::Vector)
      .Cases({"unroll", "nounroll", "unroll_and_jam", "nounroll_and_jam"},
             Kind::Unroll)
      .Case("offload", Kind::Region)
      .Default(Kind::Other);
}

bool areNames(const Code &C, Range List) {
  return llvm::all_of(C.split(List, ","), [&](Range Item) {
    return Item.size() == 1 && C[Item.Begin].isWord();
  });
}

/// The OpenMP form of one clause of #pragma simd, if it has one.
std::optional<std::string> simdClause(const Rewriter &R, unsigned Name) {
  const Code &C = R.code();
  if (C[Name].isAny({"assert", "noassert", "vecremainder", "novecremainder"}))
    return "";
  if (!C.isGroup(Name + 1, "("))
    return std::nullopt;
  const Range Arguments = C.inside(Name + 1);
  const Range Names{Arguments.Begin + 2, Arguments.End};
  if (C[Name].isAny({"private", "lastprivate"}) && areNames(C, Arguments))
    return " " + R.text({Name, C.skip(Name + 1)});
  if (C[Name].is("reduction") && C[Arguments.Begin + 1].is(":") &&
      areNames(C, Names)) {
    // OpenMP 5.2 deprecates "-", whose partial results are added too.
    const StringRef Op = C[Arguments.Begin].Text;
    return " reduction(" + (Op == "-" ? "+" : Op.str()) + ": " + R.text(Names) +
           ")";
  }
  if (C[Name].is("vectorlength"))
    return " safelen(" + R.text(C.split(Arguments, ",").front()) + ")";
  if (C[Name].is("vectorlengthfor"))
    return " safelen(64 / sizeof(" + R.text(Arguments) + "))";
  if (!C[Name].is("linear"))
    return std::nullopt;
  std::string Linear;
  for (Range Item : C.split(Arguments, ","))
    Linear += " linear(" + R.text(Item) + ")";
  return Linear;
}

/// The pragmas before one statement.
class Group {
public:
  Group(Rewriter &R, ArrayRef<Directive> Lines)
      : R(R), C(R.code()), Statement(Lines.front().Next) {
    for (const Directive &D : Lines)
      if (const Kind Is = kindOf(C, D); Is != Kind::Other)
        Pragmas.push_back({Is, D.Tokens});
    if (Pragmas.size() > MaxPragmas)
      Pragmas.erase(Pragmas.begin(), Pragmas.end() - MaxPragmas);
  }

  void rewrite() {
    llvm::stable_sort(Pragmas, [](auto &A, auto &B) { return A.Is < B.Is; });
    for (const Pragma &P : Pragmas) {
      if (P.Is == Kind::Unroll)
        rewriteUnroll(P);
      else if (P.Is > Kind::ClangLoop && P.Is < Kind::Unroll)
        rewriteVectorHint(P);
    }
  }

private:
  bool meet(const Pragma &A, const Pragma &B) const {
    return !C.armsExclude(C[A.name()].Arm, C[B.name()].Arm);
  }

  /// Whether a loop, and nothing else, comes next whenever P is compiled.
  bool precedesLoop(const Pragma &P) const {
    return C[Statement].isAny({"for", "while", "do"}) &&
           C.armWithin(C[P.name()].Arm, C[Statement].Arm) && !precedesRegion(P);
  }

  bool precedesRegion(const Pragma &P) const {
    return llvm::any_of(Pragmas, [&](const Pragma &Other) {
      return Other.Is == Kind::Region && Other.name() > P.name() &&
             meet(P, Other);
    });
  }

  const Pragma *strongerThan(const Pragma &P) const {
    for (const Pragma &Other : ArrayRef(Pragmas.data(), &P))
      if (meet(P, Other))
        return &Other;
    return nullptr;
  }

  std::optional<CountedLoop> simdLoop() const {
    if (!C[Statement].is("for"))
      return std::nullopt;
    const std::optional<CountedLoop> Loop = countedLoop(C, Statement + 1);
    if (!Loop || mayCarryDependence(C, Loop->Body) ||
        C.mentions(Loop->Body, {"cilk_for", "_Cilk_for", "_Pragma"}))
      return std::nullopt;
    for (const Directive &D : C.directivesBefore(Loop->Body))
      if (C.pragmaName(D) == "omp" || C.pragmaName(D).starts_with("offload"))
        return std::nullopt;
    return Loop;
  }

  std::optional<std::string> simdClauses(const Pragma &P) const {
    std::string Clauses;
    for (unsigned I = P.clauses().Begin; I < P.Line.End; I = C.skip(I)) {
      if (!C[I].isWord())
        continue;
      const std::optional<std::string> Clause = simdClause(R, I);
      if (!Clause)
        return std::nullopt;
      Clauses += *Clause;
    }
    return Clauses;
  }

  void rewriteVectorHint(const Pragma &P) {
    if (const Pragma *Stronger = strongerThan(P)) {
      if (Stronger->Is == Kind::OpenMPLoop && !Merged &&
          (P.Is == Kind::Simd || P.Is == Kind::Ivdep))
        mergeInto(*Stronger, P);
      return R.erase(P.Line);
    }
    if (precedesLoop(P))
      R.replace({P.name(), P.Line.End}, wordsFor(P));
    else if (R.isChanged(Statement))
      R.erase(P.Line); // Array notation or a cilk_for follows.
  }

  /// Where OpenMP cannot take the loop, Clang's hint keeps the serial meaning,
  /// and Clang finds the reductions and private scalars itself.
  std::string wordsFor(const Pragma &P) const {
    if (P.Is == Kind::NoVector)
      return "clang loop vectorize(disable)";
    const std::optional<CountedLoop> Loop =
        P.Is == Kind::Vector ? std::nullopt : simdLoop();
    if (Loop && P.Is == Kind::Simd && !counterOutlives(C, *Loop))
      if (const std::optional<std::string> Clauses = simdClauses(P))
        return "omp simd" + *Clauses;
    return Loop && !C.mentions(P.clauses(), {"vectorlength", "vectorlengthfor"})
               ? "clang loop vectorize(assume_safety)"
               : "clang loop vectorize(enable)";
  }

  /// Turns `omp for` into `omp for simd`.
  void mergeInto(const Pragma &OpenMP, const Pragma &Hint) {
    Merged = true;
    std::string Private;
    for (unsigned I = Hint.clauses().Begin; I < Hint.Line.End; I = C.skip(I))
      if (C[I].isAny({"private", "firstprivate", "lastprivate"}) &&
          C.isGroup(I + 1, "("))
        for (Range Name : C.split(C.inside(I + 1), ","))
          if (!C.mentions(OpenMP.clauses(), {C[Name.Begin].Text}))
            Private += " " + C[I].Text.str() + "(" + R.text(Name) + ")";
    const unsigned For = C.find(OpenMP.clauses(), {"for"});
    if (For == OpenMP.Line.End ||
        !C.armWithin(C[OpenMP.name()].Arm, C[Hint.name()].Arm))
      return;
    if (simdLoop() && !C.mentions(OpenMP.clauses(), {"simd", "ordered"}) &&
        !C.mentions(Hint.clauses(), {"vectorlength", "vectorlengthfor"}))
      R.insertAfter(For, " simd");
    if (!Private.empty())
      R.insertAfter(OpenMP.Line.End - 1, Private);
  }

  /// Clang knows these pragmas, so they only go where it would refuse them.
  void rewriteUnroll(const Pragma &P) {
    const Pragma *Stronger = strongerThan(P);
    const bool MayBeLoop =
        C[Statement].is("do") ||
        (C[Statement].isWord() && C[Statement + 1].is("(") &&
         !C[Statement].isAny({"if", "switch"}) && !C[Statement].isCilkFor() &&
         (C[C.skip(Statement + 1)].isWord() ||
          C[C.skip(Statement + 1)].is("{"))) ||
        C[Statement].isAny({"for", "while"});
    if (!MayBeLoop || precedesRegion(P) ||
        (Stronger && (Stronger->Is == Kind::OpenMPLoop ||
                      (Stronger->Is == Kind::Simd && precedesLoop(*Stronger)))))
      R.erase(P.Line);
  }

  Rewriter &R;
  const Code &C;
  const unsigned Statement;
  llvm::SmallVector<Pragma, 4> Pragmas;
  bool Merged = false;
};

} // namespace

void rewriteLoopPragmas(Rewriter &R) {
  for (ArrayRef<Directive> Rest = R.code().directives(); !Rest.empty();) {
    const ArrayRef<Directive> Lines = Rest.take_while(
        [&](const Directive &D) { return D.Next == Rest.front().Next; });
    Group(R, Lines).rewrite();
    Rest = Rest.drop_front(Lines.size());
  }
}

} // namespace leo::dialect
