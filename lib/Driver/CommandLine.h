// A compiler's command line, icc's or Clang's, sorted by what each part is for.

#ifndef LEO_DRIVER_COMMANDLINE_H
#define LEO_DRIVER_COMMANDLINE_H

#include "Driver/FileKind.h"
#include "Driver/IccFlags.h"
#include "Driver/Toolchain.h"

namespace leo {

/// Where #include looks, as absolute paths. System folders are left out.
struct SearchPath {
  Words Quoted; ///< For "name" only, before Angled.
  Words Angled;
  Words Forced; ///< The names given to -include and -imacros.
};

struct CommandLine {
  enum class Stage { Preprocess, Compile, Link };

  /// One flag with its values, in Clang's spelling, or one input.
  struct Argument {
    enum class Role {
      Input,     ///< A file to compile.
      Meaning,   ///< Bears on how a source is parsed.
      CStandard, ///< The same, for C alone.
      CxxStandard,
      Dependency, ///< -MD and its kin.
      Linker,     ///< An object, a library or a flag for the link alone.
      General,
    };
    Role Is;
    Words Spelling;
    FileKind Kind = FileKind::Other; ///< Of an input.
    std::string Language;            ///< Of an input, for -x.
  };

  std::vector<Argument> Arguments;
  std::string Directory; ///< What relative paths start from.
  Stage Last = Stage::Link;
  std::string Output;
  /// The last -x, which is the language of files named elsewhere.
  FileKind Language = FileKind::Other;
  SearchPath Includes;
  IccRequests Icc;
  Words ForFlang; ///< The flags that only Fortran has, in Flang's spelling.
  std::string OffloadArch;
  bool PortableArms = false;   ///< --portable-arms, which the wrappers take.
  bool NamesDevice = false;    ///< -fopenmp-targets or --offload-arch
  bool ChoosesLevel = false;   ///< -O, or -g, which makes icc's default -O0
  bool ChoosesMachine = false; ///< -march, -mavx and the like
  bool WritesDependencies = false;

  BuildTarget target() const;

  /// Whether a flag starts with Prefix.
  bool has(llvm::StringRef Prefix) const;

  /// The flags that decide how a source of this kind reads, after icc's
  /// defaults.
  Words meaningFlags(FileKind Kind) const;

  /// The arguments with one of these roles, in order.
  Words select(llvm::ArrayRef<Argument::Role> Roles) const;
};

/// Whether a compiler of this name takes C sources for C++.
bool isCxxCompiler(llvm::StringRef Path);

/// Args leaves out the compiler's name. Response files are expanded.
llvm::Expected<CommandLine> parseCommandLine(llvm::ArrayRef<std::string> Args,
                                             llvm::StringRef Directory,
                                             bool CxxCompiler = false);

} // namespace leo

#endif
