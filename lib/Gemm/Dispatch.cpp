#include "Gemm/Dispatch.h"
#include "Gemm/Routines.h"
#include "Source/Search.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace leo {
namespace {

/// What the clauses of a construct come to.
struct Clauses {
  std::string Device = "leo_default_device()";
  std::string Dependences;
  std::vector<StringRef> Translated; ///< By use_device_ptr.
};

/// The gemm calls that a construct applies to.
struct Calls {
  std::vector<size_t> Names;
  /// A macro or an #if stands between the construct and a call, so the call
  /// cannot be renamed for it.
  bool AreIndirect = false;
};

class Rewriter {
public:
  Rewriter(StringRef Text, ArrayRef<RawToken> Tokens, bool Strips,
           const Options &Opts)
      : Text(Text), Tokens(Tokens), Strips(Strips), Opts(Opts) {}

  DialectRewrite run() {
    unsigned Depth = 0;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (matches(I, {"_Pragma", "("}) && I + 2 < Tokens.size() &&
          llvm::Regex("^\" *omp +(target +variant +)?dispatch")
              .match(Tokens[I + 2].Text))
        fail(I, "it is written with _Pragma");
      if (!Tokens[I].StartsDirective)
        continue;
      Depth += opensConditional(I) - (Depth && isDirective(I, "endif"));
      if (matches(I, {"#", "if", "0", ""}))
        I = endOfArm(I) - 1;
      else if (isDirective(I, "define"))
        noteMacro(I);
      else if (isDirective(I, "include") && !Depth && !NeedsHeader &&
               spelling(I, endOfDirective(I)).contains("mkl"))
        MklInclude = endOfDirective(I);
      else if (matches(I, {"#", "pragma", "omp", "dispatch"}))
        rewrite(I, I + 4);
      else if (matches(I,
                       {"#", "pragma", "omp", "target", "variant", "dispatch"}))
        rewrite(I, I + 6);
    }
    if (NeedsHeader)
      includeHeader();
    return std::move(Result);
  }

private:
  bool matches(size_t I, std::initializer_list<StringRef> Words) const {
    return llvm::all_of(Words, [&](StringRef Word) {
      return I < Tokens.size() && Tokens[I++].is(Word);
    });
  }
  bool isDirective(size_t I, StringRef Name) const {
    return matches(I, {"#", Name}) && Tokens[I].StartsDirective;
  }
  bool opensConditional(size_t I) const {
    return isDirective(I, "if") || isDirective(I, "ifdef") ||
           isDirective(I, "ifndef");
  }
  bool opensLaterArm(size_t I) const {
    return isDirective(I, "else") || isDirective(I, "elif");
  }

  size_t endOfDirective(size_t I) const {
    while (I + 1 < Tokens.size() && Tokens[I].Kind != clang::tok::eod)
      ++I;
    return I;
  }

  /// The directive that ends the arm which the one at I opens.
  size_t endOfArm(size_t I) const {
    for (unsigned Depth = 0; ++I < Tokens.size();) {
      if (!Depth && (opensLaterArm(I) || isDirective(I, "endif")))
        break;
      Depth += opensConditional(I) - isDirective(I, "endif");
    }
    return I;
  }

  /// The bracket that closes the one at Open, or the end of the tokens.
  size_t closing(size_t Open, StringRef Close) const {
    size_t I = Open;
    for (int Depth = 0; I < Tokens.size(); ++I)
      if (!(Depth += Tokens[I].is(Tokens[Open].Text) - Tokens[I].is(Close)))
        break;
    return I;
  }

  StringRef spelling(size_t First, size_t Last) const {
    return Text.slice(Tokens[First].Offset, Tokens[Last].end());
  }

  /// The tokens on one line, without comments or continuations.
  std::string joined(size_t First, size_t End) const {
    std::string Out;
    for (size_t I = First; I < End; ++I) {
      if (I > First && Tokens[I].Offset > Tokens[I - 1].end())
        Out += ' ';
      Out += Tokens[I].Text;
    }
    return Out;
  }

  std::nullopt_t fail(size_t At, std::string Why) {
    Result.Findings.push_back(
        {Diag::UnsupportedDispatch, Tokens[At].Offset, {std::move(Why)}});
    return std::nullopt;
  }

  void noteMacro(size_t I) {
    size_t End = endOfDirective(I);
    if (I + 2 < End && spelling(I + 2, End).contains_insensitive("gemm"))
      GemmMacros.insert(Tokens[I + 2].Text);
  }

  /// A macro from a header is known only by its name. Should it call no gemm,
  /// LEO_DISPATCH stops the program.
  bool isGemmMacro(StringRef Name) const {
    return GemmMacros.contains(Name) ||
           (Name.contains("GEMM") && Name == Name.upper());
  }

  std::optional<Clauses> readClauses(size_t I, size_t End) {
    Clauses C;
    std::vector<std::string> OnHost;
    while (I < End) {
      StringRef Name = Tokens[I].Text;
      if (Name == "," || Name == "nowait") {
        ++I;
        continue;
      }
      size_t Close = matches(I + 1, {"("}) ? closing(I + 1, ")") : End;
      if (Close >= End || Close == I + 2)
        return fail(I, "the clause '" + Name.str() + "' is malformed");
      std::string Argument = joined(I + 2, Close);
      if (Name == "device")
        C.Device =
            joined(I + (matches(I + 2, {"device_num", ":"}) ? 4 : 2), Close);
      else if (Name == "use_device_ptr")
        for (const RawToken &T : Tokens.slice(I + 2, Close - I - 2))
          C.Translated.push_back(T.Text);
      else if (Name == "depend")
        C.Dependences += " depend(" + Argument + ")";
      else if (Name == "novariants" || Name == "nocontext")
        OnHost.push_back(Argument);
      // The runtime tells a device's addresses from the host's by itself.
      else if (!llvm::is_contained(
                   {"is_device_ptr", "has_device_addr", "subdevice"}, Name))
        return fail(I, "the clause '" + Name.str() + "' is not supported");
      I = Close + 1;
    }
    for (const std::string &Condition : OnHost)
      C.Device = "(" + Condition + ") ? LEO_HOST : " + C.Device;
    return C;
  }

  std::optional<Calls> findCalls(size_t Pragma) {
    Calls Found;
    size_t I = Pragma;
    while (I < Tokens.size() && Tokens[I].StartsDirective) {
      Found.AreIndirect |= I != Pragma;
      I = opensLaterArm(I) ? endOfArm(I) : endOfDirective(I) + 1;
    }
    // A block may hold several calls. Any other statement is one call.
    const bool IsBlock = matches(I, {"{"});
    I += matches(I, {"::"});
    size_t End = IsBlock ? closing(I, "}") : std::min(I + 1, Tokens.size());
    for (; I < End; ++I) {
      StringRef Name = Tokens[I].Text;
      if (Tokens[I].InDirective || !matches(I + 1, {"("}))
        continue;
      if (!gemmRoutineNamed(Name) && !isGemmMacro(Name)) {
        if (Name.starts_with("cblas_") || Name.starts_with("LAPACKE_"))
          return fail(I, "'" + Name.str() + "' is not a gemm routine");
        continue;
      }
      if (Renamed.contains(I))
        return fail(Pragma, "another dispatch construct encloses it");
      Found.AreIndirect |= !gemmRoutineNamed(Name) || GemmMacros.contains(Name);
      Found.Names.push_back(I);
    }
    if (Found.Names.empty())
      return fail(Pragma, "no call of gemm follows it");
    return Found;
  }

  void replaceDirective(size_t First, size_t Eod, std::string With) {
    unsigned Begin = Tokens[First].Offset, End = Tokens[Eod].Offset;
    if (Opts.ForBuild) {
      With.append(Text.slice(Begin, End).count('\n'), '\n');
    } else if (With.empty()) {
      // A trailing comment stays. Otherwise the whole line goes.
      unsigned Last = Tokens[Eod - 1].end();
      if (StringRef Rest = Text.slice(Last, End).ltrim(); !Rest.empty()) {
        End -= Rest.size();
      } else {
        Begin = Text.take_front(Begin).rtrim(" \t").size();
        End += Text.drop_front(End).starts_with("\r\n") ? 2 : End < Text.size();
      }
    }
    Result.Edits.push_back({Begin, End, std::move(With)});
  }

  /// The runtime reads alpha and beta where it is told they are, so one that
  /// use_device_ptr lists must be passed as the device's copy.
  void translateScalars(size_t Name, const Clauses &C) {
    const GemmRoutine Routine = *gemmRoutineNamed(Tokens[Name].Text);
    const size_t Alpha = Routine.IsFortran ? 5 : 6;
    const size_t Beta = Alpha + (Routine.Shape == GemmRoutine::Strided ? 7 : 5);
    const size_t End = closing(Name + 1, ")");
    for (size_t I = Name + 2, Index = 0; I < End; ++I, ++Index) {
      const size_t First = I;
      for (; I < End && !Tokens[I].is(","); ++I)
        if (Tokens[I].is("("))
          I = closing(I, ")");
      if ((Index != Alpha && Index != Beta) || I != First + 1 ||
          Tokens[First].InDirective || !Tokens[First].isWord() ||
          !llvm::is_contained(C.Translated, Tokens[First].Text))
        continue;
      Result.Edits.push_back({Tokens[First].Offset, Tokens[First].end(),
                              "leo_device_copy(" + C.Device + ", " +
                                  Tokens[First].Text.str() + ")"});
    }
  }

  void rewrite(size_t Pragma, size_t FirstClause) {
    const size_t Eod = endOfDirective(Pragma);
    if (Strips)
      return replaceDirective(Pragma, Eod, "");
    const std::optional<Clauses> C = readClauses(FirstClause, Eod);
    const std::optional<Calls> Found = C ? findCalls(Pragma) : std::nullopt;
    if (!Found)
      return;
    if (Opts.Standalone) {
      fail(Pragma,
           "gemm on a device needs libleo, which --standalone excludes");
      return;
    }
    NeedsHeader = true;

    // The call returns when it is done, which `nowait` permits. So of its
    // dependences, only the wait for earlier tasks remains.
    std::string With;
    if (!C->Dependences.empty())
      With = "#pragma omp task if(0) default(shared)" + C->Dependences;
    if (Found->AreIndirect)
      With = (With.empty() ? "" : "LEO_PRAGMA(" + With.substr(8) + ") ") +
             "LEO_DISPATCH(" + C->Device + ")";
    replaceDirective(Pragma, Eod, std::move(With));
    if (Found->AreIndirect)
      return;
    for (size_t I : Found->Names) {
      Renamed.insert(I);
      const RawToken &Name = Tokens[I], &Open = Tokens[I + 1];
      Result.Edits.push_back(
          {Name.Offset, Name.end(), gemmRoutineNamed(Name.Text)->twin()});
      Result.Edits.push_back(
          {Open.end(), Open.end(),
           firstArgument(C->Device, Text.drop_front(Open.end()))});
      translateScalars(I, *C);
    }
  }

  /// After MKL's header if possible, as the file may define MKL_ILP64 for it.
  void includeHeader() {
    const std::string Include = "#include <leo_gemm.h>\n";
    unsigned At = Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    if (MklInclude)
      At = Text.find('\n', Tokens[MklInclude].Offset) + 1;
    const size_t Line = Text.take_front(At).count('\n') + 1;
    Result.Edits.insert(Result.Edits.begin(),
                        {At, At,
                         Opts.ForBuild
                             ? Include + "#line " + std::to_string(Line) + "\n"
                             : Include});
  }

  StringRef Text;
  ArrayRef<RawToken> Tokens;
  bool Strips;
  const Options &Opts;
  DialectRewrite Result;
  llvm::StringSet<> GemmMacros;
  llvm::DenseSet<size_t> Renamed;
  size_t MklInclude = 0; ///< The end of the last before the first construct.
  bool NeedsHeader = false;
};

} // namespace

bool mayHoldDispatch(StringRef Text, const IccMeaning &) {
  for (size_t At = 0; (At = findWord(Text, "dispatch", At)) != Text.npos;
       ++At) {
    StringRef Before = Text.take_front(At).rtrim(" \t\r\n\\");
    if (Before.ends_with("omp") || Before.ends_with("variant") ||
        Before.ends_with("*/"))
      return true;
  }
  return false;
}

DialectRewrite rewriteDispatch(StringRef Text, ArrayRef<RawToken> Tokens,
                               const IccMeaning &Icc, const Options &Opts) {
  return Rewriter(Text, Tokens, Opts.Strip || Icc.NoOffload, Opts).run();
}

} // namespace leo
