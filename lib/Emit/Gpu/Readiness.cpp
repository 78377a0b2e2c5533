#include "Emit/Gpu/Readiness.h"
#include "llvm/ADT/STLExtras.h"

namespace leo::gpu {
namespace {

const Facts &devicePass(const Build &B) {
  return B.Device ? *B.Device : B.Host;
}

bool isCopiedIn(const Item &I) {
  return (I.Way == Direction::In || I.Way == Direction::InOut) &&
         !(I.Mods.Length && I.Mods.Length->is(0));
}

} // namespace

Readiness::Readiness(llvm::ArrayRef<Build *> Builds, const Options &Opts)
    : Opts(Opts) {
  for (const Build *B : Builds)
    if (!Opts.OffloadArch.empty() &&
        (Passes.empty() || Passes.back()->Main != B->Host.Main))
      OnDevice.add(*Passes.emplace_back(&devicePass(*B)));
}

/// The card could not follow such a pointer either, unless the program had put
/// a device address in it. The CPU device can, and so hides the fault.
std::optional<Cause>
Readiness::findHostPointer(const View &V, const DeviceCode &In,
                           const Routine &Body,
                           llvm::ArrayRef<Span> Device) const {
  std::set<std::string> Translated, Named, Copied;
  bool CopiesObject = false;
  auto Copy = [&](const Object &O) {
    if (O.Type.HoldsPointers)
      Copied.insert(pointerUse(O.Text + "[]"));
    CopiesObject |= In.WithPointers.contains(O.Root.Declared);
  };
  for (const auto &[I, Objects] : llvm::zip(V.S.D.Items, V.S.Objects)) {
    const Object &O = Objects.second.value_or(Objects.first);
    Named.insert(O.Root.Name);
    if (O.isPart())
      Translated.insert(pointerUse(O.Path.substr(O.Path.rfind('.') + 1)));
    else if (isCopiedIn(I) && !I.Mods.Extent)
      Copy(O);
  }
  for (const Use &U : V.S.Body->Uses)
    if (!Named.contains(U.What.Root.Name))
      Copy(U.What);
  if (!CopiesObject && Copied.empty())
    return std::nullopt;
  OnDevice.find(
      In, Body, Device,
      [&](const Trait &T) {
        if (T.Kinds & Trait::PointerStore)
          Translated.insert(T.What);
        return false;
      },
      false);
  return OnDevice.find(
      In, Body, Device,
      [&](const Trait &T) {
        return T.Kinds & Trait::PointerLoad && !Translated.contains(T.What) &&
               (T.What.ends_with("[]'") ? Copied.contains(T.What)
                                        : CopiesObject);
      },
      false);
}

void Readiness::check(llvm::ArrayRef<View> Views, const Lifting *Parts,
                      Rewrite &Out) const {
  const auto V =
      llvm::find_if(Views, [](const View &V) { return !V.S.Failure; });
  std::string &Verdict = Out.Constructs.back().Gpu;
  if (Opts.OffloadArch.empty() || V->S.D.What != Directive::Offload)
    return Verdict.clear();
  const Facts &Pass = devicePass(*V->In);
  const unsigned Faults =
      Trait::NoCompile | Trait::NoLink |
      (Opts.OffloadArch.starts_with("gfx") ? Trait::NoAmdLink : 0U);
  auto Report = [&](Diag Id, const char *Name, const std::string &Why) {
    Out.Findings.insert({Id, V->S.At.Offset, {Why}});
    Verdict = Name;
  };
  std::string Doubt;
  const std::vector<Span> Device = deviceSpans(Parts);
  std::vector<const Routine *> Bodies;
  for (const auto &[At, Region] :
       llvm::make_range(Pass.Gpu->Regions.equal_range(V->S.At)))
    llvm::append_range(Bodies, bodiesOf(*Pass.Gpu, Region, Parts));
  for (const Routine *Body : Bodies) {
    // A compiler sees one file at a time, so a callee elsewhere is no news.
    std::optional<Cause> Why =
        OnDevice.find(*Pass.Gpu, *Body, Device, Faults, !Opts.ForBuild);
    if (Why && Why->IsUnseen && !Opts.WholeProject)
      Doubt = "it " + std::exchange(Why, std::nullopt)->Chain;
    if (!Why)
      Why = findHostPointer(*V, *Pass.Gpu, *Body, Device);
    if (Why)
      return Report(Diag::CpuOnly, "cpu-only", "this region " + Why->Chain);
  }
  if (!Pass.MissingHeaders.empty())
    Doubt = "the header '" + Pass.MissingHeaders.front() + "' was not found";
  else if (!Pass.Errors.empty())
    Doubt = "its file has an error" +
            placeOf({Pass.Errors.front().first,
                     Pass.Errors.front().second.Offset}) +
            ": " + Pass.Errors.front().second.Args.front();
  if (!Doubt.empty() && !Opts.ForBuild)
    Report(Diag::GpuUnchecked, "unchecked", Doubt);
  else if (Verdict.empty())
    Verdict = "ready";
}

void Readiness::checkFunctions(Rewrites &Out) const {
  const Program OwnUnit;
  for (const Facts *Pass : Passes)
    for (const auto &[Key, F] : Pass->Gpu->Functions)
      if (const auto Why = F.IsAlwaysCompiled
                               ? OwnUnit.find(*Pass->Gpu, F, Everything,
                                              Trait::NoCompile, false)
                               : std::nullopt)
        Out[F.At.File].Findings.insert(
            {Diag::CpuOnly, F.At.Offset, {F.Name + " " + Why->Chain}});
}

} // namespace leo::gpu
