#include "Emit/Variants.h"
#include "Emit/Rewrite.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

using Signature = std::vector<const Arm *>;

Signature signatureOf(const View &V, llvm::ArrayRef<const ArmGroup *> Groups) {
  Signature Arms;
  for (const ArmGroup *G : Groups) {
    const auto Taken = llvm::find_if(G->Arms, [&](const auto &A) {
      return V.In->Host.Taken.contains(A.get());
    });
    Arms.push_back(Taken == G->Arms.end() ? nullptr : Taken->get());
  }
  return Arms;
}

/// The conditionals that may account for a difference, outermost first.
std::vector<const ArmGroup *> candidates(llvm::ArrayRef<View> Views) {
  llvm::SetVector<const ArmGroup *> Groups;
  for (const View &V : Views)
    Groups.insert_range(groupsAffecting(V.S, V.In->Host));
  for (const View &V : Views)
    Groups.insert_range(groupsInside(V.S));
  Groups.remove_if([](const ArmGroup *G) { return G->DefinesItsMacro; });
  return {Groups.begin(), Groups.end()};
}

} // namespace

std::optional<Lowering>
chooseByConfiguration(llvm::ArrayRef<View> Views,
                      llvm::ArrayRef<Lowering> Versions) {
  auto Same = [](const Lowering &A, const Lowering &B) {
    return A.Before == B.Before && A.After == B.After;
  };
  if (llvm::all_of(Versions, [&](const Lowering &L) {
        return Same(L, Versions.front());
      }))
    return Versions.front();

  auto Explains = [&](llvm::ArrayRef<const ArmGroup *> Groups) {
    std::map<Signature, const Lowering *> Seen;
    return llvm::all_of(llvm::zip(Views, Versions), [&](const auto &Pair) {
      const auto &[V, L] = Pair;
      return Same(*Seen.try_emplace(signatureOf(V, Groups), &L).first->second,
                  L);
    });
  };
  std::vector<const ArmGroup *> Groups = candidates(Views);
  if (!Explains(Groups))
    return std::nullopt;
  for (size_t I = Groups.size(); I-- > 0;) {
    std::vector<const ArmGroup *> Fewer = Groups;
    Fewer.erase(Fewer.begin() + I);
    if (Explains(Fewer))
      Groups = Fewer;
  }

  // A view that never reached a group has the weaker condition, so goes last.
  std::vector<std::pair<Signature, const Lowering *>> Cases;
  for (const auto &[V, L] : llvm::zip(Views, Versions))
    if (Signature S = signatureOf(V, Groups);
        !llvm::is_contained(llvm::make_first_range(Cases), S))
      Cases.emplace_back(std::move(S), &L);
  llvm::stable_sort(Cases, [](const auto &A, const auto &B) {
    return llvm::count(A.first, nullptr) < llvm::count(B.first, nullptr);
  });
  size_t Combinations = 1;
  for (const ArmGroup *G : Groups)
    Combinations = std::min(Combinations * G->Arms.size(), Views.size() + 1);

  Lowering Chain;
  const Position At = Views.front().S.At;
  for (const auto &[I, Case] : llvm::enumerate(Cases)) {
    std::vector<std::string> Terms;
    for (const Arm *Taken : Case.first)
      for (const Arm *A = Taken; A; A = A->Parent) {
        const Arm *Own = At.arm();
        while (Own && Own != A)
          Own = Own->Parent;
        if (!Own && !A->Group->DefinesItsMacro)
          Terms.push_back(A->guard());
      }
    const bool IsLast = Terms.empty() ||
                        (I + 1 == Cases.size() && Cases.size() >= Combinations);
    const std::string Head =
        IsLast ? "#else\n"
               : (I ? "#elif " : "#if ") + conjunction(Terms) + "\n";
    Chain.Before += Head + Case.second->Before;
    Chain.After += Head + Case.second->After;
    if (!IsLast && I + 1 == Cases.size())
      Chain.Before += "#else\n" + errorLine({Diag::UnreachedArm});
  }
  Chain.Before += "#endif\n";
  const bool AnyAfter = llvm::any_of(
      Versions, [](const Lowering &L) { return !L.After.empty(); });
  Chain.After = AnyAfter ? Chain.After + "#endif\n" : "";
  return Chain;
}

} // namespace leo
