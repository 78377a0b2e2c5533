#include "Driver/SourceScanner.h"
#include "Dialect/Dialect.h"
#include "Driver/Files.h"
#include "Gemm/Dispatch.h"
#include "Source/Outline.h"
#include "Source/Search.h"
#include "Translate/Translate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace leo {
namespace {

/// Drops the blanks, comments and spliced line breaks at the front of Text.
StringRef skipSpace(StringRef Text) {
  for (;;) {
    Text = Text.ltrim(" \t\f");
    if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else if (Text.consume_front("\\"))
      Text = Text.split('\n').second;
    else
      return Text;
  }
}

/// Calls Visit with the text after each occurrence of Word.
void afterEach(StringRef Text, StringRef Word,
               function_ref<void(StringRef Before, StringRef After)> Visit) {
  for (size_t At = findWord(Text, Word); At != StringRef::npos;
       At = findWord(Text, Word, At + Word.size()))
    Visit(Text.take_front(At), Text.drop_front(At + Word.size()));
}

/// Calls Visit with the text from the name of each directive onwards.
void forEachDirective(StringRef Text, function_ref<void(StringRef)> Visit) {
  afterEach(Text, "#", [&](StringRef Before, StringRef After) {
    // A line break, the end of a comment or a byte-order mark comes before it.
    Before = Before.rtrim(" \t\f");
    if (Before.empty() || StringRef("\r\n/\xBF").contains(Before.back()))
      Visit(skipSpace(After));
  });
}

StringRef takeName(StringRef &Text) {
  StringRef Name =
      Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
  Text = skipSpace(Text.drop_front(Name.size()));
  return Name;
}

std::optional<IncludeLine> readHeaderName(StringRef Text) {
  bool Quoted = Text.consume_front("\"");
  if (!Quoted && !Text.consume_front("<"))
    return std::nullopt;
  return IncludeLine{Text.take_front(Text.find_first_of("\">\r\n")).str(),
                     Quoted};
}

Words definitionsIn(StringRef Text, StringRef Macro) {
  Words Found;
  forEachDirective(Text, [&](StringRef Rest) {
    if (takeName(Rest) == "define" && takeName(Rest) == Macro)
      Found.push_back(Rest.split('\n').first.str());
  });
  return Found;
}

/// The -D flags as #define lines.
std::string macrosOf(const CommandLine &Flags) {
  std::string Text;
  auto Define = [&](StringRef Macro) {
    auto [Name, Value] = Macro.split('=');
    if (!Value.empty())
      Text += ("#define " + Name + " " + Value + "\n").str();
  };
  for (const CommandLine::Argument &A : Flags.Arguments)
    if (StringRef Flag = A.Spelling[0]; Flag.consume_front("-D"))
      Define(Flag.empty() ? StringRef(A.Spelling.back()) : Flag);
  for (StringRef Flag : Flags.Icc.Meaning.DeviceFlags)
    if (Flag.consume_front("-D"))
      Define(Flag);
  return Text;
}

/// Whether the dialect for the host is all that could need translating.
bool mayBeOnlyDialect(StringRef Text, const IccMeaning &Icc) {
  return !mayHoldLeo(Text) && mayHoldDialect(Text, Icc) &&
         !mayHoldDispatch(Text, Icc) && !mayNeedTranslation("", Icc) &&
         !mentionsAny(Text, {"_Cilk_shared", "_Cilk_offload"}) &&
         !(Icc.NoOffload && mentions(Text, "__INTEL_OFFLOAD"));
}

/// The quick test takes any std::vector for the dialect; this one is exact.
bool holdsDialect(StringRef Text, const IccMeaning &Icc) {
  DialectRewrite Result = rewriteDialect(Text, lexRaw(Text), Icc, Options());
  return !Result.Edits.empty() || !Result.Findings.empty();
}

Traits traitsOfText(const std::string &Contents, const IccMeaning &Icc) {
  StringRef Text = Contents;
  Traits T;
  if (isWideText(Text)) {
    std::string Narrow = Contents;
    llvm::erase(Narrow, '\0');
    T.Legacy = T.Offloads = mayNeedTranslation(Narrow, Icc);
    return T;
  }
  if (mayNeedTranslation(Text, Icc)) {
    T.Offloads = !mayBeOnlyDialect(Text, Icc);
    T.Legacy = T.Offloads || holdsDialect(Text, Icc);
  }
  T.TestsCard = mentionsAny(Text, {"__MIC", "__KNC__", "__TARGET_ARCH_MIC"});
  T.Intrinsics = mentionsAny(Text, {"__m128", "__m256", "__m512", "_mm256_",
                                    "_mm512_", "_mm_popcnt", "_mm_crc32"});
  T.Cxx = mentionsAny(Text, {"\nusing namespace ", "\ntemplate <",
                             "\ntemplate<", "\nnamespace ", "\nclass "}) &&
          !mentions(Text, "__cplusplus");
  T.DeviceCode = mentions(Text, "leo.h");
  afterEach(Text, "omp", [&](StringRef, StringRef After) {
    StringRef Next = skipSpace(After);
    if (Next.size() != After.size())
      for (StringRef Word : {"target", "declare", "begin", "requires"})
        T.DeviceCode |= Next.starts_with(Word);
  });
  return T;
}

} // namespace

Traits &Traits::operator|=(const Traits &Other) {
  Legacy |= Other.Legacy;
  Offloads |= Other.Offloads;
  HiddenInclude |= Other.HiddenInclude;
  DeviceCode |= Other.DeviceCode;
  TestsCard |= Other.TestsCard;
  Intrinsics |= Other.Intrinsics;
  Cxx |= Other.Cxx;
  return *this;
}

bool isWideText(StringRef Text) {
  StringRef Start = Text.take_front(256);
  return Start.starts_with("\xFF\xFE") || Start.starts_with("\xFE\xFF") ||
         Start.count('\0') * 3 > Start.size();
}

const SourceScanner::Scanned &SourceScanner::scan(StringRef Path,
                                                  const IccMeaning &Icc) {
  std::string Key = Path.str();
  for (bool Flag :
       {Icc.NoOffload, Icc.OptionalByDefault, Icc.MarkEverything, Icc.Restrict})
    Key += Flag ? '1' : '0';
  auto [Entry, IsNew] = Files.try_emplace(Key + join(Icc.DeviceFlags, " "));
  Scanned &File = Entry->second;
  if (!IsNew)
    return File;

  std::string Text = expectedToOptional(readFile(Path)).value_or("");
  File.Holds = traitsOfText(Text, Icc);
  forEachDirective(Text, [&](StringRef Rest) {
    if (!Rest.consume_front("include_next") && !Rest.consume_front("include") &&
        !Rest.consume_front("import"))
      return;
    Rest = skipSpace(Rest);
    if (std::optional<IncludeLine> Line = readHeaderName(Rest)) {
      File.Holds.Cxx |= !Line->Quoted && !StringRef(Line->Name).contains('.') &&
                        !mentions(Text, "__cplusplus");
      File.Includes.push_back(std::move(*Line));
    } else if (StringRef Macro = takeName(Rest); Rest.starts_with("(")) {
      File.Holds.HiddenInclude = true;
    } else {
      File.IncludedMacros.push_back(Macro.str());
    }
  });
  return File;
}

Traits SourceScanner::traitsOf(StringRef Path, const IccMeaning &Icc) {
  return scan(Path, Icc).Holds;
}

/// Returns every match and not the first alone, for #include_next.
Words SourceScanner::resolve(const IncludeLine &Line, StringRef Folder,
                             const SearchPath &Path) {
  Words Found;
  auto Try = [&](StringRef In) {
    SmallString<256> Joined(Line.Name);
    if (!Joined.starts_with("/"))
      Joined.assign({In, "/", Line.Name});
    auto [Entry, IsNew] = Candidates.try_emplace(Joined);
    StringRef Tried = Entry->first();
    if (IsNew && sys::fs::is_regular_file(Tried))
      Entry->second = absolutePath(sys::path::filename(Tried),
                                   realPath(sys::path::parent_path(Tried)));
    if (!Entry->second.empty())
      Found.push_back(Entry->second);
  };
  if (Line.Quoted) {
    Try(Folder);
    for_each(Path.Quoted, Try);
  }
  for_each(Path.Angled, Try);
  return Found;
}

bool SourceScanner::expand(StringRef Macro, ArrayRef<std::string> Definers,
                           StringRef FlagText, std::vector<IncludeLine> &To) {
  Words Values = definitionsIn(FlagText, Macro);
  for (const std::string &File : Definers) {
    auto [Entry, IsNew] = Definitions.try_emplace((Macro + File).str());
    if (IsNew)
      Entry->second =
          definitionsIn(expectedToOptional(readFile(File)).value_or(""), Macro);
    append(Values, Entry->second);
  }
  // A macro that only the system defines names one of the system's headers.
  return all_of(Values, [&](StringRef Value) {
    std::optional<IncludeLine> Line = readHeaderName(Value);
    if (Line)
      To.push_back(std::move(*Line));
    return Line.has_value();
  });
}

Reach SourceScanner::reach(StringRef Source, const CommandLine &Flags,
                           Finder Find) {
  const IccMeaning &Icc = Flags.Icc.Meaning;
  SearchPath Path = Flags.Includes;
  Reach Result{{Source.str()}, {}};
  std::string FlagText = macrosOf(Flags);
  Result.Holds = traitsOfText(FlagText, Icc);

  StringSet<> Seen{Source};
  auto Follow = [&](const IncludeLine &Line, StringRef Folder) {
    Words Found = resolve(Line, Folder, Path);
    if (Found.empty() && Find && Find(Line, Folder, Path))
      Found = resolve(Line, Folder, Path);
    for (std::string &File : Found)
      if (Seen.insert(File).second)
        Result.Files.push_back(std::move(File));
  };
  for (const std::string &Name : Flags.Includes.Forced)
    Follow({Name, /*Quoted=*/true}, Flags.Directory);
  std::vector<std::pair<std::string, std::string>> MacroUses;
  for (size_t I = 0; I < Result.Files.size(); ++I) {
    std::string Folder = sys::path::parent_path(Result.Files[I]).str();
    const Scanned &Contents = scan(Result.Files[I], Icc);
    Result.Holds |= Contents.Holds;
    for (const IncludeLine &Line : Contents.Includes)
      Follow(Line, Folder);
    for (const std::string &Macro : Contents.IncludedMacros)
      MacroUses.emplace_back(Macro, Folder);
    if (I + 1 < Result.Files.size())
      continue;
    // Any of the files so far may define a macro that another includes.
    for (const auto &[Macro, Home] : MacroUses) {
      std::vector<IncludeLine> Lines;
      Result.Holds.HiddenInclude |=
          !expand(Macro, Result.Files, FlagText, Lines);
      for (const IncludeLine &Line : Lines)
        Follow(Line, Home);
    }
  }
  return Result;
}

} // namespace leo
