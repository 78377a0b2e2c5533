// Fuzzes the parsers of LEO's directives and of OpenMP's dispatch constructs.
// The input is a source file, so its own macros take part.

#include "Gemm/Dispatch.h"
#include "Rewriting.h"
#include "Syntax/Parser.h"
#include "Syntax/PragmaOperators.h"
#include "llvm/ADT/StringMap.h"

using namespace leo;

static Macro readMacro(const Outline::Define &D) {
  Macro M;
  llvm::ArrayRef<RawToken> Body = D.body();
  if (!D.parameters().empty()) {
    M.Parameters.emplace();
    while (!Body.empty()) {
      const RawToken &T = Body.consume_front();
      if (T.is(")"))
        break;
      M.IsVariadic |= T.is("...");
      if (T.isWord() || T.is("..."))
        M.Parameters->push_back(T.isWord() ? T.Text.str() : "__VA_ARGS__");
    }
  }
  M.Body = toTokens(Body);
  return M;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  SourceFile File("fuzz.c", {Data, Size});
  llvm::StringMap<Macro> Macros;
  for (const Outline::Define &D : File.outline().Defines)
    Macros[D.name()] = readMacro(D);
  MacroExpander Expander([&](llvm::StringRef Name) {
    const auto Found = Macros.find(Name);
    return Found == Macros.end() ? nullptr : &Found->second;
  });
  for (const Outline::Pragma &P : File.outline().Pragmas)
    if (P.isAttribute())
      parseAttributeDirective(toTokens(P.Words), Expander);
    else
      parseDirective(toTokens(P.Words), Expander);
  for (const Outline::Operator &O : File.outline().Operators)
    expandPragmaOperators(toTokens(File.tokens(O.Begin, O.End)), Expander);
  for (const auto &Group : File.conditionals().groups())
    Group->Arms.front()->evaluate([](llvm::StringRef) { return 1; });
  applyRewrite(File, rewriteDispatch(File.text(), File.tokens(), {}, {}));
  return 0;
}
