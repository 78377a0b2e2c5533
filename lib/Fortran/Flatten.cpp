#include "Fortran/Flatten.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace leo::fortran {

Library::Library(const Job &J) : SystemFolder(J.SystemFolder) {
  for (const std::string &Path : J.Files)
    ByName.emplace(sys::path::filename(Path), Path);
}

const File *Library::open(StringRef Path, Form Style) {
  SmallString<256> Real;
  if (sys::fs::real_path(Path, Real) || !sys::fs::is_regular_file(Real))
    return nullptr;
  std::unique_ptr<File> &Known = Files[std::string(Real)];
  if (!Known)
    if (const auto Text = MemoryBuffer::getFile(Real))
      Known = std::make_unique<File>(std::string(Real),
                                     (*Text)->getBuffer().str(), Style);
  // omp_lib.h has attributes for Intel's compiler.
  if (Known && Real.starts_with(SystemFolder)) {
    Known->Directives.clear();
    Known->Owned = false;
  }
  return Known.get();
}

const File *Library::include(const std::string &Name, const File &From,
                             const Unit &U) {
  const auto [Known, IsNew] =
      Resolved.try_emplace({Name, sys::path::parent_path(From.Path),
                            sys::path::parent_path(U.File)});
  if (IsNew)
    Known->second = search(Name, From, U);
  return Known->second;
}

const File *Library::search(const std::string &Name, const File &From,
                            const Unit &U) {
  if (sys::path::is_absolute(Name))
    return open(Name, From.Style);
  std::vector<std::string> Folders = {sys::path::parent_path(From.Path).str(),
                                      sys::path::parent_path(U.File).str()};
  append_range(Folders, U.Folders);
  for (const std::string &Folder : Folders)
    if (const File *Found = open(Folder + "/" + Name, From.Style))
      return Found;
  // With no flag to go by, the nearest file of that name is the likeliest.
  StringRef Best;
  auto Nearness = [&](StringRef Path) {
    return std::ranges::mismatch(Path, From.Path).in1 - Path.begin();
  };
  for (const auto &[Key, Path] :
       make_range(ByName.equal_range(sys::path::filename(Name).str())))
    if (StringRef(Path).ends_with("/" + Name) &&
        Nearness(Path) > Nearness(Best))
      Best = Path;
  return Best.empty() ? nullptr : open(Best, From.Style);
}

std::vector<const File *> Library::all() const {
  std::vector<const File *> All;
  for (const auto &Entry : Files)
    if (Entry.second)
      All.push_back(Entry.second.get());
  return All;
}

unsigned Flat::nextCode(unsigned Line) const {
  while (++Line < Lines.size())
    if (Lines[Line].IsCode)
      return Line;
  return 0;
}

namespace {

constexpr size_t MaxLines = 4'000'000;

bool namesDevice(const Arm &A) {
  return any_of(A.condition(), [](const RawToken &T) {
    return is_contained(DeviceMacros, T.Text);
  });
}

/// Whether the first arm is the device's, if that is all that the group asks.
std::optional<bool> deviceTestOf(const ArmGroup &G) {
  auto Test = [&](bool OnDevice, bool Others) {
    return G.Arms[0]->evaluate([&](StringRef Name) {
      const bool Defined = is_contained(DeviceMacros, Name)
                               ? OnDevice
                               : Others || Name == "__INTEL_OFFLOAD";
      return Defined ? std::optional(1L) : std::nullopt;
    });
  };
  const std::optional<bool> Device = Test(true, false);
  if (G.Arms.size() != 2 || G.Close.empty() || !Device ||
      Test(true, true) != Device || Test(false, false) != !*Device ||
      Test(false, true) != !*Device)
    return std::nullopt;
  return Device;
}

class Flattener {
public:
  Flattener(const Unit &U, const Configuration &Chosen, Library &Sources,
            const Options &Opts)
      : U(U), Chosen(Chosen), Sources(Sources), Opts(Opts) {}

  Flat run(const File &Main) {
    std::map<std::string, std::string> Given = U.Macros;
    for (const auto &[Name, Value] : Chosen.Pins)
      if (Value)
        Given[Name] = std::to_string(*Value);
      else
        Given.erase(Name);
    for (const auto &[Name, Body] : Given) {
      Macros[Name].Body = lexTokens(Body);
      add({&Main}, "#define " + Name + " " + Body);
    }
    walk(Main, 0);
    for (const auto &Entry : Macros)
      Out.Values[Entry.first()] = valueOf(Entry.first()).value_or(0);
    return std::move(Out);
  }

private:
  unsigned add(Flat::Line From, const Twine &Text, bool IsCode = false) {
    From.IsCode = IsCode;
    Out.Lines.push_back(From);
    Out.Text += Text.str() + "\n";
    return Out.Lines.size() - 1;
  }

  MacroExpander expander() {
    return MacroExpander([this](StringRef Name) -> const Macro * {
      const auto Found = Macros.find(Name);
      return Found == Macros.end() ? nullptr : &Found->second;
    });
  }

  std::optional<long> valueOf(StringRef Name) {
    if (!Macros.contains(Name))
      return std::nullopt;
    const std::string Text = spell(expander().expandAll(lexTokens(Name.str())));
    long Value = 0;
    return StringRef(Text).trim("() ").getAsInteger(0, Value) ? 0 : Value;
  }

  bool holds(const Arm &A) {
    const auto Forced = Chosen.Forced.find(A.conditionText());
    if (Forced != Chosen.Forced.end())
      return Forced->second;
    return A.evaluate([&](StringRef Name) { return valueOf(Name); })
        .value_or(false);
  }

  static bool holdsCode(const File &F, const ArmGroup &G) {
    for (const auto &A : G.Arms)
      for (unsigned At = F.lineEnd(A->Begin);
           At < std::min<size_t>(A->End, F.Original.size()) &&
           F.lineEnd(At) <= A->End;
           At = F.lineEnd(At))
        if (!F.Style.isComment(F.lineAt(At)) || F.Directives.contains(At) ||
            F.lineAt(At).contains_insensitive("$omp"))
          return true;
    return false;
  }

  /// Handles the line that opens an arm, or the #endif.
  void enter(const Arm &A, Flat::Line Here, bool Closes) {
    const ArmGroup &G = *A.Group;
    if (!isActive(A.Parent))
      return;
    if (&A == G.Arms.front().get()) {
      for (const auto &Each : G.Arms)
        Active.erase(Each.get());
      if (!Opts.Strip && !U.Icc.NoOffload &&
          any_of(G.Arms, [](const auto &Each) { return namesDevice(*Each); }) &&
          holdsCode(*Here.In, G)) {
        const std::optional<bool> Test = deviceTestOf(G);
        Out.DeviceTests.push_back(
            {Here.In, &G,
             add(Here, Test ? "      if (.true.) then" : "", bool(Test)),
             Test});
        if (Test)
          Converted.insert(&G);
      }
    } else if (Converted.contains(&G)) {
      add(Here, Closes ? "      end if" : "      else", true);
    }
    if (Converted.contains(&G) || (none_of(G.Arms,
                                           [&](const auto &Each) {
                                             return Active.contains(Each.get());
                                           }) &&
                                   holds(A))) {
      Active.insert(&A);
      Out.Taken.insert(&A);
    }
  }

  /// Returns whether Flang is to see the line.
  bool define(const File &F, ArrayRef<RawToken> Line) {
    if (Line.size() < 4 || (!Line[1].is("define") && !Line[1].is("undef")) ||
        Chosen.Pins.contains(Line[2].Text.str()))
      return false;
    Macros.erase(Line[2].Text);
    if (Line[1].is("undef"))
      return true;
    Macro &M = Macros[Line[2].Text];
    ArrayRef<RawToken> Body = Line.drop_front(3).drop_back();
    if (!Body.empty() && Body[0].is("(") && Body[0].Offset == Line[2].end()) {
      M.Parameters.emplace();
      for (; !Body.empty() && !Body[0].is(")"); Body = Body.drop_front())
        if (Body[0].isWord())
          M.Parameters->push_back(Body[0].Text.str());
      Body = Body.drop_front(!Body.empty());
    }
    M.Body = toTokens(Body);
    M.IsFixed = Opts.ForBuild || !F.conditionals().armAt(Line[0].Offset);
    return true;
  }

  void meet(const DirectiveLines &D, Flat::Line Here) {
    Flat::Met M{Here.In, &D, unsigned(Out.Lines.size())};
    if (!D.isPlainOpenMP())
      add(Here, D.isSite() ? "      continue" : "", D.isSite());
    if (D.isExecutable() && D.What != DirectiveLines::OffloadEnd) {
      MacroExpander Expander = expander();
      M.Parsed = parseDirective(D.Tokens, Expander, Spelling::Fortran);
    }
    if (D.isSite())
      for (const Token &T : expander().expandAll(D.Tokens))
        if (T.isWord())
          Out.Words.insert(StringRef(T.Text).lower());
    Out.Directives.push_back(std::move(M));
  }

  void walk(const File &F, unsigned Includer) {
    if (!is_contained(Out.Files, &F))
      Out.Files.push_back(&F);
    Open.push_back(&F);
    const auto HashLines = directiveLines(F.tokens());
    auto Hash = HashLines.begin();
    for (unsigned At = F.lineStart(0), Next = 0;
         At < F.Original.size() && Out.Lines.size() < MaxLines; At = Next) {
      const Flat::Line Here{&F, At, Includer};
      Next = F.lineEnd(At);
      while (Hash != HashLines.end() && Hash->front().Offset < At)
        ++Hash;
      const bool IsHash =
          Hash != HashLines.end() && Hash->front().Offset < Next;
      if (IsHash) {
        Next = F.lineEnd(Hash->back().Offset);
        const Arm *Headed = F.conditionals().armHeadedAt((*Hash)[1].Offset);
        const bool Closes =
            Headed && Headed->Group->Close.data() == Hash->data();
        if (Closes || (Headed && Headed->Head.data() == Hash->data())) {
          enter(*Headed, Here, Closes);
          continue;
        }
      }
      if (const Arm *A = F.conditionals().armAt(At); A && !isActive(A))
        continue;

      const auto Directive = F.Directives.find(At);
      if (Directive != F.Directives.end())
        meet(Directive->second, Here);
      if (const auto Name = F.Includes.find(At); Name != F.Includes.end()) {
        include(Name->second, Here);
      } else if (IsHash) {
        if (define(F, *Hash))
          add(Here, spell(Hash->drop_back()));
      } else if (Directive != F.Directives.end() &&
                 !Directive->second.isPlainOpenMP()) {
        Next = Directive->second.End;
      } else {
        const StringRef Line = F.lineAt(At).rtrim("\r\n");
        add(Here, Line, !F.Style.isComment(Line));
      }
    }
    Open.pop_back();
  }

  bool isActive(const Arm *A) const {
    return !A || (Active.contains(A) && isActive(A->Parent));
  }

  void include(const std::string &Name, Flat::Line Here) {
    const unsigned Line = add(Here, "");
    const File *Found = Sources.include(Name, *Here.In, U);
    if (!Found)
      Out.Missing.push_back(Name);
    else if (!is_contained(Open, Found))
      walk(*Found, Line);
  }

  const Unit &U;
  const Configuration &Chosen;
  Library &Sources;
  const Options &Opts;
  StringMap<Macro> Macros;
  std::set<const Arm *> Active;
  std::set<const ArmGroup *> Converted;
  std::vector<const File *> Open;
  Flat Out;
};

} // namespace

Flat flatten(const File &Main, const Unit &U, const Configuration &Chosen,
             Library &Sources, const Options &Opts) {
  return Flattener(U, Chosen, Sources, Opts).run(Main);
}

} // namespace leo::fortran
