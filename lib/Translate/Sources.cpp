#include "Translate/Sources.h"
#include "Dialect/Dialect.h"
#include "Gemm/Dispatch.h"
#include "Source/Search.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace leo {

bool mayNeedTranslation(llvm::StringRef Text, const IccMeaning &Icc) {
  return mayHoldLeo(Text) || mayHoldDialect(Text, Icc) ||
         mayHoldDispatch(Text, Icc) || Icc.MarkEverything ||
         !Icc.DeviceFlags.empty() ||
         (Icc.NoOffload && mentions(Text, "__INTEL_OFFLOAD"));
}

static bool mayHoldLeoOrDialect(llvm::StringRef Text, const IccMeaning &Icc) {
  return mayHoldLeo(Text) || mayHoldDialect(Text, Icc);
}

SourceFile *Sources::load(llvm::StringRef Path, const IccMeaning &Icc) {
  llvm::SmallString<256> Real;
  if (llvm::sys::fs::real_path(Path, Real))
    return nullptr;
  std::unique_lock Guard(Lock);
  Entry &E = Entries[Real.str().str()];
  Guard.unlock();
  std::call_once(E.Once, [&] {
    const auto Bytes = llvm::MemoryBuffer::getFile(Real);
    if (!Bytes)
      return;
    E.File = std::make_unique<SourceFile>(Real.str().str(),
                                          (*Bytes)->getBuffer().str());
    E.File->Owned = !R.Owns || R.Owns(Real);
    // The dialect's pass is also the one that enforces the nesting limit.
    for (auto [Test, Pass] : {std::pair{&mayHoldLeoOrDialect, &rewriteDialect},
                              {mayHoldDispatch, rewriteDispatch}})
      if (Test(E.File->text(), Icc)) {
        DialectRewrite Result =
            Pass(E.File->text(), E.File->tokens(), Icc, R.Opts);
        E.File->rewrite(std::move(Result.Edits), std::move(Result.Findings));
      }
  });
  return E.File.get();
}

std::vector<SourceFile *> Sources::all() const {
  std::vector<SourceFile *> Files;
  for (const auto &[Path, E] : Entries)
    if (E.File)
      Files.push_back(E.File.get());
  return Files;
}

} // namespace leo
