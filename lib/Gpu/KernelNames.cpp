// A plugin for Clang that makes the names of kernels valid in PTX.
//
// A kernel is named after its function, and -funique-internal-linkage-names
// adds ".__uniq." and a number to that of a static one. ptxas rejects the dots,
// and LLVM mends only the names of local symbols. The host finds a kernel by
// its name, so both passes get the same change.

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

/// Of a kernel, and of the variables that hold its launch settings.
bool needsMending(StringRef Name) {
  return Name.starts_with("__omp_offloading_") && Name.contains('.');
}

std::string withoutDots(StringRef Name) {
  std::string Result = Name.str();
  replace(Result, '.', '_');
  return Result;
}

struct KernelNames : PassInfoMixin<KernelNames> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (GlobalValue &Symbol : M.global_values())
      if (!Symbol.hasLocalLinkage() && needsMending(Symbol.getName()))
        Symbol.setName(withoutDots(Symbol.getName()));
    for (GlobalVariable &Entry : M.globals())
      if (Entry.getSection() == ".llvm.rodata.offloading")
        if (const auto *Name =
                dyn_cast<ConstantDataArray>(Entry.getInitializer());
            Name && needsMending(Name->getAsCString()))
          Entry.setInitializer(ConstantDataArray::getString(
              M.getContext(), withoutDots(Name->getAsCString())));
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "leo-kernel-names", "1",
          [](PassBuilder &Builder) {
            Builder.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(KernelNames());
                });
          }};
}
