// Fuzzes the rewriter of array notation and the rest of Intel's dialect.

#include "Rewriting.h"

using namespace leo;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  SourceFile File("fuzz.c", {Data, Size});
  IccMeaning Icc;
  Icc.Restrict = Size & 1;
  Icc.NoOffload = Size & 2;
  applyRewrite(File, rewriteDialect(File.text(), File.tokens(), Icc, {}));
  return 0;
}
