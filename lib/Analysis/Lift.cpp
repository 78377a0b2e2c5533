#include "Analysis/Lift.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

class LiftPlanner {
public:
  LiftPlanner(const Plan &P, const Sighting &S, bool ForGpu,
              llvm::function_ref<bool(const Variable &)> MayChange)
      : P(P), S(S), Parts(*S.Body->Gemm), ForGpu(ForGpu), MayChange(MayChange),
        Result{&Parts} {}

  /// Returns the obstacle, or "".
  std::string run() {
    if (llvm::any_of(Parts.Pieces,
                     [](const auto &Piece) { return Piece.UsesMembers; }) &&
        llvm::none_of(P.Motions, [](const Motion &M) {
          return M.Device.What.Root.Where == Variable::This && M.MustExist &&
                 M.Where == Home::Buffer && !M.Device.What.isPart();
        }))
      return "a kernel uses members of an object that is not moved whole";
    for (const Motion &M : P.Motions)
      if (std::string Why = checkMotion(M); !Why.empty())
        return Why;
    for (const Use &U : S.Body->Uses)
      if (Parts.Values.contains(U.What.Root.Name))
        if (std::string Why = checkValue(U); !Why.empty())
          return "'" + U.What.Text + "' " + Why;
    return "";
  }

  const Plan &P;
  const Sighting &S;
  const Lifting &Parts;
  const bool ForGpu;
  const llvm::function_ref<bool(const Variable &)> MayChange;
  LiftedRegion Result;

private:
  bool usesDevice() const {
    return !Parts.Pieces.empty() || !Parts.Launches.empty();
  }
  bool isQueued() const { return P.Order != Queue::None; }

  std::string checkMotion(const Motion &M) {
    const Object &O = M.Device.What;
    const std::string Name = "'" + O.Text + "'";
    if (M.Where == Home::DeviceOnly || M.Where == Home::Adopted || M.Repeat)
      return Name + " has no buffer that its host address finds";
    if (usesDevice() && (O.isPart() || M.Allocation))
      return "the device works on " + Name + ", which is only a part";
    if (M.Where == Home::Value && O.Type.What != Shape::Array)
      Result.OnHost.insert(O.Text);
    else if (M.Where == Home::Value && isQueued())
      return Name + " is copied when the region is signalled";
    return "";
  }

  /// Whether no piece can change a kept variable under the host's feet.
  bool staysFixed(const Use &U) const {
    return !U.Written && U.What.Root.Where == Variable::Marked &&
           (U.What.Type.What == Shape::Scalar ||
            U.What.Type.What == Shape::Pointer) &&
           !MayChange(U.What.Root);
  }

  std::string checkValue(const Use &U) {
    const Object &O = U.What;
    const Variable &V = O.Root;
    const bool Written = Parts.Written.contains(V.Name);
    const bool IsPointer = O.Type.What == Shape::Pointer;
    const bool IsKept = V.Where == Variable::Marked ||
                        llvm::any_of(P.Kept, [&](const Object &K) {
                          return K.Root.key() == V.key();
                        });
    if (V.Where == Variable::System ||
        (V.Where == Variable::Marked && O.Type.IsConst && !IsPointer))
      return "";
    if (IsKept && (Written || (usesDevice() && !staysFixed(U))))
      return "is kept on the device, which may change it";
    if (V.Where == Variable::This && (isQueued() || Written || !ForGpu))
      return "may change while the region runs";

    // Set says that this directive gives the device the host's value.
    bool IsSet = !IsKept && !IsPointer, ComesBack = false;
    for (const Motion &M : P.Motions) {
      const Object &Moved = M.Device.What;
      if (Moved.Root.key() != V.key())
        continue;
      if (Moved.isPart() && (!ForGpu || isQueued()))
        return "is used through its members";
      // A kernel keeps the value of a pointer that it finds no buffer for.
      if (M.Where == Home::Value && Moved.Type.What == Shape::Pointer &&
          !Moved.isPart() && Parts.HasGemm)
        return "is passed as it is, and may point into the device's heap";
      if (Written && (M.Where == Home::Either ||
                      (Moved.isPart() && !Result.OnHost.contains(Moved.Text))))
        return "is changed in the region";
      if (M.Where == Home::Buffer && V.Where == Variable::This &&
          !Moved.isPart() && !M.In)
        return "has members whose values are the device's own";
      // Copied back late, it would undo what the host has done since.
      if (M.Where == Home::Value && M.IsNamed && M.Out && isQueued() && !ForGpu)
        return "is copied back";
      IsSet |= M.Where == Home::Kept
                   ? M.In && !M.Host && M.Device.Slices.empty()
                   : !IsKept || (M.Attach && M.MustExist);
      ComesBack |= M.Where == Home::Value && M.Out;
    }
    if (!IsSet)
      return "has a value of its own on the device";
    if (Written && !ComesBack && P.isConditional())
      return "keeps the region's change only when that runs on the host";
    if (Written ? !ComesBack : isQueued())
      Result.Private.push_back(O.Text);
    return "";
  }
};

} // namespace

std::string planLifting(Plan &P, const Sighting &S, const Options &Opts,
                        llvm::StringRef Obstacle,
                        llvm::function_ref<bool(const Variable &)> MayChange) {
  const bool ForGpu = !Opts.OffloadArch.empty();
  if (!P.Runs || !S.Body->Gemm || Opts.Standalone ||
      !(ForGpu || S.Body->Gemm->IsOnlyGemm))
    return "";
  LiftPlanner Planner(P, S, ForGpu, MayChange);
  std::string Why =
      S.Body->Gemm->Obstacle.empty() ? Obstacle.str() : S.Body->Gemm->Obstacle;
  if (Why.empty())
    Why = P.IsUncertain ? "part of the region could not be parsed"
                        : Planner.run();
  if (Why.empty())
    P.Lifted = std::move(Planner.Result);
  else if (ForGpu && S.Body->Gemm->HasGemm)
    P.Findings.push_back({Diag::GemmInKernel, S.At.Offset, {Why}});
  return Why;
}

void reconcileKernels(Lifting &Host, Lifting &Device) {
  if (Host.HasGemm || Device.HasGemm)
    return;
  auto Unite = [](std::set<std::string> &A, std::set<std::string> &B) {
    A.insert(B.begin(), B.end());
    B = A;
  };
  Unite(Host.Values, Device.Values);
  Unite(Host.Written, Device.Written);
  for (auto [A, B] : llvm::zip(Host.Pieces, Device.Pieces)) {
    if (!A.IsKernel || A.Reduces || A.NeedsTeams)
      continue;
    Unite(A.Written, B.Written);
    if (A.Captures == B.Captures)
      continue;
    std::set<std::string> Names(A.Captures.begin(), A.Captures.end());
    Names.insert(B.Captures.begin(), B.Captures.end());
    A.Captures = B.Captures = {Names.begin(), Names.end()};
    A.NamesCaptures = B.NamesCaptures = true;
  }
}

} // namespace leo
