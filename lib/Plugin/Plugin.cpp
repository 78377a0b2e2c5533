// A plugin for Clang, with the two mends to its OpenMP that no flag gives.

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

constexpr StringRef Unique = ".__uniq.";

/// Of a kernel, its launch settings, and the host's symbols for it.
bool needsMending(StringRef Name) {
  return Name.contains("__omp_offloading_") && Name.contains(Unique);
}

std::string mended(StringRef Name) {
  const auto [Before, After] = Name.split(Unique);
  const char *Salt = std::getenv("LEO_KERNEL_SALT");
  return (Before + "_" + (Salt ? Salt : "") + "_" + After).str();
}

/// Makes the names of kernels distinct, and valid in PTX.
///
/// A kernel is named after its function, and -funique-internal-linkage-names
/// adds ".__uniq." and a number to that of a static one. ptxas rejects the
/// dots. The number depends only on the source's name, so the wrappers pass a
/// digest of its path and their flags in LEO_KERNEL_SALT. The host finds a
/// kernel by its name, so both passes get the same change.
struct KernelNames : PassInfoMixin<KernelNames> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (GlobalValue &Symbol : M.global_values())
      if (!Symbol.hasLocalLinkage() && needsMending(Symbol.getName()))
        Symbol.setName(mended(Symbol.getName()));
    for (GlobalVariable &Entry : M.globals())
      if (Entry.getSection() == ".llvm.rodata.offloading")
        if (const auto *Name =
                dyn_cast<ConstantDataArray>(Entry.getInitializer());
            Name && needsMending(Name->getAsCString()))
          Entry.setInitializer(ConstantDataArray::getString(
              M.getContext(), mended(Name->getAsCString())));
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

/// A region may have 12 MB of locals. Clang always inlines its host fallback,
/// which puts them in a frame of the host's smaller stack even if it never
/// runs. This leaves the choice to the inliner, and so to
/// -finline-max-stacksize.
struct Fallbacks : PassInfoMixin<Fallbacks> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (M.getModuleFlag("openmp-device"))
      return PreservedAnalyses::all();
    for (Function &F : M)
      if (F.getName().starts_with("__omp_offloading_"))
        F.removeFnAttr(Attribute::AlwaysInline);
    return PreservedAnalyses::none();
  }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "leo2omp", "1", [](PassBuilder &Builder) {
            Builder.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(KernelNames());
                  Passes.addPass(Fallbacks());
                });
          }};
}
