#include "Dialect/Dialect.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>

using namespace leo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {

struct Result {
  std::string Text;
  std::vector<Diag> Found;
};

Result once(const std::string &Source, const Options &Opts = {}) {
  const IccMeaning Icc{.Restrict = true};
  const DialectRewrite R = rewriteDialect(Source, lexRaw(Source), Icc, Opts);
  EXPECT_TRUE(R.Edits.empty() || mayHoldDialect(Source, Icc)) << Source;
  for (size_t I = 1; I < R.Edits.size(); ++I)
    EXPECT_LE(R.Edits[I - 1].End, R.Edits[I].Begin) << Source;
  Result Out{EditedText(Source, R.Edits).text()};
  for (const Finding &F : R.Findings)
    Out.Found.push_back(F.Id);
  return Out;
}

std::string withCrLf(llvm::StringRef Text) {
  return llvm::join(llvm::split(Text, '\n'), "\r\n");
}

/// Also checks that the result is final, and the same with Windows line ends.
std::string rewritten(const std::string &Source, const Options &Opts = {}) {
  const Result R = once(Source, Opts);
  EXPECT_THAT(R.Found, IsEmpty()) << Source;
  EXPECT_EQ(once(R.Text, Opts).Text, R.Text);
  if (llvm::StringRef(Source).contains('\n'))
    EXPECT_EQ(once(withCrLf(Source), Opts).Text, withCrLf(R.Text));
  return R.Text;
}

std::string repeated(llvm::StringRef Text, int Count) {
  return llvm::join(std::vector(Count, Text), "");
}

TEST(Dialect, LeavesOtherColonsAndSlicesAlone) {
  for (const char *Source : {
           "x = a[c ? 1 : 0] + b[ns::k];",
           "[[using gnu: hot]] void f();",
           "return [object method: value];",
           "#pragma offload target(mic) in(a[0:n])\nf();\n",
           "#pragma omp target map(a[0:n])\nf();\n",
           "#define SEND(p, n) in(p[0:n] : alloc_if(1))\n",
           "#define PART a[0:n]\n#pragma offload target(mic) in(PART)\nf();\n",
           "void f() { PRAGMA(offload target(mic) in(a[0:n])) g(); }",
           "#if 0\nint x = a[0:n];\n#endif\n",
           "#define cilk_for for\ncilk_for (;;) {}\n",
           "#pragma unroll 4\nfor (;;) {}\n",
           "__declspec(align(64)) float a[4];",
       })
    EXPECT_EQ(rewritten(Source), Source);
}

TEST(Dialect, KeepsAStatementOneStatement) {
  EXPECT_EQ(rewritten("if (c) a[0:2] = f(); else g();"),
            "if (c) { __auto_type leo_s0 = f(); for (long leo_i = 0; leo_i < "
            "2; ++leo_i) a[leo_i] = leo_s0; } else g();");
  EXPECT_EQ(rewritten("#define M(a) \\\n  a[0:2] = *p\n"),
            "#define M(a) \\\n  do { __auto_type leo_s0 = *p; for (long leo_i "
            "= 0; leo_i < 2; ++leo_i) a[leo_i] = leo_s0; } while (0)\n");
  EXPECT_EQ(rewritten("\n\ta[0:2] /* all */ = 1; // done\n"),
            "\n\tfor (long leo_i = 0; leo_i < 2; ++leo_i)\n\t\ta[leo_i] /* all "
            "*/ = 1; // done\n");
}

TEST(Dialect, ComputesOnlySafeOperandsEarly) {
  EXPECT_THAT(rewritten("a[0:n] = p ? *p : 0;"), Not(HasSubstr("leo_s")));
  EXPECT_THAT(rewritten("a[0:n] = f(b[0:n], &c[1], d[2]);"),
              Not(HasSubstr("leo_s")));
  EXPECT_THAT(rewritten("a[0:n] = f(b[0:n], a[0]);"), HasSubstr("s0 = a[0];"));
  EXPECT_THAT(rewritten("a[0:n] = a[0:n] > 0 ? a[0] : 0;"),
              HasSubstr("s0 = a[0];"));
  EXPECT_THAT(rewritten("if (a[0:n]) { a[0:n] /= a[0]; }"),
              HasSubstr("s0 = a[0];"));
  EXPECT_THAT(rewritten("row(k++)[0:n] = 0;"), HasSubstr("s0 = row(k++);"));
  EXPECT_THAT(rewritten("a[i << 1:n:STEP] = 0;"),
              HasSubstr("a[(i << 1) + leo_i * (STEP)]"));
}

TEST(Dialect, RefusesArrayNotationThatHasNoExactLoop) {
  for (const char *Source : {
           "x = a[0:n];",
           "float b = a[0:n];",
           "return a[0:n];",
           "while (a[0:n]) {}",
           "a[0:n] = m[0:n][0:n];",
           "a[0:] = 0;",
           "a[0:n] = __sec_implicit_index(1);",
           "if (a[0:n]) break;",
           "void f(vector3 v) { v[:] = 0; }",
           "x = __sec_reduce_median(a[0:n]);",
           "a[0:n] =\n#if A\n1\n#else\n2\n#endif\n;",
       }) {
    const Result R = once(Source);
    EXPECT_THAT(R.Found, ElementsAre(Diag::ArrayNotation)) << Source;
    EXPECT_EQ(R.Text, Source);
  }
}

std::string hintFor(const std::string &Pragma, const std::string &Loop) {
  return llvm::StringRef(rewritten("#pragma " + Pragma + "\n" + Loop))
      .split('\n')
      .first.drop_front(8)
      .str();
}

TEST(Dialect, MapsTheClausesOfSimd) {
  const std::string Loop = "for (int i = n; 0 < i; i -= 2) a[i] = 0;";
  EXPECT_EQ(hintFor("simd linear(j:1, k:2), vectorlength(4, 8) noassert", Loop),
            "omp simd linear(j:1) linear(k:2) safelen(4)");
  EXPECT_EQ(hintFor("simd firstprivate(t)", Loop),
            "clang loop vectorize(assume_safety)");
}

TEST(Dialect, OnlyHintsAtALoopThatOpenMPCannotTake) {
  for (const char *Loop : {
           "for (i = 0, j = 0; i < n; i++) f();",
           "for (int i = 0; i * i < n; i++) f();",
           "for (int i = 0; i != n; i += 2) f();",
           "for (int i = 0; i < n; i++) if (f()) break;",
           "for (int i = 0; i < n; i++) i += f();",
           "for (int i = 0; i < n; i++) a[i] = a[i - 4];",
           "for (int i = 0; i < n; i++) { int t[2]; f(t); }",
           "while (f()) g();",
       })
    EXPECT_EQ(hintFor("simd", Loop), "clang loop vectorize(enable)") << Loop;
}

TEST(Dialect, KeepsAHintInEachArm) {
  EXPECT_EQ(rewritten("#if A\n#pragma simd\n#else\n#pragma novector\n#endif\n"
                      "#pragma ivdep\nfor (int i = 0; i < n; i++) f();"),
            "#if A\n#pragma omp simd\n#else\n#pragma clang loop "
            "vectorize(disable)\n#endif\nfor (int i = 0; i < n; i++) f();");
}

TEST(Dialect, RespellsKeywordsAndAttributes) {
  EXPECT_EQ(rewritten("__declspec(vector(uniform(p))) f(int *restrict p);"),
            "f(int *__restrict p);");
  EXPECT_EQ(rewritten("int a[2] __declspec(align(64));"),
            "int a[2] __attribute__((aligned(64)));");
  EXPECT_THAT(once("__declspec(align(64, 8)) int a;").Found,
              ElementsAre(Diag::AlignmentOffset));
}

TEST(Dialect, TellsSharedVariablesFromFunctions) {
  for (const char *Source : {
           "_Cilk_shared int v[2] = {1, 2};",
           "extern int _Cilk_shared v __attribute__((aligned(8)));",
           "_Cilk_shared map<int, pair<int, int>> v;",
           "const int n = 2; _Cilk_shared vector<int> v(n);",
           "_Cilk_shared int (*v)(int);",
           "_Cilk_shared struct S { int a; } v;",
           "namespace n { extern \"C\" { _Cilk_shared int v; } }",
           "class _Cilk_shared T : B, C { int a; }; T v;",
       })
    EXPECT_THAT(rewritten(Source), HasSubstr("link(v)")) << Source;
  for (const char *Source : {
           "_Cilk_shared int f(T);",
           "char *_Cilk_shared f(a, b) int a; int b; { return 0; }",
           "template <class T = int> _Cilk_shared T operator+(T, T) {}",
           "_Cilk_shared T::T() : a{1}, b(2) {}",
       })
    EXPECT_THAT(rewritten(Source + std::string("\n")),
                testing::EndsWith("#pragma omp end declare target\n"));
}

TEST(Dialect, PopsOnlyItsOwnPush) {
  EXPECT_EQ(rewritten("#pragma offload_attribute(push, target(mic))\n"
                      "#pragma offload_attribute(push, _Cilk_shared)\n"
                      "extern int a;\n#pragma offload_attribute(pop)\n"
                      "int b;\n#pragma offload_attribute(pop)\n"),
            "#pragma offload_attribute(push, target(mic))\nextern int a;\n"
            "#pragma omp declare target link(a)\nint b;\n"
            "#pragma offload_attribute(pop)\n");
}

TEST(Dialect, SpawnsAnOffloadOnlyWhereASyncMustFollow) {
  const std::string Spawn = "void f() { _Cilk_spawn _Cilk_offload g(); ";
  EXPECT_THAT(rewritten(Spawn + "h(); _Cilk_sync; }"), HasSubstr("nowait"));
  for (const char *Rest :
       {"}", "if (x) return; _Cilk_sync; }", "if (x) { h(); _Cilk_sync; } }"})
    EXPECT_THAT(rewritten(Spawn + Rest), Not(HasSubstr("nowait")));
}

TEST(Dialect, StripsSharedMemory) {
  EXPECT_EQ(rewritten("_Cilk_shared int v; void f() { v = _Cilk_spawn "
                      "_Cilk_offload_to(1) g(); }",
                      {.Strip = true}),
            "int v; void f() { v = g(); }");
}

TEST(Dialect, ReportsSharedMemoryThatItCannotFollow) {
  for (const char *Source : {
           "#define SHARED _Cilk_shared\n",
           "void f() { static _Cilk_shared int n; }",
           "void f() { x = _Cilk_offload y; }",
           "void f() { _Cilk_offload _Cilk_for (;;) {\n#ifdef __MIC__\n"
           "local = 1;\n#endif\n} }",
       })
    EXPECT_THAT(once(Source).Found, ElementsAre(Diag::SharedMemory)) << Source;
  EXPECT_THAT(once("_Cilk_shared int v;", {.OffloadArch = "sm_90"}).Found,
              ElementsAre(Diag::SharedOnGpu));
  EXPECT_THAT(once("#pragma offload_attribute(push, _Cilk_shared)\n"
                   "#include \"a.h\"\n")
                  .Found,
              ElementsAre(Diag::SharedHeader));
}

TEST(Dialect, RefusesNestingPastItsLimit) {
  EXPECT_THAT(once("a[0:1] = " + repeated("(", 200) + "b[0:1]" +
                   repeated(")", 200) + ";")
                  .Found,
              IsEmpty());
  EXPECT_THAT(once(repeated("__sec_reduce_add(c ? a[0:n] : ", 100) + "0" +
                   repeated(")", 100))
                  .Found,
              testing::Contains(Diag::ArrayNotation));
  EXPECT_THAT(once(repeated("a[", 100000)).Found,
              ElementsAre(Diag::NestingLimit));
  EXPECT_THAT(once(repeated("#if A\n", 100000)).Found,
              ElementsAre(Diag::NestingLimit));
}

TEST(Dialect, SurvivesAnyTokens) {
  const llvm::SmallVector<llvm::StringRef> Pieces(llvm::split(
      "a|b|1|(|)|[|]|{|}|;|,|:|=|*|<|>|?|::|++|if (|else|for (i=0;i<n;i++)|do|"
      "case|a[:]|a[0:n]|f(x)|__sec_reduce_add(|__sec_reduce(|"
      "__sec_implicit_index(0)|cilk_for (int i=0;i<n;i++)|_Cilk_spawn|"
      "_Cilk_sync;|_Cilk_shared|_Cilk_offload|_Cilk_offload_to(0)|class|static|"
      "namespace|public|operator|template|restrict|__declspec(align(8))|"
      "__declspec(vector)|\n|\n#define a |\n#define b(x) |\n#if A\n|\n#else\n|"
      "\n#endif\n|\n#pragma simd\n|\n#pragma unroll\n|\n#pragma omp for\n|"
      "\n#pragma offload_attribute(push, _Cilk_shared)\n|\n#include \"h\"\n",
      '|'));
  std::mt19937 Random(4);
  for (int Case = 0; Case < 20000 && !HasFailure(); ++Case) {
    std::string Source;
    for (int Count = Random() % 14; Count--;)
      Source += Pieces[Random() % Pieces.size()].str() + " ";
    once(Source);
  }
}

} // namespace
