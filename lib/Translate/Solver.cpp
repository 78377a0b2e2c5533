#include "Translate/Solver.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

constexpr int MaxTrials = 2000;

bool isDeviceMacro(llvm::StringRef Name) {
  return llvm::is_contained(DeviceMacros, Name);
}

/// System headers would not survive a change to the compiler's own macros.
bool isReserved(llvm::StringRef Name) {
  return Name == "defined" || Name == "true" || Name == "false" ||
         llvm::any_of(
             std::initializer_list<const char *>{
                 "__cplusplus", "__INTEL", "__ICC",   "__ICL",     "__GNU",
                 "__clang",     "__STDC",  "__has_",  "_OPENMP",   "_WIN",
                 "__WIN",       "_MSC",    "__APPLE", "__MACH",    "__linux",
                 "__unix",      "__x86",   "__i386",  "__SSE",     "__AVX",
                 "__FMA",       "__CUDA",  "__NV",    "__PGI",     "__MINGW",
                 "__CYGWIN",    "__ARM",   "__arm",   "__powerpc", "_CRAY",
                 "__cilk"},
             [&](const char *Prefix) { return Name.starts_with(Prefix); });
}

} // namespace

std::optional<long> Solver::usual(llvm::StringRef Name) const {
  const auto Found = Values.find(Name);
  return Found == Values.end() ? std::nullopt : std::optional(Found->second);
}

std::vector<Solver::Goal> Solver::goalsOf(llvm::ArrayRef<const Arm *> Arms) {
  std::vector<Goal> Goals;
  for (const Arm *Wanted : Arms)
    for (const auto &A : Wanted->Group->Arms) {
      // An include guard's macro is defined by the end, but not on entry.
      if (A->Kind != Arm::Otherwise &&
          !(A->Group->DefinesItsMacro &&
            Wanted == A->Group->Arms.front().get() &&
            A->Kind == Arm::Undefined))
        Goals.push_back({A.get(), A.get() == Wanted});
      if (A.get() == Wanted)
        break;
    }
  return Goals;
}

bool Solver::solve(llvm::ArrayRef<Goal> Goals) {
  for (; !Goals.empty(); Goals = Goals.drop_front()) {
    const auto Condition = Goals.front().Tested->condition();
    // The last name is settled first, so that in `MODE == FAST` it is MODE
    // that changes.
    const auto Open =
        llvm::find_if(llvm::reverse(Condition), [&](const RawToken &T) {
          return T.isWord() && !isReserved(T.Text) &&
                 !Chosen.contains(T.Text.str());
        });
    if (Open == Condition.rend()) {
      if (Goals.front().Tested->evaluate([&](llvm::StringRef Name) {
            const auto Found = Chosen.find(Name.str());
            return Found == Chosen.end() ? usual(Name) : Found->second;
          }) != Goals.front().Holds)
        return false;
      continue;
    }
    std::vector<std::optional<long>> Options = {usual(Open->Text), 1,
                                                std::nullopt};
    for (const RawToken &T : Condition)
      if (long Number = usual(T.Text).value_or(0);
          usual(T.Text) || !T.Text.rtrim("uUlL").getAsInteger(0, Number))
        llvm::append_values(Options, Number, Number + 1, Number - 1);
    Options.emplace_back(0);
    const std::string Name = Open->Text.str();
    for (auto Value = Options.begin(); Value != Options.end() && --Budget > 0;
         ++Value) {
      Chosen[Name] = *Value;
      if (std::find(Options.begin(), Value, *Value) == Value && solve(Goals))
        return true;
    }
    Chosen.erase(Name);
    return false;
  }
  return true;
}

bool Solver::require(llvm::ArrayRef<const Arm *> Arms) {
  // Both passes are parsed, so each requirement may choose its own.
  std::erase_if(Chosen,
                [](const auto &Entry) { return isDeviceMacro(Entry.first); });
  const std::vector<Goal> Goals = goalsOf(Arms);
  Budget = MaxTrials + int(Goals.size());
  return solve(Goals);
}

void Solver::insist(llvm::ArrayRef<const Arm *> Arms) {
  PinsAll = true;
  std::vector<Goal> Met;
  for (const Goal &G : goalsOf(Arms)) {
    Met.push_back(G);
    Chosen.clear();
    Budget = MaxTrials;
    if (solve(Met))
      continue;
    Met.pop_back();
    Forced.try_emplace(G.Tested->conditionText(), G.Holds);
  }
  Chosen.clear();
  Budget = MaxTrials;
  solve(Met);
}

Configuration Solver::configuration() const {
  Configuration C{{}, Forced};
  for (const auto &[Name, Value] : Chosen)
    if (!isDeviceMacro(Name) && (Value != usual(Name) || (PinsAll && !Value)))
      C.Pins.emplace(Name, Value);
  return C;
}

} // namespace leo
