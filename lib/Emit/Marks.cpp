// Rewrites the target attribute and offload_attribute as declare target.

#include "Emit/Emit.h"
#include "Emit/Layout.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

const std::string BeginLine = "#pragma omp begin declare target\n";
const std::string EndLine = "#pragma omp end declare target\n";

template <class Function>
void forEachPass(llvm::ArrayRef<Build *> Builds, Function Visit) {
  for (const Build *B : Builds) {
    Visit(B->Host);
    if (B->Device)
      Visit(*B->Device);
  }
}

const Outline::Pragma *pragmaAt(Position At) {
  const auto &All = At.File->outline().Pragmas;
  const auto Found = llvm::partition_point(
      All, [&](const Outline::Pragma &P) { return P.Begin < At.Offset; });
  return Found != All.end() && Found->Begin == At.Offset ? &*Found : nullptr;
}

class MarkRewriter {
public:
  MarkRewriter(llvm::ArrayRef<Build *> Builds, const Options &Opts,
               Rewrites &Out)
      : Builds(Builds), Opts(Opts), Out(Out) {
    forEachPass(Builds, [&](const Facts &F) {
      Marks.insert(F.Marks.begin(), F.Marks.end());
      for (const MarkedRange &R : F.Ranges)
        Ranges.try_emplace(R, &F);
      for (const Inclusion &I : F.Inclusions)
        Included[I.At] = I.File;
      for (const auto &[File, Includer] : F.Files)
        Readers[File].push_back(&F);
    });
  }

  void run() {
    for (const auto &[Range, F] : Ranges)
      rewriteRange(Range, *F);
    forEachPass(Builds, [&](const Facts &F) {
      for (const MarkedRange &R : std::set(F.Ranges.begin(), F.Ranges.end()))
        if (R.Close && R.Close.File != R.Open.File)
          rewriteBetweenHeaders(R, F);
    });
    wrapDeclarations();
    addRegistrations();
    for (const auto &[File, Passes] : Readers)
      removeConstructs(*File, Passes);
  }

private:
  /// Text in a marked range that has system headers and no code.
  struct Gap {
    unsigned Begin, End;
    std::string Hoisted;
  };

  bool isSystem(const SourceFile &File, const Outline::Include &I) const {
    const auto Found = Included.find({&File, I.Begin});
    return Found == Included.end() ? I.Angled : !Found->second;
  }

  bool hasCode(const SourceFile &File, unsigned Begin, unsigned End) const {
    const auto &Includes = File.outline().Includes;
    return llvm::any_of(File.tokens(Begin, End),
                        [](const RawToken &T) { return !T.InDirective; }) ||
           std::any_of(
               llvm::partition_point(
                   Includes, [&](const auto &I) { return I.Begin < Begin; }),
               llvm::partition_point(Includes,
                                     [&](const auto &I) {
                                       return I.Begin < std::max(Begin, End);
                                     }),
               [&](const Outline::Include &I) { return !isSystem(File, I); });
  }

  /// The system headers that a project header starts with. Included once more
  /// ahead of it, they stay outside the range.
  void collectSystemHeaders(const SourceFile &Header,
                            std::set<const SourceFile *> &Seen,
                            std::string &Lines) const {
    if (!Seen.insert(&Header).second)
      return;
    const auto &Defines = Header.outline().Defines;
    for (const Outline::Include &I : Header.outline().Includes) {
      const Arm *A = Header.conditionals().armAt(I.Begin);
      // A macro may configure the headers that follow it.
      if (llvm::count_if(Defines, [&](const auto &D) {
            return D.begin() < I.Begin;
          }) > (A ? 1 : 0))
        return;
      const auto Found = Included.find({&Header, I.Begin});
      if (Found == Included.end() ||
          (A && (A->Parent || !A->Group->DefinesItsMacro)))
        continue;
      if (Found->second)
        return collectSystemHeaders(*Found->second, Seen, Lines);
      if (const std::string Line = "#include <" + I.Name + ">\n";
          I.Angled && !llvm::StringRef(Lines).contains(Line))
        Lines += Line;
    }
  }

  std::vector<Gap> findGaps(const SourceFile &File, unsigned Begin,
                            unsigned End) const {
    std::vector<Gap> Gaps;
    for (const Outline::Include &I : File.outline().Includes) {
      const Arm *A = File.conditionals().armAt(I.Begin);
      if (I.Begin < Begin || I.Begin >= End || (A && A->Dead))
        continue;
      Gap G{I.Begin, I.End};
      if (!isSystem(File, I)) {
        std::set<const SourceFile *> Seen;
        if (const auto Found = Included.find({&File, I.Begin});
            Found != Included.end())
          collectSystemHeaders(*Found->second, Seen, G.Hoisted);
        if (G.Hoisted.empty())
          continue;
        G.End = G.Begin;
      }
      for (;
           G.Hoisted.empty() && A && !A->Group->Close.empty() &&
           A->Group->begin() >= Begin && A->Group->Close.back().Offset < End &&
           !hasCode(File, A->Group->begin(), A->Group->Close.back().Offset);
           A = A->Parent)
        G = {A->Group->begin(), A->Group->Close.back().Offset};
      if (!Gaps.empty() && Gaps.back().Hoisted.empty() &&
          !hasCode(File, Gaps.back().End, G.Begin) &&
          File.conditionals().armAt(Gaps.back().Begin) ==
              File.conditionals().armAt(G.Begin))
        Gaps.back() = {Gaps.back().Begin, G.End, G.Hoisted};
      else
        Gaps.push_back(G);
    }
    return Gaps;
  }

  void rewriteRange(const MarkedRange &R, const Facts &F) {
    const SourceFile &File = *R.Open.File;
    const Conditionals &Arms = File.conditionals();
    const bool ClosesHere = R.Close.File == &File;
    const unsigned End = ClosesHere ? R.Close.Offset : File.text().size();
    bool Opens = true, Closes = true;
    const std::vector<Gap> Gaps = findGaps(File, R.Open.Offset, End);
    for (const Gap &G : Gaps) {
      const bool IsFirst = &G == &Gaps.front() &&
                           !hasCode(File, R.Open.Offset, G.Begin) &&
                           Arms.guardBetween(G.Begin, R.Open.Offset).empty();
      const bool IsLast = &G == &Gaps.back() && (ClosesHere || !R.Close) &&
                          !hasCode(File, G.End, End) &&
                          Arms.guardBetween(G.Begin, End).empty();
      Opens &= !IsFirst;
      Closes &= !IsLast;
      suspend(File, G, Arms.guardBetween(R.Open.Offset, G.Begin), !IsFirst,
              !IsLast);
    }
    if (Opens && pragmaAt(R.Open))
      Replacements[R.Open] = BeginLine;
    else if (Opens)
      insert(File, {File.lineStart(0), File.lineStart(0), BeginLine});
    if (Closes && R.Close) {
      std::string Guard =
          ClosesHere ? Arms.guardBetween(R.Open.Offset, End) : "";
      if (ClosesHere && (Guard == Arms.guardBetween(End, R.Open.Offset) ||
                         llvm::count_if(Ranges, [&](const auto &Other) {
                           return Other.first.Close == R.Close;
                         }) > 1))
        Guard.clear();
      Replacements[R.Close] = guarded(Guard, EndLine);
    } else if (Closes && &File == F.Main &&
               llvm::none_of(Ranges, [&](const auto &Other) {
                 return Other.first.Open == R.Open && Other.first.Close;
               })) {
      const std::string Lines =
          guarded(Arms.guardBetween(R.Open.Offset, End), EndLine);
      insert(File,
             {End, End, File.text().ends_with('\n') ? Lines : "\n" + Lines});
    }
  }

  /// A push and a pop may each have a header of their own, with the range in
  /// the file that includes the two.
  void rewriteBetweenHeaders(const MarkedRange &R, const Facts &F) {
    const std::string Guard =
        R.Open.File->conditionals().guardBetween(R.Open.Offset, ~0U);
    Position Begin;
    for (const Inclusion &I : F.Inclusions)
      if (I.File == R.Open.File)
        Begin = I.At;
      else if (I.File == R.Close.File && I.At.File == Begin.File)
        for (const Gap &G : findGaps(
                 *I.At.File, std::exchange(Begin, {}).Offset + 1, I.At.Offset))
          suspend(*I.At.File, G, Guard, true, true);
  }

  /// Ends the range before a gap, and begins it again after.
  void suspend(const SourceFile &File, const Gap &G, const std::string &Guard,
               bool Ends, bool Begins) {
    if (Ends)
      insert(File, insertBefore(File, G.Begin, guarded(Guard, EndLine)));
    if (Begins)
      insert(File, (G.Hoisted.empty() ? insertAfter : insertBefore)(
                       File, G.End, G.Hoisted + guarded(Guard, BeginLine)));
  }

  void insert(const SourceFile &File, Edit E) {
    if (Inserted.emplace(Position{&File, E.Begin}, E.Text).second)
      Out[&File].Edits.push_back(std::move(E));
  }

  void wrapDeclarations() {
    std::vector<Mark> Runs;
    for (const Mark &M : Marks) {
      const SourceFile &File = *M.Begin.File;
      auto IsPlain = [&](const Mark &Each) {
        return Each.Begin.arm() == File.conditionals().armAt(Each.End);
      };
      if (!Runs.empty() && Runs.back().Begin.File == &File &&
          IsPlain(Runs.back()) &&
          (M.End <= Runs.back().End ||
           (IsPlain(M) &&
            File.tokens(Runs.back().End, M.Begin.Offset).empty())))
        Runs.back().End = std::max(Runs.back().End, M.End);
      else
        Runs.push_back(M);
    }
    for (const auto &[Begin, End] : Runs) {
      const SourceFile &File = *Begin.File;
      const Conditionals &Arms = File.conditionals();
      // A declaration may start in one arm and end outside it, or the reverse.
      const std::string Opening = Arms.guardBetween(End, Begin.Offset),
                        Closing = Arms.guardBetween(Begin.Offset, End);
      const bool SameArms = Opening == Closing;
      Out[&File].Edits.push_back(insertBefore(
          File, Begin.Offset, guarded(SameArms ? "" : Opening, BeginLine)));
      Out[&File].Edits.push_back(
          insertAfter(File, End, guarded(SameArms ? "" : Closing, EndLine)));
    }
  }

  void addRegistrations() {
    std::set<Registration> All;
    for (const Build *B : Builds) {
      // Its region must be compiled for both sides.
      std::set<Registration> OnDevice;
      if (B->Device)
        OnDevice.insert(B->Device->Registrations.begin(),
                        B->Device->Registrations.end());
      for (const Registration &R : B->Host.Registrations)
        if (!Opts.Standalone && (!B->Device || OnDevice.contains(R)))
          All.insert(R);
    }
    for (const Registration &R : All) {
      const SourceFile &File = *R.After.File;
      // Configurations and includers may each find a different first use.
      const std::string Name =
          "leo_registered_" +
          llvm::StringRef(R.Line).split('(').second.split(',').first.str();
      const bool Repeats =
          !R.Of && llvm::count_if(All, [&](const Registration &Other) {
                     return Other.Line == R.Line;
                   }) > 1;
      const std::string Lines = Repeats
                                    ? "#ifndef " + Name + "\n#define " + Name +
                                          "\n" + R.Line + "\n#endif\n"
                                    : R.Line + "\n";
      Out[&File].Edits.push_back(insertAfter(File, R.After.Offset, Lines));
      Out[&File].Preamble.insert(RuntimeInclude.str());
    }
  }

  void removeConstructs(const SourceFile &File,
                        llvm::ArrayRef<const Facts *> Passes) {
    if (!File.outline().holdsLeo())
      return;
    Rewrite &R = Out[&File];
    auto IsReached = [&](unsigned Offset) {
      return llvm::any_of(
          Passes, [&](const Facts *F) { return F->reaches({&File, Offset}); });
    };
    auto HasFailed = [&](unsigned Begin, unsigned End) {
      const auto IsInside = [&](const Finding &F) {
        return Begin <= F.Offset && F.Offset <= End &&
               severityOf(F.Id) == Severity::Error;
      };
      return llvm::any_of(R.Findings, IsInside);
    };
    for (const Outline::Pragma &P : File.outline().Pragmas)
      if (P.isAttribute() && IsReached(P.Begin)) {
        R.Constructs.push_back({P.name().str(), P.Begin, P.End});
        if (!HasFailed(P.Begin, P.End))
          R.Edits.push_back(replaceDirective(File, P.Begin, P.End,
                                             Replacements[{&File, P.Begin}]));
      }
    for (const Outline::Attribute &A : File.outline().Attributes) {
      if (A.IsTrace || (!A.InMacro && !IsReached(A.Begin)))
        continue;
      R.Constructs.push_back({"target attribute", A.Begin, A.End});
      R.Edits.push_back(A.InMacro ? Edit{A.Begin, A.End, AttributeTrace.str()}
                                  : removeText(File, A.Begin, A.End));
    }
  }

  llvm::ArrayRef<Build *> Builds;
  const Options &Opts;
  Rewrites &Out;
  std::set<Mark> Marks;
  std::map<MarkedRange, const Facts *> Ranges;
  std::map<Position, const SourceFile *> Included;
  std::map<const SourceFile *, std::vector<const Facts *>> Readers;
  /// What each offload_attribute pragma becomes.
  std::map<Position, std::string> Replacements;
  std::set<std::pair<Position, std::string>> Inserted;
};

} // namespace

void rewriteMarks(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                  Rewrites &Out) {
  MarkRewriter(Builds, Opts, Out).run();
}

} // namespace leo
