#include "Gemm/Dispatch.h"
#include "gmock/gmock.h"

using namespace leo;
using testing::HasSubstr;

namespace {

const std::string Header = "#include <leo_gemm.h>\n";

/// The rewritten text, followed by the message of each finding.
std::string rewritten(const std::string &Text, const Options &Opts = {}) {
  EXPECT_TRUE(mayHoldDispatch(Text, {}));
  DialectRewrite R = rewriteDispatch(Text, lexRaw(Text), {}, Opts);
  std::string Out = EditedText(Text, R.Edits).text();
  for (const Finding &F : R.Findings)
    Out += messageOf(F);
  return Out;
}

TEST(Dispatch, RefusesOneInsideAnother) {
  const std::string Pragma = "#pragma omp target variant dispatch\n";
  EXPECT_THAT(rewritten(Pragma + "{\n" + Pragma + "dgemm(x);\n}"),
              HasSubstr("another dispatch construct encloses it"));
}

TEST(Dispatch, RenamesEachSpelling) {
  for (const auto &[Name, Twin] :
       {std::pair<std::string, std::string>{"cblas_sgemm", "leo_sgemm"},
        {"cblas_zgemm_batch", "leo_zgemm_batch"},
        {"dgemm_", "leo_dgemm_f77"},
        {"CGEMM_BATCH_STRIDED", "leo_cgemm_batch_strided_f77"}})
    EXPECT_EQ(
        rewritten("  #pragma omp dispatch device(d + 1)\n" + Name + "(x);"),
        Header + Twin + "(d + 1, x);");
}

TEST(Dispatch, TakesABlockAndDropsThePointerList) {
  EXPECT_EQ(
      rewritten("#include <mkl.h>\r\n#pragma omp target variant dispatch \\\r\n"
                " use_device_ptr(a), nowait\r\n{ cblas_dgemm(a); }\r\n"),
      "#include <mkl.h>\r\n#include <leo_gemm.h>\r\n"
      "{ leo_dgemm(leo_default_device(), a); }\r\n");
}

TEST(Dispatch, KeepsDependencesAndConditions) {
  EXPECT_EQ(rewritten("#pragma omp dispatch device(1) novariants(n < 4) "
                      "depend(in: a)\ndgemm(a);"),
            Header + "#pragma omp task if(0) default(shared) depend(in: a)\n"
                     "leo_dgemm_f77((n < 4) ? LEO_HOST : 1, a);");
}

TEST(Dispatch, LeavesACallThatSeveralArmsShare) {
  EXPECT_EQ(rewritten("#if A\n#pragma omp dispatch device(0)\n#else\n"
                      "#pragma omp target variant dispatch device(1)\n#endif\n"
                      "cblas_dgemm(a);"),
            Header + "#if A\nLEO_DISPATCH(0)\n#else\nLEO_DISPATCH(1)\n#endif\n"
                     "cblas_dgemm(a);");
}

TEST(Dispatch, KeepsLineNumbersForABuild) {
  EXPECT_EQ(rewritten("#pragma omp dispatch \\\n device(0)\nsgemm(a);",
                      {.ForBuild = true}),
            Header + "#line 1\n\n\nleo_sgemm_f77(0, a);");
}

TEST(Dispatch, StripsToAHostCall) {
  EXPECT_EQ(
      rewritten("#pragma omp dispatch // why\nsgemm(a);", {.Strip = true}),
      "// why\nsgemm(a);");
}

TEST(Dispatch, IgnoresDeadCode) {
  const std::string Text = "#if 0\n#pragma omp dispatch\nf();\n#endif\n";
  EXPECT_EQ(rewritten(Text), Text);
}

TEST(Dispatch, SaysWhatItCannotTranslate) {
  for (const auto &[Text, Why] :
       {std::pair<std::string, std::string>{
            "#pragma omp dispatch\ncblas_daxpy(a);",
            "'cblas_daxpy' is not a gemm"},
        {"#pragma omp dispatch\nx = f(dgemm(a));", "no call of gemm"},
        {"#pragma omp dispatch", "no call of gemm"},
        {"#pragma omp dispatch device(\ndgemm(a);", "'device' is malformed"},
        {"#pragma omp dispatch interop(o)\ndgemm(a);", "is not supported"},
        {"_Pragma(\"omp dispatch\") dgemm(a);", "_Pragma"}}) {
    EXPECT_THAT(rewritten(Text), testing::StartsWith(Text));
    EXPECT_THAT(rewritten(Text), HasSubstr(Why));
  }
  EXPECT_THAT(
      rewritten("#pragma omp dispatch\ndgemm(a);", {.Standalone = true}),
      HasSubstr("--standalone"));
}

} // namespace
