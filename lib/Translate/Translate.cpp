#include "Translate/Translate.h"
#include "Emit/Emit.h"
#include "Emit/Layout.h"
#include "Translate/Configurations.h"
#include "Translate/DeviceArms.h"
#include "Translate/Results.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

std::vector<const Facts *> passesOf(const Build &B) {
  return B.Device ? std::vector{&B.Host, &*B.Device} : std::vector{&B.Host};
}

Edit expansionEdit(const Expansion &E) {
  const SourceFile &File = *E.At.File;
  const std::string Indent = File.indentAt(E.At.Offset).str();
  std::string Lines;
  for (llvm::StringRef Line :
       llvm::split(llvm::StringRef(E.Lines).drop_back(), '\n'))
    Lines += Indent + Line.str() + "\n";
  if (!E.Guard.empty())
    Lines = guarded(E.Guard,
                    Lines + "#else\n" + Indent +
                        File.text().substr(E.At.Offset, E.End - E.At.Offset) +
                        "\n");
  const Edit Before = insertBefore(File, E.At.Offset, Lines);
  const bool EndsLine = llvm::StringRef(File.text())
                            .slice(E.End, File.lineEnd(E.End))
                            .trim()
                            .empty();
  return {Before.Begin, EndsLine ? File.lineEnd(E.End) : E.End,
          Before.Text + (EndsLine ? "" : Indent)};
}

/// Makes the changes that need a parse but must come before the final one.
/// Returns whether there were any, which ends the life of the facts.
bool prepareFiles(llvm::ArrayRef<ParsedUnit> Units, const Options &Opts,
                  Sources &Files) {
  std::map<Position, Edit> Edits;
  std::map<Position, Finding> Findings;
  for (const ParsedUnit &U : Units)
    for (const Build &B : U.Builds) {
      for (const Facts *F : passesOf(B))
        for (const Expansion &E : F->Expansions)
          if (!U.isStripped(Opts))
            Edits.try_emplace(E.At, expansionEdit(E));
      for (const BrokenArm &A :
           Opts.PortableArms ? findBrokenArms(B, !Opts.OffloadArch.empty())
                             : std::vector<BrokenArm>()) {
        for (const Edit &E : disableArm(*A.Broken))
          Edits.try_emplace({A.File, E.Begin}, E);
        const unsigned Head = A.Broken->Group->begin();
        Findings.try_emplace({A.File, Head}, Finding{Diag::PortableArm, Head});
      }
    }
  for (SourceFile *File :
       Edits.empty() ? std::vector<SourceFile *>() : Files.all()) {
    auto OfFile = [&](const auto &Map) {
      const auto Values = llvm::make_second_range(llvm::make_range(
          Map.lower_bound({File, 0}), Map.upper_bound({File, ~0U})));
      return std::vector<typename std::decay_t<decltype(Map)>::mapped_type>(
          Values.begin(), Values.end());
    };
    File->rewrite(OfFile(Edits), OfFile(Findings));
  }
  return !Edits.empty();
}

/// Writes into the main file what icc's flags and headers meant.
void writeFlags(const ParsedUnit &U, const Options &Opts, Rewrite &Out) {
  auto Add = [&](const std::string &Lines) {
    std::string Text = U.Main->text();
    std::erase(Text, '\r');
    if (Text.find(Lines) == std::string::npos)
      Out.Preamble.insert(Lines);
  };
  if (U.isStripped(Opts)) {
    if (llvm::any_of(
            llvm::make_first_range(U.Builds.front().Host.Files),
            [](const SourceFile *File) {
              return llvm::StringRef(File->text()).contains("__INTEL_OFFLOAD");
            }))
      Add("#undef __INTEL_OFFLOAD\n");
    return;
  }
  // The C++ library of icc's day brought this header in with its own.
  for (const Finding &Error :
       llvm::make_second_range(U.Builds.front().Host.Errors))
    for (const char *Name : {"_SC_", "sysconf'", "getopt'", "usleep'", "sleep'",
                             "getpid'", "gethostname'"})
      if (U.Source->Lang == Language::Cxx &&
          Error.Args.front().starts_with(
              std::string("use of undeclared identifier '") + Name))
        Add("#include <unistd.h>\n");
  std::string Lines;
  for (llvm::StringRef Flag : U.Source->Icc.DeviceFlags) {
    const auto [Name, Value] = Flag.drop_front(2).split('=');
    if (!Flag.starts_with("-I"))
      Lines += "#undef " + Name.split('(').first.str() + "\n";
    if (Flag.starts_with("-D"))
      Lines += "#define " + Name.str() + " " +
               (Flag.contains('=') ? Value.str() : "1") + "\n";
  }
  if (!Lines.empty())
    Add("#ifdef __MIC__\n" + Lines + "#endif\n");
}

/// Nothing may be left behind in silence.
void reportUnreached(const SourceFile &File,
                     llvm::ArrayRef<const Facts *> Passes,
                     const std::set<llvm::StringRef> &Carriers, Rewrite &Out) {
  for (const unsigned Offset : constructOffsets(File, Carriers)) {
    const Position At{&File, Offset};
    if (llvm::any_of(Passes, [&](const Facts *F) { return F->reaches(At); }))
      continue;
    if (At.arm() && At.arm()->Dead) {
      Out.Findings.insert({Diag::DisabledDirective, Offset});
      continue;
    }
    const llvm::ArrayRef<RawToken> Tokens = File.tokens(Offset, ~0U);
    Out.Constructs.push_back(
        {Tokens[0].StartsDirective ? Tokens[2].Text.str() : "target attribute",
         Offset, File.lineEnd(Offset) - 1});
    Out.refuse(File, Offset, {Diag::UnreachedArm, Offset});
  }
}

Rewrites rewriteAll(std::vector<ParsedUnit> &Units, const Options &Opts,
                    Sources &Files) {
  Rewrites Out;
  std::vector<Build *> Builds;
  std::map<const SourceFile *, std::vector<const Facts *>> Readers;
  std::set<const SourceFile *> Stripped;
  for (ParsedUnit &U : Units) {
    if (!U.Builds.empty() && !U.Source->IsHeader)
      writeFlags(U, Opts, Out[U.Main]);
    for (Build &B : U.Builds) {
      if (U.isStripped(Opts)) {
        for (const SourceFile *File : llvm::make_first_range(B.Host.Files))
          Stripped.insert(File);
        continue;
      }
      Builds.push_back(&B);
      for (const Facts *F : passesOf(B)) {
        for (const SourceFile *File : llvm::make_first_range(F->Files))
          Readers[File].push_back(F);
        for (const auto &[File, Fault] : F->Findings)
          if (severityOf(Fault.Id) == Severity::Error)
            Out[File].refuse(*File, Fault.Offset, Fault);
          else
            Out[File].Findings.insert(Fault);
      }
      if (&B == &U.Builds.front())
        for (const BrokenArm &A : findBrokenArms(B, /*ForGpu=*/false))
          Out[A.File].Findings.insert(A.Cause);
    }
  }
  rewriteDirectives(Builds, Opts, Out);
  rewriteMarks(Builds, Opts, Out);
  for (const SourceFile *File : Stripped)
    if (!Readers.contains(File))
      strip(*File, Out[File]);
  if (Opts.ForBuild)
    return Out;
  std::map<const Facts *, std::set<llvm::StringRef>> Carriers;
  for (const auto &[File, Passes] : Readers) {
    auto [Entry, IsNew] = Carriers.try_emplace(Passes.front());
    if (IsNew)
      Entry->second = carrierMacros(
          llvm::to_vector(llvm::make_first_range(Passes.front()->Files)),
          false);
    reportUnreached(*File, Passes, Entry->second, Out[File]);
  }
  if (Opts.WholeProject) {
    const std::vector<SourceFile *> All = Files.all();
    removeUnusedMacros(std::vector<const SourceFile *>(All.begin(), All.end()),
                       Out);
  }
  return Out;
}

} // namespace

Translation translate(const Request &R) {
  // Each round expands one definition of each macro that makes directives.
  constexpr int MaxRounds = 8;
  Sources Files(R);
  std::vector<ParsedUnit> Units = survey(R, Files);
  for (int Round = 0; Round < MaxRounds && prepareFiles(Units, R.Opts, Files);
       ++Round)
    Units = survey(R, Files);
  Rewrites Out = rewriteAll(Units, R.Opts, Files);
  for (const ParsedUnit &U : Units)
    for (const Build &B : U.Builds)
      for (const Expansion &E : B.Host.Expansions)
        if (!U.isStripped(R.Opts))
          Out[E.At.File].refuse(*E.At.File, E.At.Offset,
                                {Diag::LimitExceeded,
                                 E.At.Offset,
                                 {"the number of this macro's definitions"}});
  return collectResults(Units, Files.all(), Out, R.Opts);
}

} // namespace leo
