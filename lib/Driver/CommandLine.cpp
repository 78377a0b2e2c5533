#include "Driver/CommandLine.h"
#include "Driver/Files.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::options;

namespace leo {
namespace {

using Role = CommandLine::Argument::Role;
using Stage = CommandLine::Stage;

bool isAny(const opt::Option &O, std::initializer_list<ID> Ids) {
  return any_of(Ids, [&](ID Id) { return O.matches(Id); });
}

/// Flags that would have a mere parse write files, load code or offload.
bool hasSideEffect(StringRef Flag) {
  constexpr StringRef Prefixes[] = {
      "-fopenmp",   "-foffload",       "-fplugin", "-fpass-plugin",
      "-fprofile",  "-fmodule",        "-ftime-",  "-fsave-",
      "-fsanitize", "-fdiagnostics",   "-fcolor",  "-flto",
      "-fcoverage", "-ftest-coverage", "-mllvm",   "-include-pch"};
  return any_of(Prefixes, [&](StringRef P) { return Flag.starts_with(P); });
}

Role roleOf(const opt::Option &O, const Words &Spelling) {
  StringRef Flag = Spelling[0];
  if (O.matches(OPT_std_EQ))
    return StringRef(Spelling.back()).contains("++") ? Role::CxxStandard
                                                     : Role::CStandard;
  if (O.matches(OPT_M_Group) || Flag.starts_with("-Wp,-M"))
    return Role::Dependency;
  if (O.hasFlag(LinkerInput) || isAny(O, {OPT_L, OPT_Xoffload_linker}))
    return Role::Linker;
  if (hasSideEffect(Flag))
    return Role::General;
  if (isAny(O, {OPT_D, OPT_U, OPT_I_Group, OPT_clang_i_Group, OPT_Wp_COMMA,
                OPT_Xpreprocessor, OPT_O_Group, OPT_m_Group, OPT_f_Group,
                OPT_ansi, OPT_pthread, OPT_nostdinc, OPT_nostdincxx,
                OPT_stdlib_EQ, OPT__sysroot_EQ, OPT_target, OPT_trigraphs,
                OPT_gcc_toolchain, OPT_gcc_install_dir_EQ}) ||
      Flag.starts_with("-Wno-"))
    return Role::Meaning;
  return Role::General;
}

class Parser {
public:
  Parser(CommandLine &Result, bool CxxCompiler)
      : Result(Result), CxxCompiler(CxxCompiler) {}

  /// Replacements for icc's flags are Clang's, and are not looked up again.
  Error parse(ArrayRef<const char *> Args, bool MayBeIcc) {
    opt::InputArgList List(Args.begin(), Args.end());
    for (unsigned Index = 0; Index < Args.size();) {
      StringRef Word = Args[Index];
      if (Word.empty() || Word == "--portable-arms") {
        Result.PortableArms |= !Word.empty();
        ++Index;
        continue;
      }
      if (std::optional<IccFlag> Flag =
              MayBeIcc ? readIccFlag(Args.drop_front(Index), Result.Icc)
                       : std::nullopt) {
        if (Error E = parse(pointers(Flag->Replacement), /*MayBeIcc=*/false))
          return E;
        Index += Flag->Length;
        continue;
      }
      unsigned Start = Index;
      std::unique_ptr<opt::Arg> A = clang::getDriverOptTable().ParseOneArg(
          List, Index, opt::Visibility(ClangOption));
      if (!A)
        return createStringError("'" + Word + "' lacks its argument");
      add(*A, Words(Args.begin() + Start, Args.begin() + Index));
    }
    return Error::success();
  }

  void finish() {
    append(Result.Includes.Angled, LateFolders);
    for (const std::string &Flag : Result.Icc.Meaning.DeviceFlags)
      if (StringRef(Flag).starts_with("-I"))
        addFolder(Result.Includes.Angled, Flag.substr(2));
    if (Result.Language == FileKind::Other && CxxCompiler)
      Result.Language = FileKind::Cxx;
  }

  static SmallVector<const char *> pointers(ArrayRef<std::string> Args) {
    SmallVector<const char *> Pointers;
    for (const std::string &Word : Args)
      Pointers.push_back(Word.c_str());
    return Pointers;
  }

private:
  void add(const opt::Arg &A, Words Spelling) {
    const opt::Option &O = A.getOption();
    StringRef Value = A.getNumValues() ? A.getValue() : "";
    if (O.matches(OPT_INPUT))
      return addInput(Value);
    if (O.matches(OPT_o)) {
      Result.Output = Value;
    } else if (O.matches(OPT_x)) {
      Language = Value;
      Result.Language = kindOfLanguage(Value);
    } else if (O.matches(OPT_offload_arch_EQ)) {
      Result.OffloadArch = Value;
      Result.NamesDevice = true;
    } else if (StringRef(Spelling[0]).starts_with("-fopenmp-targets=x86_64")) {
      Result.NamesDevice = true;
    } else if (!O.matches(OPT_l) || !isIntelLibrary(("-l" + Value).str())) {
      note(O, Value, Spelling[0]);
      Result.Arguments.push_back({roleOf(O, Spelling), Spelling});
    }
  }

  void note(const opt::Option &O, StringRef Value, StringRef Flag) {
    if (isAny(O, {OPT_E, OPT_M, OPT_MM}))
      Result.Last = Stage::Preprocess;
    else if (isAny(O, {OPT_c, OPT_S, OPT_fsyntax_only}))
      Result.Last = std::min(Result.Last, Stage::Compile);
    else if (O.matches(OPT_iquote))
      addFolder(Result.Includes.Quoted, Value);
    else if (O.matches(OPT_I))
      addFolder(Result.Includes.Angled, Value);
    else if (isAny(O, {OPT_isystem, OPT_idirafter}))
      addFolder(LateFolders, Value);
    else if (isAny(O, {OPT_include, OPT_imacros}))
      Result.Includes.Forced.push_back(Value.str());
    Result.WritesDependencies |= isAny(O, {OPT_MD, OPT_MMD});
    Result.ChoosesLevel |=
        isAny(O, {OPT_O_Group, OPT_g_Group}) && Flag != "-g0";
    Result.ChoosesMachine |= isAny(O, {OPT_march_EQ, OPT_m_x86_Features_Group});
  }

  void addFolder(Words &To, StringRef Folder) {
    if (!isSystemFolder(Folder))
      To.push_back(absolutePath(Folder, Result.Directory));
  }

  void addInput(StringRef Path) {
    CommandLine::Argument Input{Role::Input, {Path.str()}};
    if (Language != "none") {
      Input.Kind = kindOfLanguage(Language);
      Input.Language = Language;
    } else {
      Input.Kind = Path == "-" ? FileKind::C : kindOfFile(Path);
      if (CxxCompiler)
        Input.Kind = asCxx(Input.Kind);
      Input.Language = languageName(Input.Kind);
      if (Input.Kind == FileKind::Other)
        Input.Is = Role::Linker;
    }
    if (!isIntelLibrary(Path))
      Result.Arguments.push_back(std::move(Input));
  }

  CommandLine &Result;
  bool CxxCompiler;
  std::string Language = "none";
  Words LateFolders;
};

} // namespace

BuildTarget CommandLine::target() const {
  return {.Offload = !Icc.Meaning.NoOffload, .Arch = OffloadArch};
}

bool CommandLine::has(StringRef Prefix) const {
  return any_of(Arguments, [&](const Argument &A) {
    return StringRef(A.Spelling[0]).starts_with(Prefix);
  });
}

Words CommandLine::select(ArrayRef<Role> Roles) const {
  Words Selected;
  for (const Argument &A : Arguments)
    if (is_contained(Roles, A.Is))
      append(Selected, A.Spelling);
  return Selected;
}

Words CommandLine::meaningFlags(FileKind Kind) const {
  Role Standard = isCxx(Kind) ? Role::CxxStandard : Role::CStandard;
  Words Flags;
  if (!ChoosesLevel)
    Flags.push_back("-O2");
  // icc's C was GNU C89, in which a plain inline function is also defined for
  // other files; its C++ never took the names that C++17 added to std.
  if (select(Standard).empty() && !has("-ansi"))
    Flags.push_back(isCxx(Kind) ? "-std=gnu++14" : "-fgnu89-inline");
  append(Flags, select({Role::Meaning, Standard}));
  return Flags;
}

bool isCxxCompiler(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return Name.contains("++") || Name.contains("icpc") ||
         Name.contains("icpx") || Name.contains("cxx") || Name.contains("CC");
}

Expected<CommandLine> parseCommandLine(ArrayRef<std::string> Args,
                                       StringRef Directory, bool CxxCompiler) {
  CommandLine Result;
  Result.Directory = absolutePath(Directory);
  SmallVector<const char *> Expanded = Parser::pointers(Args);
  BumpPtrAllocator Memory;
  cl::ExpansionContext Expansion(Memory, cl::TokenizeGNUCommandLine);
  Expansion.setCurrentDir(Result.Directory);
  if (Error E = Expansion.expandResponseFiles(Expanded))
    return E;
  Parser P(Result, CxxCompiler);
  if (Error E = P.parse(Expanded, /*MayBeIcc=*/true))
    return E;
  P.finish();
  return Result;
}

} // namespace leo
