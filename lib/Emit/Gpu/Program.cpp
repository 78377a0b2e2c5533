#include "Emit/Gpu/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace leo::gpu {

std::string placeOf(Position At) {
  return !At ? ""
             : " (" + llvm::sys::path::filename(At.File->Path).str() + ":" +
                   std::to_string(At.File->lineOf(At.Offset)) + ")";
}

std::vector<Span> deviceSpans(const Lifting *Parts) {
  if (!Parts)
    return {Everything};
  std::vector<Span> Spans;
  for (const Lifting::Piece &P : Parts->Pieces)
    Spans.push_back({P.Begin, P.End});
  for (const auto &[Name, Function] : Parts->Copies)
    for (const Lifting::Piece &P : Function.Pieces)
      Spans.push_back({P.Begin, P.End});
  return Spans;
}

std::vector<const Routine *>
bodiesOf(const DeviceCode &In, const RegionCode &Region, const Lifting *Parts) {
  std::vector<const Routine *> Bodies = {&Region.Body};
  if (Parts && !Parts->Copies.empty())
    for (const auto &[Key, F] : In.Functions)
      if (F.At.File == Region.Body.At.File &&
          Parts->Copies.contains(F.At.Offset))
        Bodies.push_back(&F);
  return Bodies;
}

void Program::add(const Facts &Pass) {
  Taken.insert_range(Pass.Taken);
  Escaping.insert(Pass.Gpu->Escaping.begin(), Pass.Gpu->Escaping.end());
  for (const auto &[Key, Function] : Pass.Gpu->Functions)
    if (Function.IsExternal)
      External[Key].emplace_back(Pass.Gpu.get(), &Function);
}

std::optional<Cause> Program::find(
    const DeviceCode &In, const Routine &Start, llvm::ArrayRef<Span> Parts,
    llvm::function_ref<bool(const Trait &)> Wanted, bool UnseenCounts) const {
  struct Node {
    Definition Body;
    const Call *From;
    size_t Caller;
  };
  std::vector<Node> Queue = {{{&In, &Start}, nullptr, 0}};
  llvm::DenseSet<const Routine *> Seen;
  auto Chain = [&](size_t Index, std::string Text) {
    for (; Index; Index = Queue[Index].Caller)
      Text.insert(0, "calls '" + Queue[Index].From->Name + "'" +
                         placeOf(Queue[Index].From->At) + ", which ");
    return Text;
  };
  std::optional<Cause> Unseen;
  for (size_t I = 0; I < Queue.size(); ++I) {
    const auto [Unit, Body] = Queue[I].Body;
    auto Counts = [&](Position At) {
      return I ||
             llvm::any_of(Parts, [&](Span S) { return S.holds(At.Offset); });
    };
    for (const Trait &T : Body->Traits)
      if (Counts(T.At) && Wanted(T) &&
          (!(T.Kinds & Trait::Skipped) ||
           (IsPortable && !Taken.contains(T.At.arm()))))
        return Cause{Chain(I, T.What + placeOf(T.At))};
    for (const Call &C : Body->Calls) {
      if (!Counts(C.At))
        continue;
      auto Follow = [&](Definition D) {
        if (Seen.insert(D.second).second)
          Queue.push_back({D, &C, I});
      };
      if (const auto Own = Unit->Functions.find(C.Key);
          Own != Unit->Functions.end())
        Follow({Unit, &Own->second});
      else if (const auto Other = External.find(C.Key); Other != External.end())
        llvm::for_each(Other->second, Follow);
      else if (UnseenCounts && !Unseen)
        Unseen = {Chain(I, "calls '" + C.Name + "'" + placeOf(C.At) +
                               ", whose body is not in the files given"),
                  true};
    }
  }
  return Unseen;
}

std::optional<Cause> Program::find(const DeviceCode &In, const Routine &Start,
                                   llvm::ArrayRef<Span> Parts, unsigned Kinds,
                                   bool UnseenCounts) const {
  return find(
      In, Start, Parts, [&](const Trait &T) { return T.Kinds & Kinds; },
      UnseenCounts);
}

} // namespace leo::gpu
