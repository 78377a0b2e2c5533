#include "Emit/Gpu/Teams.h"
#include "Emit/Gpu/Copies.h"
#include "Emit/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo::gpu {
namespace {

/// From the # to the end of the line.
llvm::ArrayRef<RawToken> lineAt(const SourceFile &File, unsigned Offset) {
  const llvm::ArrayRef<RawToken> Rest = File.tokens(Offset, ~0U);
  return Rest.take_front(
      Rest.take_until([](const RawToken &T) { return T.Text.empty(); }).size() +
      1);
}

/// The words of the name, and the clauses, as they are written.
std::vector<std::string> wordsOf(llvm::ArrayRef<RawToken> Line) {
  std::vector<std::string> Words;
  for (Line = Line.drop_front(3).drop_back(); !Line.empty();) {
    size_t Length = 1;
    for (int Depth = 0; Length < Line.size() && (Depth || Line[Length].is("("));
         ++Length)
      Depth += Line[Length].is("(") - Line[Length].is(")");
    if (!Line.front().is(","))
      Words.push_back(spell(Line.take_front(Length)));
    Line = Line.drop_front(Length);
  }
  return Words;
}

bool isClause(llvm::StringRef Word, llvm::StringRef Name) {
  return Word.consume_front(Name) && Word.ltrim().starts_with("(");
}

bool isThreadCount(llvm::StringRef Word) {
  return isClause(Word, "num_threads");
}

unsigned firstDirective(const Loop &L) {
  return L.Team ? L.Team->Begin : L.Begin;
}

/// What the host keeps of a dissolved `parallel`.
std::vector<std::string> hostWords(const SourceFile &File,
                                   const Loop::Construct &Team) {
  if (!Team.StaysOnHost)
    return {};
  std::vector<std::string> Words = {"parallel", "num_threads(1)"};
  for (const std::string &Word : wordsOf(lineAt(File, Team.Begin)))
    if (isClause(Word, "private") || isClause(Word, "firstprivate"))
      Words.push_back(Word);
  return Words;
}

/// A count that was tuned for the card means nothing on another machine. One
/// that is chosen at run time still steers the CPU device.
bool dropsThreads(const Loop &L, const Options &Opts) {
  return L.HasFixedThreads || (L.HasThreads && !Opts.OffloadArch.empty());
}

/// The loop's one or two directives as one for teams, or nothing if a macro
/// hides their names.
std::vector<std::string> teamWords(const SourceFile &File, const Loop &L,
                                   const Options &Opts) {
  std::vector<std::string> Words = wordsOf(lineAt(File, firstDirective(L)));
  if (Words.empty() || Words.front() != "parallel")
    return {};
  if (L.Team) {
    for (const llvm::StringRef Word : llvm::drop_begin(Words))
      if (!llvm::is_contained({"private", "firstprivate", "reduction", "shared",
                               "default", "num_threads", "proc_bind"},
                              Word.split('(').first.rtrim()))
        return {};
    std::erase_if(Words, [](const std::string &Word) {
      return Word != "parallel" && !isClause(Word, "reduction");
    });
    if (!L.Team->Scratch.empty())
      Words.push_back("private(" + llvm::join(L.Team->Scratch, ", ") + ")");
  }
  if (L.Inner != firstDirective(L)) {
    std::vector<std::string> Inner = wordsOf(lineAt(File, L.Inner));
    const size_t Name = Inner.size() > 1 && Inner[1] == "simd" ? 2 : 1;
    if (Inner.empty())
      return {};
    Words.insert(Words.end(), Inner.begin() + Name, Inner.end());
    Words.insert(Words.begin() + 1, Inner.begin(), Inner.begin() + Name);
  }
  if (Words.size() < 2 || Words[1] != "for")
    return {};
  const size_t Name = Words.size() > 2 && Words[2] == "simd" ? 3 : 2;
  Words.erase(Words.begin(), Words.begin() + Name - 1);
  Words.front() = Name == 3 ? "teams distribute parallel for simd"
                            : "teams distribute parallel for";
  std::erase_if(Words, [&](const std::string &Word) {
    return Word == "nowait" || (isThreadCount(Word) && dropsThreads(L, Opts));
  });
  return Words;
}

/// Whether its two directives are in different #if arms.
bool spansArms(const SourceFile &File, const Loop &L) {
  return File.conditionals().armAt(firstDirective(L)) !=
         File.conditionals().armAt(L.Inner);
}

/// Whether nothing else of a region is compiled when its loop is.
bool standsAlone(const Sighting &S, const Loop &L) {
  const Conditionals &Arms = S.At.File->conditionals();
  auto IsExcluded = [&](const RawToken &T) {
    for (const Arm *A = Arms.armAt(T.Offset); A; A = A->Parent)
      for (const auto &Other : A->Group->Arms)
        if (Other.get() != A && Other->holds(L.Begin))
          return true;
    return false;
  };
  return llvm::all_of(
      S.At.File->tokens(S.Body->Begin, S.Body->End), [&](const RawToken &T) {
        return (T.InDirective && !T.is("omp") && !T.is("include")) ||
               T.is("{") || T.is("}") ||
               (L.Begin <= T.Offset && T.Offset <= L.End) || IsExcluded(T);
      });
}

/// On one directive, a variable's clause for the region would apply to the
/// threads too, and one for the threads to the region.
bool canJoin(const View &V, const Loop &L) {
  const Sighting &S = V.S;
  if (!L.HasPlainClauses || L.Inner != L.Begin || S.D.If || S.D.Status ||
      S.D.Mode == Directive::Optional ||
      S.At.File->tokens(S.End + 1, ~0U).front().Offset != L.Begin)
    return false;
  for (const auto &[Item, Named] : llvm::zip(S.D.Items, S.Objects)) {
    const std::string &Name = Named.first.Root.Name;
    if (L.Private.contains(Name) ||
        (L.Reduced.contains(Name) && Item.Way == Direction::In))
      return false;
  }
  return llvm::none_of(S.Body->Uses, [&](const Use &U) {
    const Shape::Kind Kind = U.What.Type.What;
    return L.Private.contains(U.What.Root.Name) || Kind == Shape::Dependent ||
           (U.Written && !L.Reduced.contains(U.What.Root.Name) &&
            Kind != Shape::Array && Kind != Shape::Aggregate);
  });
}

const Lifting *partsOf(const View &V) {
  return V.S.Body && V.S.Body->Gemm ? &*V.S.Body->Gemm : nullptr;
}

/// Those of the free loops that are pieces of their own.
std::vector<const Loop *> kernelsIn(llvm::ArrayRef<Lifting::Piece> Pieces,
                                    const Spreading &Plan) {
  std::vector<const Loop *> Found;
  for (const Lifting::Piece &P : Pieces)
    if (P.IsKernel && Plan.Free.contains(P.Begin))
      Found.push_back(Plan.Free.at(P.Begin));
  return Found;
}

} // namespace

bool Spreading::mayLift(const View &V) const {
  const Lifting *L = partsOf(V);
  if (!L || (!CopiesAgree && !L->Copies.empty()))
    return false;
  auto IsStuck = [&](const Lifting::Piece &P) {
    return (P.NeedsTeams || P.NamesCaptures) && !Free.contains(P.Begin);
  };
  if (llvm::any_of(L->Pieces, IsStuck) ||
      llvm::any_of(L->Copies, [&](const auto &Entry) {
        return llvm::any_of(Entry.second.Pieces, IsStuck);
      }))
    return false;
  return L->HasGemm ||
         (!Whole && (!kernelsIn(L->Pieces, *this).empty() ||
                     llvm::any_of(L->Copies, [&](const auto &Entry) {
                       return !kernelsIn(Entry.second.Pieces, *this).empty();
                     })));
}

std::vector<std::pair<const DeviceCode *, const RegionCode *>>
recordingsOf(const View &V) {
  std::vector<std::pair<const DeviceCode *, const RegionCode *>> Found;
  for (const Facts *Pass :
       {V.In->Device ? &*V.In->Device : nullptr, &V.In->Host})
    if (Pass && !V.S.Failure)
      for (const auto &[At, Region] :
           llvm::make_range(Pass->Gpu->Regions.equal_range(V.S.At)))
        Found.emplace_back(Pass->Gpu.get(), &Region);
  return Found;
}

Teams::Teams(llvm::ArrayRef<Build *> Builds, const Options &Opts) : Opts(Opts) {
  All.IsPortable = !Opts.ForBuild;
  for (const Build *B : Builds) {
    All.add(B->Host);
    if (B->Device)
      All.add(*B->Device);
  }
}

std::string Teams::obstacleTo(const Loop &L, const View &V,
                              const DeviceCode &In, const Routine &Body) const {
  const SourceFile &File = *V.S.At.File;
  const std::string Subject = "the loop" + placeOf({&File, L.Begin}) + " ";
  if (!L.Obstacle.empty())
    return Subject + L.Obstacle;
  if (const auto Why = All.find(In, Body, Span{L.Begin, L.End}, Trait::OneTeam,
                                /*UnseenCounts=*/true))
    return "its loop " + Why->Chain;
  if (L.Team)
    if (const auto Why =
            All.find(In, Body, Span{L.Team->Begin + 1, L.Team->End},
                     Trait::OneTeam | Trait::Parallel, true))
      return "it " + Why->Chain;
  if (V.S.Body->IsUncertain)
    return "part of it could not be parsed";
  if (teamWords(File, L, Opts).empty() || spansArms(File, L))
    return Subject + "has its directive in a macro or in two #if arms";
  const bool InCallee = Body.At != V.S.At;
  auto Unreadable = [&](const std::string &Name) {
    return Subject + "takes a bound from '" + Name +
           "', which the host cannot read";
  };
  for (const std::string &Name : L.Followed)
    if (InCallee || llvm::none_of(V.S.Body->Uses, [&](const Use &U) {
          return U.What.Root.Name == Name;
        }))
      return Unreadable(Name);
  for (const auto &[Item, Named] : llvm::zip(V.S.D.Items, V.S.Objects)) {
    const Object &O = Named.second.value_or(Named.first);
    const bool IsCopied =
        (Item.Way == Direction::In || Item.Way == Direction::InOut) &&
        !Item.Mods.Into && !Item.Mods.TargetPtr &&
        !(Item.Mods.Length && Item.Mods.Length->is(0));
    if (!IsCopied && !InCallee && L.Delicate.contains(O.Root.Name))
      return Unreadable(O.Root.Name);
  }
  return "";
}

bool Teams::holdsLoop(llvm::ArrayRef<View> Views) const {
  for (const View &V : Views) {
    // The tokens show one that could not be parsed.
    for (const RawToken &T :
         V.S.At.File->tokens(V.S.End, V.S.Body ? V.S.Body->End : V.S.End))
      if (T.InDirective && T.is("for") &&
          ((&T)[-1].is("omp") || (&T)[-1].is("parallel")))
        return true;
    for (const auto &[In, Region] : recordingsOf(V))
      if (All.find(*In, Region->Body, Everything, Trait::ParallelLoop, false))
        return true;
  }
  return false;
}

bool Teams::mayChange(const View &V, const Variable &Global) const {
  auto Changes = [&](const Trait &T) {
    return T.Kinds & Trait::Write &&
           (T.Kinds & Trait::OneTeam || T.What == Global.Name);
  };
  return All.Escaping.contains(Global.Name) ||
         llvm::any_of(recordingsOf(V), [&](const auto &Entry) {
           return All
               .find(*Entry.first, Entry.second->Body, Everything, Changes,
                     true)
               .has_value();
         });
}

Spreading Teams::examine(llvm::ArrayRef<View> Views) const {
  Spreading Plan;
  std::set<unsigned> Held;
  std::optional<unsigned> Only;
  bool IsOneLoop = true, EndsInLoop = true, Joins = true;
  std::vector<const Sighting *> WithoutLoops;
  for (const View &V : Views) {
    // Nothing may stand between a target and its teams.
    IsOneLoop &= !V.CapturesDiffer;
    Plan.End = std::max(Plan.End, V.S.Body ? V.S.Body->End : 0);
    const Lifting *Parts = partsOf(V);
    Plan.MayRunOnHost |= Parts && !Parts->Launches.empty() &&
                         (V.S.D.If || V.S.D.Mode == Directive::Optional);
    Plan.CopiesAgree &= Parts && partsOf(Views.front()) &&
                        Parts->Copies == partsOf(Views.front())->Copies;
    const auto Recordings = recordingsOf(V);
    if (!Recordings.empty() && !Parts &&
        llvm::all_of(Recordings, [](const auto &Entry) {
          return Entry.second->Body.Loops.empty();
        })) {
      WithoutLoops.push_back(&V.S);
      continue;
    }
    for (const auto &[In, Region] : Recordings) {
      for (const Routine *Body :
           bodiesOf(*In, *Region, Opts.OffloadArch.empty() ? nullptr : Parts))
        for (const Loop &L : Body->Loops) {
          if (L.Team && Opts.OffloadArch.empty())
            continue;
          std::string Why = obstacleTo(L, V, *In, *Body);
          Plan.Free.try_emplace(L.Begin, &L);
          if (!Why.empty() && Held.insert(L.Begin).second &&
              Plan.Obstacle.empty())
            Plan.Obstacle = std::move(Why);
        }
      EndsInLoop = EndsInLoop && Region->EndsInLoop &&
                   Only.value_or(Region->Body.Loops[0].Begin) ==
                       Region->Body.Loops[0].Begin;
      IsOneLoop &= Region->IsOneLoop;
      if (EndsInLoop) {
        Only = Region->Body.Loops[0].Begin;
        Joins &= canJoin(V, Region->Body.Loops[0]);
      }
    }
  }
  for (const unsigned Begin : Held)
    Plan.Free.erase(Begin);
  if (!EndsInLoop || !Only || !Plan.Free.contains(*Only) ||
      !llvm::all_of(WithoutLoops, [&](const Sighting *S) {
        return standsAlone(*S, *Plan.Free[*Only]);
      }))
    return Plan;
  if (!IsOneLoop) {
    if (Opts.OffloadArch.empty() || !WithoutLoops.empty() ||
        Plan.Free[*Only]->HidesReduction)
      return Plan;
    Plan.Last = Plan.Free[*Only];
    for (std::string &Word :
         teamWords(*Views.front().S.At.File, *Plan.Last, Opts))
      if (isClause(Word, "reduction"))
        Plan.Reductions.push_back(std::move(Word));
    return Plan;
  }
  Plan.Whole = Plan.Free[*Only];
  if (Joins && WithoutLoops.empty() &&
      (!Plan.Whole->HasThreads || dropsThreads(*Plan.Whole, Opts)))
    Plan.Joined = teamWords(*Views.front().S.At.File, *Plan.Whole, Opts);
  return Plan;
}

std::vector<Span> Teams::noteChanges(Position At, const Spreading &Plan) {
  std::vector<Span> Spread;
  const std::vector<const Loop *> Kernels =
      Plan.Parts ? kernelsIn(Plan.Parts->Pieces, Plan)
                 : std::vector{Plan.Whole, Plan.Last};
  for (const auto &[Begin, L] : Plan.Free) {
    if (Begin < At.Offset || Begin >= Plan.End ||
        (L->Team && !llvm::is_contained(Kernels, L)))
      continue;
    Change &C = Changes.try_emplace({At.File, Begin}, Change{L}).first->second;
    if (!llvm::is_contained(Kernels, L))
      continue;
    C.IsJoined = !Plan.Parts && !Plan.Joined.empty();
    C.IsInTeams =
        !Plan.Parts
            ? Plan.Last != nullptr
            : llvm::any_of(Plan.Parts->Pieces, [&](const Lifting::Piece &P) {
                return P.Begin == Begin && P.NamesCaptures;
              });
    C.Guards.push_back(At.File->conditionals().guardBetween(At.Offset, Begin));
    Spread.push_back({L->Begin, L->End});
  }
  if (!Plan.Parts)
    return Spread;
  for (const auto &[Name, Function] : Plan.Parts->Copies) {
    std::vector<Change> Own;
    for (const Loop *L : kernelsIn(Function.Pieces, Plan)) {
      Own.push_back({.Shape = L, .Guards = {""}});
      Spread.push_back({L->Begin, L->End});
    }
    Copies.try_emplace({At.File, Name}, &Function, Own);
    if (Plan.MayRunOnHost)
      HostCopies.insert({At.File, Name});
  }
  for (const Lifting::Launch &Call : Plan.Parts->Launches)
    if (Call.DeclareAt != ~0U)
      Prototypes[{{At.File, Call.DeclareAt}, Call.Callee}] =
          &Plan.Parts->Copies.at(Call.Callee);
  return Spread;
}

bool Teams::commit(llvm::ArrayRef<View> Views, const Spreading &Plan,
                   Rewrite &Out) {
  const Position At = Views.front().S.At;
  std::vector<Span> Spread = noteChanges(At, Plan), Rest;
  llvm::sort(Spread, [](Span A, Span B) { return A.Begin < B.Begin; });
  for (Span Part : deviceSpans(Plan.Parts)) {
    for (const Span L : Spread)
      if (Part.holds(L.Begin))
        Rest.push_back({std::exchange(Part.Begin, L.End), L.Begin});
    Rest.push_back(Part);
  }
  const bool ForGpu = !Opts.OffloadArch.empty();
  if (Opts.ForBuild && !ForGpu)
    return !Spread.empty();
  for (const View &V : Views)
    for (const auto &[In, Region] : recordingsOf(V))
      for (const Routine *Body : bodiesOf(*In, *Region, Plan.Parts)) {
        const auto Threads = All.find(*In, *Body, Rest, Trait::Parallel, false);
        if (!Threads)
          continue;
        const auto Tie = All.find(*In, *Body, Rest, Trait::OneTeam, false);
        const bool WasTried =
            partsOf(V) && !Plan.Unsplit.empty() &&
            (Plan.mayLift(V) || !partsOf(V)->Obstacle.empty());
        Out.Findings.insert(
            {ForGpu ? Diag::GpuOneTeam : Diag::OneTeam,
             At.Offset,
             {!Plan.Obstacle.empty() ? Plan.Obstacle
              : WasTried             ? "it cannot be split, as " + Plan.Unsplit
              : Tie && Plan.Free.empty()
                  ? "it " + Tie->Chain
                  : "it " + Threads->Chain +
                        ", and is more than one parallel loop"}});
        Out.Constructs.back().Gpu = "one-team";
        return !Spread.empty();
      }
  return !Spread.empty();
}

void Teams::edit(const SourceFile &File, const Change &C,
                 std::vector<Edit> &Edits) const {
  const Loop &L = *C.Shape;
  auto Spell = [&](unsigned Begin, llvm::ArrayRef<std::string> Words) {
    Layout Lines(File, Begin);
    if (!Words.empty())
      Lines.pragma(Words);
    return Lines.take();
  };
  auto Replace = [&](unsigned Begin, llvm::ArrayRef<std::string> Words) {
    const llvm::ArrayRef<RawToken> Line = lineAt(File, Begin);
    std::string Lines = Spell(Begin, Words);
    // Where no directive is compiled, the loop is the host's.
    if (!C.Guards.empty() && !llvm::is_contained(C.Guards, ""))
      Lines = guarded(C.Guards.size() == 1
                          ? C.Guards.front()
                          : "(" + llvm::join(C.Guards, ") || (") + ")",
                      Lines + "#else\n" + Spell(Begin, wordsOf(Line)));
    Edits.push_back(replaceDirective(File, Begin, Line.back().Offset, Lines));
  };
  if (!C.Guards.empty()) {
    if (L.Team && L.Team->IsFirst)
      Replace(L.Team->Begin, hostWords(File, *L.Team));
    if (C.IsJoined || L.Inner != L.Begin)
      Replace(L.Begin, {});
    std::vector<std::string> Words = teamWords(File, L, Opts);
    if (C.IsInTeams)
      Words.front().erase(0, Words.front().find("distribute"));
    if (!C.IsJoined)
      Replace(L.Inner, Words);
  } else if (dropsThreads(L, Opts)) {
    std::vector<std::string> Words = wordsOf(lineAt(File, L.Begin));
    std::erase_if(Words, isThreadCount);
    Replace(L.Begin, Words);
  }
}

void Teams::finish(Rewrites &Out) const {
  for (const auto &[At, C] : Changes)
    edit(*At.File, C, Out[At.File].Edits);
  for (const auto &[Key, Function] : Prototypes)
    Out[Key.first.File].Edits.push_back(
        declareCopy(*Key.first.File, *Function, Key.first.Offset));
  for (const auto &[At, Entry] : Copies) {
    std::vector<Edit> Loops;
    for (const Change &C : Entry.second)
      edit(*At.File, C, Loops);
    Out[At.File].Edits.push_back(
        defineCopy(*At.File, *Entry.first, Loops, HostCopies.contains(At)));
  }
}

} // namespace leo::gpu
