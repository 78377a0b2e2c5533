#include "Driver/CommandLine.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"
#include <random>

namespace leo {
namespace {

using Role = CommandLine::Argument::Role;
using testing::ElementsAre;

CommandLine parse(const Words &Args, bool Cxx = false) {
  return llvm::cantFail(parseCommandLine(Args, "/base", Cxx));
}

std::string forClang(llvm::StringRef Line) {
  Words Args;
  for (llvm::StringRef Word : llvm::split(Line, ' '))
    Args.push_back(Word.str());
  return llvm::join(
      parse(Args).select({Role::Input, Role::Meaning, Role::CStandard,
                          Role::General, Role::Linker}),
      " ");
}

TEST(CommandLine, ReplacesIccFlags) {
  const char *Cases[][2] = {
      {"-openmp -qopenmp -openmp-report2 -qopenmp-link static a.c", "a.c"},
      {"-opt-report 3 -qopt-report a.c", "a.c"},
      {"-opt-report-phase:offload -qopt-report-file out a.c", "a.c"},
      {"-fp-model precise -fp-model=strict a.c", "-ffp-contract=off a.c"},
      {"-debug a.c -debug none", "-g a.c -g0"},
      {"-xHOST -xavx -axCORE-AVX2", "-march=native -mavx"},
      {"-w -w2 -wd981,1572 -wd 11 -Wall", "-w -Wall"},
      {"-ip -ipo4 -include a.h -iprefix p", "-include a.h -iprefix p"},
      {"-unroll4 -u symbol -Zp4", "-u symbol -fpack-struct=4"},
      {"-lmkl_core -l iomp5 /i/libmkl_rt.so -lmkl_mine", "-lmkl_mine"},
      {"-Qoption,link,--relax", "-Wl,--relax"},
      {"-D -openmp -Xlinker -static", "-D -openmp -Xlinker -static"},
  };
  for (auto [Given, Expected] : Cases)
    EXPECT_EQ(forClang(Given), Expected) << Given;
}

TEST(CommandLine, TakesNoIccFlagForAnOutput) {
  for (const char *Flag : {"-openmp", "-offload", "-opt-prefetch=2",
                           "-override-limits", "-offload-option,mic,as,-x"})
    EXPECT_EQ(parse({"-oprogram", Flag}).Output, "program") << Flag;
}

TEST(CommandLine, RecordsWhatIccFlagsMean) {
  CommandLine C = parse(
      {"-restrict", "-qoffload=optional", "-offload-attribute-target=mic",
       "-qoffload-option,mic,compiler,-O3 -D A=1,2 -UB -Imic",
       "-offload-option,mic,ld,\"-Lm -lfft -lmkl_core k.a --no-undefined\""});
  const IccMeaning &M = C.Icc.Meaning;
  EXPECT_TRUE(M.Restrict && M.OptionalByDefault && M.MarkEverything);
  EXPECT_FALSE(M.NoOffload);
  EXPECT_THAT(M.DeviceFlags, ElementsAre("-DA=1,2", "-UB", "-Imic"));
  EXPECT_THAT(C.Icc.DeviceLibraries, ElementsAre("-Lm", "-lfft", "k.a"));
  EXPECT_THAT(C.Includes.Angled, ElementsAre("/base/mic"));
  for (const char *Flag : {"-no-offload", "-qoffload=none", "-mmic"})
    EXPECT_TRUE(parse({Flag}).Icc.Meaning.NoOffload) << Flag;
}

TEST(CommandLine, ParsesWithNoFlagThatWritesOrStops) {
  CommandLine C = parse({"-MD", "-MF", "a.d", "-Wp,-MMD,b.d", "-Werror", "-O3",
                         "-save-temps", "-ftime-trace", "-DX", "-std=c99",
                         "-std=c++11", "-c", "a.c", "-o", "a.o", "-lm"});
  EXPECT_THAT(C.meaningFlags(FileKind::C),
              ElementsAre("-O3", "-DX", "-std=c99"));
  EXPECT_THAT(C.meaningFlags(FileKind::Cxx),
              ElementsAre("-O3", "-DX", "-std=c++11"));
}

TEST(CommandLine, TellsTheLanguageOfEachInput) {
  std::vector<FileKind> Kinds;
  for (const CommandLine::Argument &A :
       parse({"a.c", "-xc", "b.txt", "-x", "none", "c.o"}, /*Cxx=*/true)
           .Arguments)
    Kinds.push_back(A.Kind);
  EXPECT_THAT(Kinds, ElementsAre(FileKind::Cxx, FileKind::C, FileKind::Other));
}

TEST(CommandLine, KeepsTheSourceAmongBrokenFlags) {
  Words Pieces = {"-offload-option,", "mic,", "\"", "-D", "-q", "-x", "=", "-",
                  "-fp-model",        "-wd",  "-l", "\\", " ",  "-o", ""};
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    Words Args(4);
    for (int Piece = 0; Piece < 8; ++Piece)
      Args[1 + Random() % 3] += Pieces[Random() % Pieces.size()];
    Args[0] = "a.c";
    llvm::Expected<CommandLine> C = parseCommandLine(Args, "/base");
    if (C)
      EXPECT_EQ(C->select(Role::Input).at(0), "a.c");
    else
      EXPECT_THAT(toString(C.takeError()), testing::HasSubstr("lacks"));
  }
}

} // namespace
} // namespace leo
