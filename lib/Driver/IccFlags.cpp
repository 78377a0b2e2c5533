#include "Driver/IccFlags.h"
#include "Driver/Config.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace leo {
namespace {

enum class Form { Exact, AnyCase, Joined, Level, Suffixed, Valued, Optional };

enum class Effect {
  None,
  NoOffload,
  OptionalOffload,
  MandatoryOffload,
  MarkEverything,
  DeviceOption,
  DeviceFlags,
  NativeCard,
  Restrict,
  NoRestrict,
  FloatModel,
  Debug,
};

struct Row {
  StringRef Spelling;
  Form Shape;
  Effect Does;
  StringRef Replacement;
};

constexpr Row Table[] = {
#define ICC_FLAG(Spelling, Shape, Does, Replacement)                           \
  {Spelling, Form::Shape, Effect::Does, Replacement},
#include "Driver/IccFlags.def"
};

struct Match {
  unsigned Length;
  StringRef Value;
};

bool isOptionalValue(StringRef Word) {
  constexpr StringRef Keywords[] = {"none",
                                    "full",
                                    "all",
                                    "minimal",
                                    "extended",
                                    "parallel",
                                    "emit_column",
                                    "expr-source-pos",
                                    "macros",
                                    "inline-debug-info",
                                    "semantic-stepping",
                                    "variable-locations"};
  return (Word.size() == 1 && isDigit(Word[0])) || is_contained(Keywords, Word);
}

std::optional<Match> match(const Row &R, ArrayRef<const char *> Rest) {
  StringRef Spelling = R.Spelling, Tail = Rest[0];
  if (R.Shape == Form::AnyCase)
    return Tail.equals_insensitive(Spelling) ? std::optional(Match{1, ""})
                                             : std::nullopt;
  if (Spelling.consume_front("-(q)") && !Tail.consume_front("-q") &&
      !Tail.consume_front("-"))
    return std::nullopt;
  if (!Tail.consume_front(Spelling))
    return std::nullopt;

  bool Digit = !Tail.empty() && isDigit(Tail[0]);
  bool Assigned = Tail.starts_with("=") || Tail.starts_with(":");
  bool Matches = Tail.empty();
  switch (R.Shape) {
  case Form::Exact:
  case Form::AnyCase:
    break;
  case Form::Joined:
    Matches = true;
    break;
  case Form::Level:
    Matches = Digit;
    break;
  case Form::Suffixed:
    Matches |= Digit || Assigned || Tail.starts_with("-");
    break;
  case Form::Valued:
  case Form::Optional:
    if (Assigned)
      return Match{1, Tail.drop_front()};
    if (Tail.empty() && Rest.size() > 1 &&
        (R.Shape == Form::Valued || isOptionalValue(Rest[1])))
      return Match{2, Rest[1]};
  }
  return Matches ? std::optional(Match{1, Tail}) : std::nullopt;
}

/// Of the flags for the card's tools, only macros, include folders and
/// libraries bear on what a program does.
void readDeviceFlags(StringRef Text, IccRequests &Requests) {
  // A makefile may escape the quotes round the list, so that they arrive here.
  if (Text.size() > 1 && Text.starts_with("\"") && Text.ends_with("\""))
    Text = Text.drop_front().drop_back();
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Flags;
  cl::TokenizeGNUCommandLine(Text, Saver, Flags);
  for (size_t I = 0; I < Flags.size(); ++I) {
    std::string Flag = Flags[I];
    if (is_contained({"-D", "-U", "-I", "-L", "-l"}, Flag) &&
        I + 1 < Flags.size())
      Flag += Flags[++I];
    StringRef Start = StringRef(Flag).take_front(2);
    if (is_contained({"-D", "-U", "-I"}, Start))
      Requests.Meaning.DeviceFlags.push_back(Flag);
    else if (Start == "-L" || Start == "-l" ||
             (!Start.starts_with("-") &&
              is_contained({".a", ".so", ".o"}, sys::path::extension(Flag))))
      if (!isIntelLibrary(Flag))
        Requests.DeviceLibraries.push_back(Flag);
  }
}

/// Returns the Clang flags that the effect calls for.
StringRef apply(Effect Does, StringRef Value, IccRequests &Requests) {
  IccMeaning &Meaning = Requests.Meaning;
  switch (Does) {
  case Effect::None:
    break;
  case Effect::NoOffload:
  case Effect::OptionalOffload:
  case Effect::MandatoryOffload:
    Meaning.NoOffload = Does == Effect::NoOffload || Requests.NativeCard;
    Meaning.OptionalByDefault = Does == Effect::OptionalOffload;
    break;
  case Effect::MarkEverything:
    Meaning.MarkEverything = true;
    break;
  case Effect::DeviceOption: // mic,TOOL,FLAGS
    readDeviceFlags(Value.split(',').second.split(',').second, Requests);
    break;
  case Effect::DeviceFlags:
    readDeviceFlags(Value, Requests);
    break;
  case Effect::NativeCard:
    Meaning.NoOffload = Requests.NativeCard = true;
    break;
  case Effect::Restrict:
  case Effect::NoRestrict:
    Meaning.Restrict = Does == Effect::Restrict;
    break;
  case Effect::FloatModel:
    if (Value.starts_with("fast"))
      return "-fassociative-math -fno-signed-zeros -fno-trapping-math";
    return Value == "strict" || Value == "consistent" ? "-ffp-contract=off"
                                                      : "";
  case Effect::Debug:
    return Value == "none" ? "-g0" : "-g";
  }
  return "";
}

} // namespace

std::optional<IccFlag> readIccFlag(ArrayRef<const char *> Rest,
                                   IccRequests &Requests) {
  for (const Row &R : Table) {
    std::optional<Match> Found = match(R, Rest);
    if (!Found)
      continue;
    IccFlag Flag{Found->Length, {}};
    for (StringRef List :
         {R.Replacement, apply(R.Does, Found->Value, Requests)})
      for (StringRef Word : split(List, ' ')) {
        if (Word.consume_back("%"))
          Flag.Replacement.push_back((Word + Found->Value).str());
        else if (!Word.empty())
          Flag.Replacement.push_back(Word.str());
      }
    return Flag;
  }
  return std::nullopt;
}

bool isIntelLibrary(StringRef Input) {
  constexpr StringRef Names[] = {
      "cilkrts", "coi_host", "decimal",  "gomp",      "ifcore",
      "ifport",  "imf",      "intlc",    "iomp5",     "iompstubs5",
      "ipgo",    "irc",      "irc_s",    "irng",      "ioffload_host",
      "offload", "svml",     "ifcoremt", "myo-client"};
  if (!Input.consume_front("-l")) {
    Input = sys::path::filename(Input);
    if (!Input.consume_front("lib") ||
        !(Input.consume_back(".a") || Input.consume_back(".so")))
      return false;
  }
  // MKL's own names, which a project's libmkl_helpers.a does not start with.
  constexpr StringRef Layers[] = {"core",   "intel", "sequential", "gnu",
                                  "gf",     "rt",    "tbb",        "lapack",
                                  "blas95", "def",   "solver",     "avx"};
  if (Input.consume_front("mkl_"))
    return any_of(Layers, [&](StringRef L) { return Input.starts_with(L); });
  return is_contained(Names, Input);
}

} // namespace leo
