#include "Driver/Toolchain.h"
#include "Driver/Config.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace leo {
namespace {

constexpr StringRef SystemFolders[] = {"/usr/include", "/usr/local/include",
                                       "/usr/include/" LEO_MULTIARCH};

void appendList(Words &To, StringRef List) {
  for (StringRef Word : split(List, ';'))
    if (!Word.empty())
      To.push_back(Word.str());
}

Words targetFlags(const BuildTarget &Target, StringRef ForCpu) {
  Words Flags;
  if (Target.Offload && Target.Arch.empty())
    appendList(Flags, ForCpu);
  else if (Target.Offload)
    Flags = {"--offload-arch=" + Target.Arch, "-foffload-lto"};
  return Flags;
}

std::string deviceRuntimeFolder(StringRef Arch) {
  return installedPath(Arch.starts_with("gfx")
                           ? "lib/leo2omp/amdgcn-amd-amdhsa"
                           : "lib/leo2omp/nvptx64-nvidia-cuda");
}

} // namespace

std::string installedPath(StringRef Relative) {
  static const std::string Tool = sys::fs::getMainExecutable(
      "leo2omp", reinterpret_cast<void *>(&installedPath));
  SmallString<256> Path(sys::path::parent_path(sys::path::parent_path(Tool)));
  sys::path::append(Path, Relative);
  return std::string(Path);
}

Words languageFlags(const BuildTarget &Target) {
  Words Flags = {"-isystem", installedPath("include/leo2omp")};
  appendList(Flags, LEO_LANGUAGE_FLAGS);
  if (Target.Offload)
    Flags.push_back(LEO_OFFLOAD_MACRO);
  return Flags;
}

Words hostFlags(const BuildTarget &Target) {
  Words Flags;
  appendList(Flags, LEO_OPENMP_FLAGS);
  append(Flags, languageFlags(Target));
  return Flags;
}

Words deviceFlags(const BuildTarget &Target) {
  Words Flags = targetFlags(Target, LEO_CPU_DEVICE_FLAG);
  if (Target.Offload)
    appendList(Flags, LEO_DEVICE_FLAGS);
  if (Target.Offload && !Target.Arch.empty())
    Flags.push_back("-DLEO_GPU");
  if (Target.Offload && (Target.Runtime || !Target.Arch.empty()))
    Flags.push_back("-fpass-plugin=" + installedPath("lib/libleo_plugin.so"));
  return Flags;
}

Words linkFlags(const BuildTarget &Target) {
  Words Flags = {"-fopenmp"};
  if (Target.Runtime) {
    std::string Folder = installedPath("lib");
    append(Flags, {"-L" + Folder, "-Wl,-rpath," + Folder});
    appendList(Flags, LEO_RUNTIME_FLAGS);
    if (Target.Offload && Target.Arch.empty())
      appendList(Flags, LEO_DEVICE_RUNTIME_FLAGS);
  } else {
    appendList(Flags, LEO_STANDALONE_FLAGS);
  }
  append(Flags, targetFlags(Target, LEO_CPU_LINK_FLAGS));
  if (Target.Offload && !Target.Arch.empty())
    append(Flags,
           {"-Wl,--should-extract=" + Target.Arch,
            "-Wl,--device-linker=-L" + deviceRuntimeFolder(Target.Arch)});
  appendList(Flags, LEO_LIBRARY_FLAGS);
  return Flags;
}

Words sanitizerFlags(ArrayRef<std::string> Flags) {
  StringRef Name;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-fsanitize="))
      Name = Flag.contains("address")  ? "asan"
             : Flag.contains("thread") ? "tsan"
             : Name.empty()            ? "ubsan_standalone"
                                       : Name;
  if (Name.empty())
    return {};
  const std::string Folder = LEO_RESOURCE_DIR "/lib/linux";
  return {"-fno-sanitize-link-runtime", "-Wl,-rpath," + Folder,
          (Folder + "/libclang_rt." + Name + "-x86_64.so").str()};
}

Error checkDeviceRuntime(const BuildTarget &Target) {
  const std::string Library =
      deviceRuntimeFolder(Target.Arch) + "/libompdevice.a";
  if (!Target.Offload || Target.Arch.empty() || sys::fs::exists(Library))
    return Error::success();
  return createStringError("linking for " + Target.Arch + " needs " + Library +
                           ", which Debian does not ship; run `make "
                           "device-runtime` in leo2omp's source folder");
}

Words withCommonImage(ArrayRef<std::string> Flags) {
  if (!is_contained(Flags, LEO_CPU_DEVICE_FLAG))
    return Flags;
  Words Result;
  StringRef Processor;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-march="))
      Processor = Flag;
    else
      Result.push_back(Flag.str());
  if (Processor.empty())
    return Result;

  auto Tell = [&](const char *Option, const Twine &Value) {
    append(Result, {"-Xclang", Option, "-Xclang", Value.str()});
  };
  if (Processor == "native") {
    Processor = sys::getHostCPUName();
    bool Narrowed =
        any_of(Flags, [](StringRef Flag) { return Flag.starts_with("-mno-"); });
    for (const auto &[Name, Present] : sys::getHostCPUFeatures())
      if (Present ? !Narrowed : !is_contained(Flags, ("-m" + Name).str()))
        Tell("-target-feature", (Present ? "+" : "-") + Name);
  }
  Tell("-target-cpu", Processor);
  if (!Processor.starts_with("x86-64")) // These are levels, not processors.
    Result.insert(Result.begin(), ("-mtune=" + Processor).str());
  return Result;
}

bool isSystemFolder(StringRef Folder) {
  return is_contained(SystemFolders, Folder.rtrim('/'));
}

bool isCompilerHeader(StringRef Name) {
  return sys::fs::exists(installedPath("include/leo2omp") + "/" + Name) ||
         sys::fs::exists(LEO_RESOURCE_DIR "/include/" + Name);
}

bool isSystemHeader(StringRef Name) {
  // The C++ library's headers are those with no extension.
  return !sys::path::has_extension(Name) || isCompilerHeader(Name) ||
         any_of(SystemFolders, [&](StringRef Folder) {
           return sys::fs::exists(Folder + "/" + Name);
         });
}

} // namespace leo
