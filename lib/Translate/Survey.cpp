#include "Translate/Survey.h"
#include "Source/Search.h"
#include "Translate/Configurations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

namespace leo {
namespace {

bool passesMayDiffer(const Facts &F, const IccMeaning &Icc) {
  return !Icc.DeviceFlags.empty() ||
         llvm::any_of(
             llvm::make_first_range(F.Files), [](const SourceFile *File) {
               return llvm::any_of(DeviceMacros, [&](llvm::StringRef Name) {
                 return mentions(File->text(), Name);
               });
             });
}

bool nestsTooDeep(const SourceFile *File) {
  return File && llvm::any_of(File->Findings, [](const Finding &F) {
           return F.Id == Diag::NestingLimit;
         });
}

class Surveyor {
public:
  Surveyor(const Request &R, Sources &Files)
      : R(R), Files(Files), Pool(llvm::hardware_concurrency(R.Jobs)) {
    for (const Unit &U : R.Units)
      Units.push_back({&U});
  }

  std::vector<ParsedUnit> run() {
    const std::set<const ParsedUnit *> Bystanders = findBystanders();
    auto Survey = [&](bool Headers, bool IsBystander) {
      std::vector<ParsedUnit *> Batch;
      for (ParsedUnit &U : Units)
        if (U.Source->IsHeader == Headers &&
            Bystanders.contains(&U) == IsBystander)
          Batch.push_back(&U);
      inParallel(Batch, [&](ParsedUnit &U) { parseAsGiven(U); });
      claimFiles(Batch);
      inParallel(Batch, [&](ParsedUnit &U) { explore(U); });
      claimFiles(Batch);
    };
    Survey(/*Headers=*/false, /*IsBystander=*/false);
    // A bystander may take the address of a function that a region calls.
    if (movesFunctionPointers())
      Survey(false, true);
    // Headers come last, as most will have been seen through an includer.
    Survey(true, false);
    if (R.Progress)
      R.Progress(Units.size(), Units.size());
    return std::move(Units);
  }

private:
  template <class Function>
  void inParallel(llvm::ArrayRef<ParsedUnit *> Batch, Function Work) {
    for (ParsedUnit *U : Batch)
      if (R.Jobs > 1 && Batch.size() > 1)
        Pool.async([U, &Work] { Work(*U); });
      else
        Work(*U);
    Pool.wait();
  }

  /// The units that only include LEO. In a large project most do, through one
  /// header with an attribute macro, and a parse of them would change nothing.
  std::set<const ParsedUnit *> findBystanders() {
    if (!R.Opts.WholeProject || R.Opts.ForBuild)
      return {};
    std::vector<ParsedUnit *> All;
    for (ParsedUnit &U : Units)
      All.push_back(&U);
    inParallel(All, [&](ParsedUnit &U) {
      U.Main = Files.load(U.Source->File, U.Source->Icc);
    });
    const std::vector<SourceFile *> Loaded = Files.all();
    const std::vector<const SourceFile *> Known(Loaded.begin(), Loaded.end());
    std::set<llvm::StringRef> Carriers =
        carrierMacros(Known, /*Operators=*/false);
    Carriers.merge(carrierMacros(Known, /*Operators=*/true));
    Carriers.insert("TARGET_ATTRIBUTE");
    std::set<const ParsedUnit *> Found;
    for (const ParsedUnit &U : Units) {
      if (!U.Main)
        continue;
      const Outline &Own = U.Main->outline();
      // A header's directive or range may mean something else in each includer.
      if (U.Source->IsHeader && (!Own.Operators.empty() ||
                                 llvm::any_of(Own.Pragmas,
                                              [](const Outline::Pragma &P) {
                                                return !P.isAttribute();
                                              }) ||
                                 Own.Pragmas.size() % 2))
        return {};
      const IccMeaning &Icc = U.Source->Icc;
      if (!Own.holdsLeo() && !U.isStripped(R.Opts) && !Icc.MarkEverything &&
          Icc.DeviceFlags.empty() &&
          constructOffsets(*U.Main, Carriers).empty())
        Found.insert(&U);
    }
    return Found;
  }

  bool movesFunctionPointers() const {
    auto IsOne = [](const Object &O) {
      return O.Type.What == Shape::FunctionPointer;
    };
    for (const ParsedUnit &U : Units)
      for (const Build &B : U.Builds)
        for (const Sighting &S : B.Host.Sightings)
          if (llvm::any_of(llvm::make_first_range(S.Objects), IsOne) ||
              (S.Body && llvm::any_of(S.Body->Uses, [&](const Use &Each) {
                 return IsOne(Each.What);
               })))
            return true;
    return false;
  }

  std::optional<Build> parse(const ParsedUnit &U, const Configuration &Config) {
    const IccMeaning &Icc = U.Source->Icc;
    ParseRequest Pass{U.Main,         U.Source->File,  U.Source->Directory,
                      U.Source->Lang, U.Source->Flags, Config};
    Pass.MarkEverything =
        Icc.MarkEverything && !U.Source->IsHeader &&
        !llvm::StringRef(U.Main->text()).contains("begin declare target");
    Pass.Instantiates = !R.Opts.OffloadArch.empty();
    Pass.MacrosAreFixed = R.Opts.ForBuild;
    Pass.Load = [&](llvm::StringRef Path) {
      SourceFile *File = Files.load(Path, Icc);
      return nestsTooDeep(File) ? nullptr : File;
    };
    std::optional<Facts> Host = record(Pass);
    if (!Host)
      return std::nullopt;
    Build B{std::move(*Host)};
    if (!U.isStripped(R.Opts) && passesMayDiffer(B.Host, Icc)) {
      Pass.ForDevice = true;
      llvm::append_range(Pass.Flags, Icc.DeviceFlags);
      if (!(B.Device = record(Pass)))
        return std::nullopt;
    }
    for (Facts *F : {&B.Host, B.Device ? &*B.Device : nullptr})
      if (F && Icc.OptionalByDefault)
        for (Sighting &S : F->Sightings)
          if (S.D.Mode == Directive::Default)
            S.D.Mode = Directive::Optional;
    return B;
  }

  void parseAsGiven(ParsedUnit &U) {
    U.Main = Files.load(U.Source->File, U.Source->Icc);
    if (U.Main && (U.Source->IsDialectOnly || nestsTooDeep(U.Main) ||
                   (U.Source->IsHeader && Owners.contains(U.Main))))
      return;
    std::optional<Build> B = U.Main ? parse(U, {}) : std::nullopt;
    U.Failed = !B;
    if (B)
      U.Builds.push_back(std::move(*B));
    report();
  }

  /// The first unit to include a header searches its arms.
  void claimFiles(llvm::ArrayRef<ParsedUnit *> Batch) {
    for (const ParsedUnit *U : Batch)
      for (const Build &B : U->Builds)
        for (const Facts *F : {&B.Host, B.Device ? &*B.Device : &B.Host})
          for (const auto &[File, Includer] : F->Files)
            Owners.try_emplace(File, U);
    UnseenHeaders.clear();
    for (const Unit &U : R.Units)
      if (const SourceFile *File =
              U.IsHeader ? Files.load(U.File, U.Icc) : nullptr;
          File && File->outline().holdsLeo() && !Owners.contains(File))
        UnseenHeaders.insert(llvm::sys::path::filename(U.File));
  }

  void explore(ParsedUnit &U) {
    if (!U.Builds.empty() && !R.Opts.ForBuild && !U.isStripped(R.Opts))
      exploreConfigurations(
          U.Builds, {[&](const Configuration &C) { return parse(U, C); },
                     [&](const SourceFile *File) {
                       const auto Owner = Owners.find(File);
                       return File->Owned &&
                              (File == U.Main || Owner == Owners.end() ||
                               Owner->second == &U);
                     },
                     &UnseenHeaders});
    if (U.Builds.empty() && !U.Failed)
      report();
    report();
  }

  /// Each unit takes two steps.
  void report() {
    const std::lock_guard Guard(Lock);
    if (R.Progress)
      R.Progress(++Steps / 2, Units.size());
  }

  const Request &R;
  Sources &Files;
  llvm::DefaultThreadPool Pool;
  std::vector<ParsedUnit> Units;
  std::map<const SourceFile *, const ParsedUnit *> Owners;
  llvm::StringSet<> UnseenHeaders;
  std::mutex Lock;
  size_t Steps = 0;
};

} // namespace

std::vector<ParsedUnit> survey(const Request &R, Sources &Files) {
  return Surveyor(R, Files).run();
}

} // namespace leo
