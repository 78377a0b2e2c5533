// On a GPU one team is a small part of the device. A region that is one loop is
// spread over all of them, unless it could tell.

#include "Fortran/Teams.h"
#include "Fortran/Layout.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

/// The host evaluates the bounds too, so it must have the device's values.
bool hostHasBounds(const Offload &O, const Plan &P) {
  const Parse &In = *O.In;
  return all_of(In.mentionsIn(O.Region), [&](const Mention &M) {
    return !M.BoundsLoop || none_of(P.Motions, [&](const Motion &Moved) {
      return StringRef(Moved.Device.What.Text).split('%').first == M.Name &&
             (!Moved.In || Moved.Host);
    });
  });
}

} // namespace

void spreadOverTeams(const Offload &O, const Plan &P, Rewriting &Out) {
  if (!O.Governed || O.Governed->What != Executable::ParallelDo ||
      O.S.Body->HasCalls || !hostHasBounds(O, P))
    return;
  std::vector<const Flat::Met *> Ends;
  for (const Flat::Met &M : O.In->Text.Directives)
    if (M.D->What >= DirectiveLines::ParallelDo && O.Region.holds(M.Line))
      Ends.push_back(&M);
  const size_t Expected = O.Governed->IsOpen ? 1 : 2;
  size_t Directives = 0;
  for (unsigned Line = O.Region.First; Line <= O.Region.Last; ++Line) {
    const Flat::Line &L = O.In->Text.Lines[Line];
    Directives += L.In->lineAt(L.Offset).contains_insensitive("$omp") &&
                  none_of(Ends, [&](const Flat::Met *M) {
                    return M->D->Begin <= L.Offset && L.Offset < M->D->End;
                  });
  }
  if (Directives || Ends.size() != Expected ||
      any_of(splitClauses(Ends[0]->D->Tokens), [](const Clause &C) {
        return !is_contained({"private", "firstprivate", "shared", "default",
                              "reduction", "collapse", "schedule"},
                             C.Name);
      }))
    return;
  for (const Flat::Met *M : Ends) {
    Layout Text(*M->In, M->D->Begin);
    Text.directive(StringRef(std::string(M == Ends[0] ? "" : "end ") +
                             "teams distribute parallel do " +
                             StringRef(spell(M->D->Tokens)).trim().str())
                       .rtrim()
                       .str());
    Out.add(*O.In, *M, {Text.take()});
  }
}

} // namespace leo::fortran
