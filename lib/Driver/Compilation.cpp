#include "Driver/Compilation.h"
#include "Driver/Config.h"
#include "Driver/Files.h"
#include "Driver/FortranFlags.h"
#include "Driver/SourceScanner.h"
#include "Source/Search.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace leo {
namespace {

using Argument = CommandLine::Argument;
using Role = Argument::Role;
using Stage = CommandLine::Stage;

/// Clang does not compile preprocessed text for the device.
Error checkPreprocessed(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  for (StringRef Sign :
       {"#pragma offload", "#pragma omp target", " declare target"})
    if (StringRef(*Text).contains(Sign))
      return createStringError(Path + " was preprocessed for the host alone; "
                                      "compile its source instead");
  return Error::success();
}

/// False only for Fortran with no OpenMP, and no include that may hold some.
bool mayHoldTargetCode(StringRef Path) {
  const std::string Text =
      StringRef(expectedToOptional(readFile(Path)).value_or("")).lower();
  return mentionsAny(Text, {"include", "$omp"});
}

class Compilation {
public:
  Compilation(ArrayRef<std::string> Args, const CommandLine &Command,
              Words ForFlang, bool CxxCompiler, raw_ostream &Stdout)
      : Args(Args), ForFlang(std::move(ForFlang)), Command(Command),
        Target(Command.target()), CxxCompiler(CxxCompiler), Stdout(Stdout) {}

  Expected<int> run() {
    size_t Inputs = Command.select(Role::Input).size();
    if (Command.Last == Stage::Link)
      return link();
    if (Inputs == 0)
      return query();
    if (Inputs > 1 && !Command.Output.empty())
      return createStringError("-o cannot name the output of several sources");
    int Status = 0;
    for (const Argument &A : Command.Arguments) {
      if (A.Is != Role::Input)
        continue;
      Expected<int> Step = compile(A, outputFlags());
      if (!Step)
        return Step;
      Status = Status ? Status : *Step;
    }
    return Status;
  }

private:
  Words outputFlags() const {
    return Command.Output.empty() ? Words() : Words{"-o", Command.Output};
  }

  Expected<int> clang(Words Flags) {
    Words Call = {LEO_CLANG, "-Qunused-arguments"};
    if (CxxCompiler)
      Call.push_back("--driver-mode=g++");
    if (!sys::commandLineFitsWithinSystemLimits(
            LEO_CLANG, SmallVector<StringRef>(Flags.begin(), Flags.end()))) {
      std::string Text;
      raw_string_ostream Out(Text);
      for (const std::string &Flag : Flags) {
        sys::printArg(Out, Flag, /*Quote=*/true);
        Out << '\n';
      }
      Expected<std::string> File = Scratch.newFile("arguments", Text);
      if (!File)
        return File.takeError();
      Flags = {"@" + *File};
    }
    append(Call, Flags);
    return leo::run(Call);
  }

  /// A command with nothing to build, such as --version.
  Expected<int> query() {
    if (Args.size() == 1 && Args[0] == "-V")
      return clang({"-v"});
    return clang(Command.select({Role::Meaning, Role::General, Role::Linker}));
  }

  /// The flags for the object of a source that is compiled on the way to a
  /// link.
  Words objectFlags(StringRef Source, const std::string &Object) const {
    Words Flags = {"-c", "-o", Object};
    bool Named = !Command.Output.empty();
    // Coverage notes and the like go beside the program.
    append(Flags, {"-dumpdir", (Named ? Command.Output : "a") + "-"});
    if (!Command.WritesDependencies)
      return Flags;
    SmallString<128> File(Named ? Command.Output : sys::path::filename(Source));
    std::string Goal =
        Named ? Command.Output : sys::path::filename(Object).str();
    sys::path::replace_extension(File, "d");
    if (!Command.has("-MF"))
      append(Flags, {"-MF", std::string(File)});
    if (!Command.has("-MT") && !Command.has("-MQ"))
      append(Flags, {"-MQ", Goal});
    return Flags;
  }

  Expected<int> link() {
    bool HasInput = false;
    Words Flags;
    for (const Argument &A : Command.Arguments) {
      if (A.Is == Role::Input && isHeader(A.Kind)) {
        // Makefiles list headers among the sources; alone, one is precompiled.
        if (Command.select({Role::Input, Role::Linker}).size() == 1)
          return compile(A, outputFlags());
      } else if (A.Is == Role::Input) {
        StringRef Source = A.Spelling[0];
        Expected<std::string> Object =
            Scratch.newPath((sys::path::stem(Source) + ".o").str());
        if (!Object)
          return Object.takeError();
        Expected<int> Status = compile(A, objectFlags(Source, *Object));
        if (!Status || *Status)
          return Status;
        Flags.push_back(*Object);
        HasInput = true;
      } else if (is_contained({Role::Meaning, Role::General, Role::Linker},
                              A.Is)) {
        append(Flags, A.Spelling);
        HasInput |=
            A.Is == Role::Linker && !StringRef(A.Spelling[0]).starts_with("-L");
      }
    }
    if (!HasInput)
      return query();
    append(Flags, outputFlags());
    // A partial link keeps the device code for the link that follows it.
    if (is_contained(Flags, "-r"))
      return clang(std::move(Flags));
    const Words Sanitizer = sanitizerFlags(Flags);
    Flags.insert(Flags.begin(), Sanitizer.begin(), Sanitizer.end());
    if (Target.Offload)
      for (const std::string &Library : Command.Icc.DeviceLibraries)
        append(Flags, {"-Xoffload-linker", Library});
    if (Error E = checkDeviceRuntime(Target))
      return E;
    append(Flags, linkFlags(Target));
    // An archive, so it adds nothing to a program that has no Fortran.
    if (!StringRef(LEO_FLANG).empty())
      append(Flags, {"-lflang_rt.runtime", "-lm"});
    return clang(std::move(Flags));
  }

  /// Has leo2omp translate Source, and adds the flag that shows Clang the
  /// result. A process of its own spares other sources the start-up of
  /// Clang's libraries.
  Expected<int> translate(const Argument &Input, const std::string &Source,
                          ArrayRef<std::string> Extra, Words &Flags) {
    Expected<std::string> Overlay = Scratch.newPath("overlay.yaml");
    if (!Overlay)
      return Overlay.takeError();
    Words Call = {installedPath("bin/leo2omp"), "--overlay=" + *Overlay, Source,
                  "--"};
    append(Call, Args);
    append(Call, Extra);
    if (isTranslatable(Input.Kind))
      append(Call, {"-x", isCxx(Input.Kind) ? "c++" : "c"});
    append(Flags, {"-ivfsoverlay", *Overlay});
    return leo::run(Call);
  }

  /// Preprocessing keeps one side of each __MIC__ test, and ccache identifies a
  /// compilation by that text. This adds a digest of both sides to it, and the
  /// name of each file that either reads.
  Error appendDigest(const Reach &Sources) {
    std::string Contents, Text;
    raw_string_ostream Out(Text);
    for (const std::string &File : Sources.Files) {
      Contents += expectedToOptional(readFile(File)).value_or("");
      Out << "# 1 \"";
      Out.write_escaped(displayPath(File)) << "\"\n";
    }
    Out << "#pragma leo2omp digest " << xxh3_64bits(Contents) << "\n";
    if (Command.Output.empty() || Command.Output == "-") {
      Stdout << Text;
      Stdout.flush();
      return Error::success();
    }
    Expected<std::string> Written = readFile(Command.Output);
    if (!Written)
      return Written.takeError();
    return writeNamedFile(Command.Output, *Written + Text);
  }

  /// Returns the file that holds the input, which may be standard input.
  Expected<std::string> locate(StringRef Source) {
    if (Source != "-")
      return Source.str();
    auto Text = MemoryBuffer::getSTDIN();
    if (!Text)
      return createFileError("<stdin>", Text.getError());
    return Scratch.newFile("-", (*Text)->getBuffer());
  }

  /// Adds the flags for a C or C++ source, and translates it if need be.
  Expected<int> prepare(const Argument &Input, const std::string &Source,
                        const Reach &Sources, Words &Flags) {
    const Traits &Holds = Sources.Holds;
    Words Machine; // icc compiles any intrinsic without being asked to.
    if (Holds.Intrinsics && !Command.ChoosesMachine)
      Machine.push_back("-march=native");
    append(Flags, hostFlags(Target));
    append(Flags, Machine);
    append(Flags, Command.meaningFlags(Input.Kind));

    bool Translate = Holds.Legacy || Holds.HiddenInclude;
    if (Command.Last != Stage::Preprocess &&
        (Holds.Offloads || Holds.HiddenInclude || Holds.DeviceCode ||
         Command.NamesDevice)) {
      append(Flags, deviceFlags(Target));
      // Two folders may each have a util.c, and one source may be compiled
      // twice with other macros. Either way, the kernels of its static
      // functions must not share a name.
      const std::string Meaning =
          absolutePath(Source) + join(Command.select(Role::Meaning), "\n");
      ::setenv("LEO_KERNEL_SALT", utohexstr(xxh3_64bits(Meaning)).c_str(), 1);
    }
    // Each pass writes the dependency file, and may not read the other's
    // headers.
    if (Holds.TestsCard && Command.Last != Stage::Preprocess)
      for (const std::string &File : drop_begin(Sources.Files))
        append(Flags, {"-Xclang", "-fdepfile-entry=" + displayPath(File)});
    return Translate ? translate(Input, Source, Machine, Flags) : 0;
  }

  Expected<int> compileFortran(const std::string &Source, Words Output) {
    if (StringRef(LEO_FLANG).empty())
      return createStringError("this leo2omp was built without Flang");
    Expected<std::string> Copy = Scratch.newPath(sys::path::filename(Source));
    if (!Copy)
      return Copy.takeError();
    Words Call = {installedPath("bin/leo2omp"), "--overlay=" + *Copy, Source,
                  "--"};
    append(Call, Args);
    append(Call, ForFlang);
    if (Expected<int> Status = leo::run(Call); !Status || *Status)
      return Status;

    Call = {LEO_FLANG, "-Qunused-arguments"};
    append(Call, flangFlags(Command));
    append(Call, ForFlang);
    append(Call, fortranFlags(Target));
    // Flang would preprocess the source once for each side, and compiling it
    // for a device that it has nothing for takes as long again.
    if (Command.Last == Stage::Preprocess ||
        (!sys::fs::exists(*Copy) && !mayHoldTargetCode(Source)))
      erase(Call, LEO_CPU_DEVICE_FLAG);
    Call.push_back(sys::fs::exists(*Copy) ? *Copy : Source);
    Output.erase(find(Output, "-dumpdir"), Output.end());
    append(Call, Output);
    return leo::run(Call);
  }

  Expected<int> compile(const Argument &Input, ArrayRef<std::string> Output) {
    Expected<std::string> Source = locate(Input.Spelling[0]);
    if (!Source)
      return Source.takeError();
    if (sys::fs::equivalent(Command.Output, *Source))
      return createStringError("the output would overwrite " + *Source);

    if (Input.Kind == FileKind::Fortran)
      return compileFortran(*Source, Output);

    Words Flags;
    Reach Sources;
    Expected<int> Status = 0;
    cantFail(Status.takeError());
    if (isTranslatable(Input.Kind)) {
      Sources = Scanner.reach(absolutePath(*Source), Command);
      if (Input.Spelling[0] == "-")
        append(Flags, {"-iquote", "."});
      Status = prepare(Input, *Source, Sources, Flags);
    } else if (Input.Kind == FileKind::PreprocessedC ||
               Input.Kind == FileKind::PreprocessedCxx) {
      if (Error E = checkPreprocessed(*Source))
        return E;
      Flags = hostFlags(Target);
      append(Flags, Command.meaningFlags(Input.Kind));
    } else {
      Flags = Command.select(Role::Meaning);
    }
    if (!Status || *Status)
      return Status;

    Flags = withCommonImage(Flags);
    append(Flags, Command.select({Role::General, Role::Dependency}));
    append(Flags, {"-x", Input.Language, *Source});
    append(Flags, Output);
    Status = clang(std::move(Flags));
    if (Status && *Status == 0 && Sources.Holds.TestsCard && Target.Offload &&
        Command.Last == Stage::Preprocess && Command.has("-E") &&
        !Command.has("-P") && !Command.has("-dM"))
      if (Error E = appendDigest(Sources))
        return E;
    return Status;
  }

  ArrayRef<std::string> Args;
  Words ForFlang;
  const CommandLine &Command;
  BuildTarget Target;
  bool CxxCompiler;
  raw_ostream &Stdout;
  SourceScanner Scanner;
  ScratchFolder Scratch;
};

} // namespace

Expected<int> runCompilation(Words Args, StringRef Compiler,
                             raw_ostream &Stdout) {
  const bool CxxCompiler = isCxxCompiler(Compiler);
  const Words ForFlang = Compiler.ends_with("fc") || Compiler.ends_with("ifort")
                             ? takeFortranFlags(Args)
                             : Words();
  Expected<CommandLine> Command = parseCommandLine(Args, ".", CxxCompiler);
  if (!Command)
    return Command.takeError();
  return Compilation(Args, *Command, ForFlang, CxxCompiler, Stdout).run();
}

} // namespace leo
