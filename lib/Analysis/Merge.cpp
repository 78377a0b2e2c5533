#include "Analysis/Merge.h"
#include "Analysis/Lift.h"
#include "Analysis/Residents.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

void combine(Use &Into, const Use &From, bool WithMembers) {
  Into.Written |= From.Written;
  Into.PointeeWritten |= From.PointeeWritten;
  Into.Whole |= From.Whole;
  Into.AssignedFirst &= From.AssignedFirst;
  for (const Use &M :
       WithMembers ? llvm::ArrayRef(From.Members) : llvm::ArrayRef<Use>()) {
    const auto Found = llvm::find_if(
        Into.Members, [&](const Use &N) { return N.What.Path == M.What.Path; });
    if (Found == Into.Members.end())
      Into.Members.push_back(M);
    else
      combine(*Found, M, false);
  }
}

std::vector<std::string> captures(const Region &R) {
  std::vector<std::string> Names;
  for (const Use &U : R.Uses)
    if (U.What.Root.Where != Variable::Marked)
      Names.push_back(U.What.Text);
  return Names;
}

void mergeDevicePass(View &V, const Sighting &Device) {
  Sighting &S = V.S;
  if (S.Failure || !S.Body)
    return;
  if (Device.Failure || !Device.Body) {
    S.Failure = Device.Failure;
    return;
  }
  auto Differs = [&](const Object &O) {
    S.Failure = {Diag::LayoutDiffers, S.At.Offset, {O.Text}};
  };
  auto Compare = [&](const Object &A, const Object &B) {
    if (A.Type.What != B.Type.What ||
        (A.Type.Size && B.Type.Size && A.Type.Size != B.Type.Size))
      Differs(A);
  };
  for (const auto &[A, B] : llvm::zip(S.Objects, Device.Objects))
    Compare(A.first, B.first);
  V.DeviceEnd = Device.Body->End;
  std::optional<Lifting> OnDevice = Device.Body->Gemm;
  if (S.Body->Gemm && OnDevice &&
      llvm::all_of(Device.Body->Uses, [&](const Use &U) {
        const Variable &Root = U.What.Root;
        return Root.Where == Variable::Marked || !Root.Declared ||
               V.In->Host.reaches(Root.Declared);
      }))
    reconcileKernels(*S.Body->Gemm, *OnDevice);
  if (S.Body->Gemm != OnDevice)
    S.Body->Gemm =
        Lifting{"the region or a helper differs under __MIC__",
                (S.Body->Gemm && S.Body->Gemm->HasGemm) ||
                    (Device.Body->Gemm && Device.Body->Gemm->HasGemm)};
  V.CapturesDiffer = captures(*S.Body) != captures(*Device.Body);
  S.Body->HasCalls |= Device.Body->HasCalls;
  for (const Use &U : Device.Body->Uses) {
    const auto Same = llvm::find_if(S.Body->Uses, [&](const Use &Own) {
      return Own.What.Text == U.What.Text;
    });
    const Variable &Root = U.What.Root;
    if (Same != S.Body->Uses.end()) {
      if (!U.What.Type.IsConst || Root.Where != Variable::Marked)
        Compare(Same->What, U.What);
      combine(*Same, U, true);
    } else if (!Root.Declared || V.In->Host.reaches(Root.Declared)) {
      S.Body->Uses.push_back(U);
    } else if (Root.Where != Variable::Marked &&
               !(U.What.Type.IsConst && U.What.Type.What == Shape::Scalar)) {
      Differs(U.What);
    }
  }
  for (const Use &U : S.Body->Uses)
    if (const Variable &Root = U.What.Root;
        Root.Declared && !findUse(Device, Root) &&
        !V.In->Device->reaches(Root.Declared))
      Differs(U.What);
}

/// Copying a value that this configuration does not use changes nothing, and
/// spares the directive a version for each configuration.
void shareUses(std::vector<View> &Views) {
  Sighting All;
  All.Body.emplace();
  bool CapturesDiffer = false;
  for (const View &V : Views) {
    if (V.S.Failure)
      continue;
    All.NeedsBraces |= V.S.NeedsBraces;
    CapturesDiffer |= V.CapturesDiffer;
    if (!V.S.Body)
      continue;
    All.Body->HasCalls |= V.S.Body->HasCalls;
    All.Body->IsUncertain |= V.S.Body->IsUncertain;
    for (const Use &U : V.S.Body->Uses)
      if (const Use *Known = findUse(All, U.What.Root))
        combine(const_cast<Use &>(*Known), U, false);
      else
        All.Body->Uses.push_back(U);
  }
  for (View &V : Views) {
    V.S.NeedsBraces = All.NeedsBraces;
    if (V.S.Failure || !V.S.Body)
      continue;
    V.CapturesDiffer = CapturesDiffer;
    V.S.Body->HasCalls = All.Body->HasCalls;
    V.S.Body->IsUncertain = All.Body->IsUncertain;
    for (const Use &U : All.Body->Uses) {
      const Variable &Root = U.What.Root;
      if (const Use *Own = findUse(V.S, Root))
        combine(const_cast<Use &>(*Own), U, false);
      else if (Root.Where == Variable::System || Root.Where == Variable::This ||
               (Root.Where != Variable::Marked &&
                U.What.Type.What != Shape::Pointer &&
                V.In->Host.reaches(Root.Declared)))
        V.S.Body->Uses.push_back(U);
    }
  }
}

/// A configuration that was made up to reach some other arm may lack what this
/// directive needs. No build can use it then, so it has no say.
void dropInvalidBuilds(std::vector<View> &Views) {
  auto IsInvalid = [](const View &V) {
    return V.S.Failure &&
           llvm::is_contained({Diag::MalformedDirective, Diag::UnknownClause,
                               Diag::UnknownItem, Diag::Unparsed,
                               Diag::MisplacedDirective},
                              V.S.Failure->Id);
  };
  if (!llvm::all_of(Views, IsInvalid))
    std::erase_if(Views, IsInvalid);
}

/// A region is certain if each of its arms was parsed without error in some
/// build. The errors of a configuration that was made up then do not count.
void checkCoverage(std::vector<View> &Views) {
  std::vector<const Build *> Clean;
  for (const View &V : Views)
    if (!V.S.Failure && V.S.Body && !V.S.Body->IsUncertain)
      Clean.push_back(V.In);
  for (View &V : Views) {
    if (V.S.Failure || !V.S.Body)
      continue;
    V.S.Body->IsUncertain = Clean.empty();
    for (const ArmGroup *G : groupsInside(V.S))
      for (const auto &A : G->Arms)
        V.S.Body->IsUncertain |=
            !A->Dead && !V.S.At.File->tokens(A->Begin + 1, A->End).empty() &&
            llvm::none_of(Clean,
                          [&](const Build *B) { return B->takes(A.get()); });
  }
}

} // namespace

std::vector<const ArmGroup *> groupsAffecting(const Sighting &S,
                                              const Facts &F) {
  std::vector<const ArmGroup *> Found;
  auto Add = [&](Position At) {
    const size_t Outermost = Found.size();
    for (const Arm *A = At.arm();
         A && !(At.File == S.At.File && A->holds(S.At.Offset)); A = A->Parent)
      if (!A->Group->DefinesItsMacro && !A->Dead &&
          !llvm::is_contained(Found, A->Group))
        Found.insert(Found.begin() + Outermost, A->Group);
  };
  for (const std::string &Name : llvm::concat<const std::string>(
           llvm::ArrayRef(S.D.SyntaxMacros),
           S.Body ? llvm::ArrayRef(S.Body->Macros)
                  : llvm::ArrayRef<std::string>())) {
    const auto [First, Last] = F.Definitions.equal_range(Name);
    for (const auto &Entry : llvm::make_range(First, Last))
      Add(Entry.second);
  }
  for (const auto &[Own, Into] : S.Objects) {
    Add(Own.Root.Declared);
    if (Into)
      Add(Into->Root.Declared);
  }
  for (const Use &U :
       S.Body ? llvm::ArrayRef(S.Body->Uses) : llvm::ArrayRef<Use>())
    Add(U.What.Root.Declared);
  return Found;
}

std::vector<const ArmGroup *> groupsInside(const Sighting &S) {
  std::vector<const ArmGroup *> Found;
  if (!S.Body)
    return Found;
  const auto &All = S.At.File->conditionals().groups();
  for (auto G = llvm::partition_point(
           All, [&](const auto &Each) { return Each->begin() < S.At.Offset; });
       G != All.end() && (*G)->begin() < S.Body->End; ++G) {
    // Skip those in an arm that excludes the directive.
    const Arm *Outer = (*G)->Arms.front()->Parent;
    while (Outer && Outer->Group->begin() > S.At.Offset)
      Outer = Outer->Parent;
    if (!Outer || Outer->holds(S.At.Offset))
      Found.push_back(G->get());
  }
  return Found;
}

std::map<Position, std::vector<View>>
mergeSightings(llvm::ArrayRef<Build *> Builds, bool AllConfigurations) {
  std::map<Position, std::vector<View>> Sites;
  for (Build *B : Builds) {
    std::multimap<Position, Sighting *> OnDevice;
    if (B->Device)
      for (Sighting &S : B->Device->Sightings)
        OnDevice.emplace(S.At, &S);
    for (Sighting &S : B->Host.Sightings) {
      const Position At = S.At;
      View &V = Sites[At].emplace_back(B, std::move(S));
      if (const auto Twin = OnDevice.lower_bound(At);
          Twin != OnDevice.end() && Twin->first == At) {
        mergeDevicePass(V, *Twin->second);
        OnDevice.erase(Twin);
      } else if (B->Device && V.S.D.What == Directive::Offload &&
                 !V.S.Failure) {
        V.S.Failure = {Diag::MisplacedDirective,
                       At.Offset,
                       {"it is not compiled under __MIC__, so the device has "
                        "no code for it"}};
      }
    }
    for (const auto &[At, S] : OnDevice)
      Sites[At].emplace_back(B, std::move(*S));
  }
  for (auto &[At, Views] : Sites) {
    dropInvalidBuilds(Views);
    if (AllConfigurations)
      checkCoverage(Views);
    if (Views.size() > 1)
      shareUses(Views);
  }
  return Sites;
}

} // namespace leo
