#include "Translate/Configurations.h"
#include "Translate/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace leo {

std::vector<unsigned>
constructOffsets(const SourceFile &File,
                 const std::set<llvm::StringRef> &Carriers) {
  std::vector<unsigned> Offsets;
  for (const Outline::Pragma &P : File.outline().Pragmas)
    Offsets.push_back(P.Begin);
  for (const Outline::Attribute &A : File.outline().Attributes)
    if (!A.InMacro)
      Offsets.push_back(A.Begin);
  for (const Outline::Operator &O : File.outline().Operators)
    if (!O.InMacro)
      Offsets.push_back(O.Begin);
  for (const RawToken &T :
       Carriers.empty() ? llvm::ArrayRef<RawToken>() : File.tokens())
    if (T.isWord() && !T.InDirective && Carriers.contains(T.Text))
      Offsets.push_back(T.Offset);
  return Offsets;
}

namespace {

constexpr size_t MaxBuilds = 256, MaxCombinations = 16;

/// Arms to be taken together, each after its parents.
using Wish = std::vector<const Arm *>;

class Explorer {
public:
  Explorer(std::deque<Build> &Builds, const Search &How)
      : Builds(Builds), How(How) {}

  void run() {
    for (size_t Read = 0; Read < Builds.size();) {
      for (; Read < Builds.size(); ++Read) {
        collect(Builds[Read].Host);
        if (Builds[Read].Device)
          collect(*Builds[Read].Device);
      }
      const std::vector<std::pair<Wish, bool>> Round =
          std::exchange(Pending, {});
      std::deque<Solver> Packed;
      for (const auto &[Arms, IsVital] : Round)
        if (!isMet(Arms) &&
            llvm::none_of(Packed, [&](Solver &S) { return S.require(Arms); }) &&
            !Packed.emplace_back(Values).require(Arms))
          Packed.pop_back();
      for (const Solver &S : Packed)
        parse(S.configuration());
      for (const auto &[Arms, IsVital] : Round) {
        if (!IsVital || isMet(Arms))
          continue;
        Solver Alone(Values);
        Alone.insist(Arms);
        parse(Alone.configuration());
      }
    }
  }

private:
  void parse(const Configuration &C) {
    if (Builds.size() < MaxBuilds && Tried.insert(C).second)
      if (std::optional<Build> B = How.Parse(C))
        Builds.push_back(std::move(*B));
  }

  bool isMet(const Wish &Arms) const {
    return llvm::any_of(llvm::reverse(Builds), [&](const Build &B) {
      return llvm::all_of(Arms, [&](const Arm *A) { return B.takes(A); });
    });
  }

  static void addArm(Wish &Arms, const Arm *A) {
    const size_t Outermost = Arms.size();
    for (; A && !llvm::is_contained(Arms, A); A = A->Parent)
      Arms.insert(Arms.begin() + Outermost, A);
  }

  /// The arms that lead to a position, through its file's includers.
  static Wish pathTo(Position At, const Facts &F) {
    std::vector<Position> Chain;
    for (; At && Chain.size() <= F.Files.size(); At = F.Files.at(At.File))
      Chain.push_back(At);
    Wish Arms;
    for (const Position Each : llvm::reverse(Chain))
      addArm(Arms, Each.arm());
    return Arms;
  }

  /// A vital wish is for an arm that must be seen, whatever it takes.
  void wish(Wish Arms, bool IsVital) {
    const bool Excludes = llvm::any_of(Arms, [&](const Arm *A) {
      return A->Dead || llvm::any_of(Arms, [&](const Arm *B) {
               return A != B && A->Group == B->Group;
             });
    });
    if (!Arms.empty() && !Excludes && Wished.emplace(Arms, IsVital).second)
      Pending.emplace_back(std::move(Arms), IsVital);
  }

  void wishForCombinations(const Wish &Own,
                           llvm::ArrayRef<const ArmGroup *> Groups) {
    std::vector<Wish> All = {Own};
    for (const ArmGroup *G : Groups) {
      std::vector<Wish> More;
      for (const Wish &Arms : All.size() * G->Arms.size() <= MaxCombinations
                                  ? All
                                  : std::vector<Wish>{Own})
        for (const auto &A : G->Arms)
          addArm(More.emplace_back(Arms), A.get());
      for (const Wish &Arms : More)
        wish(Arms, false);
      if (More.size() > G->Arms.size() || All.size() == 1)
        All = std::move(More);
    }
  }

  void collectRegion(const Sighting &S, const Facts &F) {
    const Wish Own = pathTo(S.At, F);
    std::vector<const ArmGroup *> Groups = groupsAffecting(S, F);
    for (const ArmGroup *G : groupsInside(S))
      for (const auto &A : G->Arms) {
        Wish Arms = Own;
        addArm(Arms, A.get());
        wish(Arms, !S.At.File->tokens(A->Begin + 1, A->End).empty());
        // Whether the region uses one of these decides what is copied.
        for (const Use &U : S.Body->Uses)
          if ((U.What.Root.Where == Variable::Marked ||
               U.What.Type.What == Shape::Pointer) &&
              !llvm::is_contained(Groups, G) &&
              llvm::none_of(
                  S.D.Items,
                  [&](const Item &I) { return I.Ref.Base == U.What.Text; }) &&
              llvm::any_of(
                  S.At.File->tokens(A->Begin, A->End),
                  [&](const RawToken &T) { return T.is(U.What.Root.Name); }))
            Groups.push_back(G);
      }
    wishForCombinations(Own, Groups);
  }

  void collect(const Facts &F) {
    if (!F.ForDevice)
      for (const auto &Entry : F.Values)
        if (&F == &Builds.front().Host ||
            (!Known.contains(Entry.first()) && !isPinned(Entry.first())))
          Values.insert({Entry.first(), Entry.second});
    const auto Files = llvm::to_vector(llvm::make_first_range(F.Files));
    const std::set<llvm::StringRef> Operators = carrierMacros(Files, true);
    std::set<llvm::StringRef> Carriers = carrierMacros(Files, false);
    Carriers.insert(Operators.begin(), Operators.end());
    Carriers.insert("TARGET_ATTRIBUTE");
    for (const SourceFile *File : Files) {
      if (!Read.emplace(File, Carriers.size()).second)
        continue;
      for (const auto &G : File->conditionals().groups())
        for (const auto &A : G->Arms)
          for (const RawToken &T : A->condition())
            Known.insert(T.Text);
      for (const Outline::Define &D : File->outline().Defines)
        if (Operators.contains(D.name()))
          wish(pathTo({File, D.begin()}, F), false);
      if (!How.IsOurs(File))
        continue;
      for (const unsigned Offset : constructOffsets(*File, Carriers))
        wish(pathTo({File, Offset}, F), true);
      for (const Outline::Include &I : File->outline().Includes)
        if (How.UnseenHeaders->contains(llvm::sys::path::filename(I.Name)))
          wish(pathTo({File, I.Begin}, F), false);
    }
    for (const Sighting &S : F.Sightings)
      if (How.IsOurs(S.At.File))
        collectRegion(S, F);
  }

  bool isPinned(llvm::StringRef Name) const {
    return llvm::any_of(Tried, [&](const Configuration &C) {
      return C.Pins.contains(Name.str());
    });
  }

  std::deque<Build> &Builds;
  const Search &How;
  /// Each macro as it was when a condition was first seen to test it.
  llvm::StringMap<long> Values;
  llvm::StringSet<> Known;
  std::set<std::pair<const SourceFile *, size_t>> Read;
  std::set<std::pair<Wish, bool>> Wished;
  std::vector<std::pair<Wish, bool>> Pending;
  std::set<Configuration> Tried = {{}};
};

} // namespace

void exploreConfigurations(std::deque<Build> &Builds, const Search &How) {
  Explorer(Builds, How).run();
}

} // namespace leo
