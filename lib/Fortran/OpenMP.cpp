// Rewrites the OpenMP that ifort took and Flang 22 lacks.

#include "Fortran/Layout.h"
#include "Fortran/Rewriting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

/// Which objects get which allocator and alignment.
struct Allocation {
  std::vector<std::string> Objects; ///< None stands for all.
  std::string Allocator, Alignment;

  void read(const Clause &C) {
    const std::string Value = join(itemsOf(C.Inside), ",");
    if (C.Name == "align")
      Alignment = Value;
    else
      Allocator = C.Name == "allocator" ? Value : C.Name;
  }
};

std::vector<Allocation> allocationsOf(const DirectiveLines &D) {
  std::vector<Allocation> All;
  for (const Clause &C : splitClauses(D.Tokens)) {
    if (All.empty() || C.Name == "allocate")
      All.emplace_back();
    if (!C.Name.empty() && C.Name != "allocate") {
      All.back().read(C);
      continue;
    }
    const auto [Modifiers, List] = splitAtColon(C.Inside);
    All.back().Objects = itemsOf(List);
    for (const Clause &Modifier : splitClauses(Modifiers))
      All.back().read(Modifier);
  }
  return All;
}

void rewriteAllocate(const Parse &P, const Flat::Met &M, Rewriting &Out) {
  if (!P.Seen.Parsed)
    return Out.refuse(P, M, P.whyUnparsed(M.D->At));
  const Executable *Statement = P.executableAt(P.Text.nextCode(M.Line));
  if (!Statement || Statement->What != Executable::Allocate)
    return; // It is the declarative form.
  constexpr unsigned MallocAlignment = 16;
  Layout Calls(*M.In, M.D->Begin);
  for (const Allocation &A : allocationsOf(*M.D)) {
    const StringRef Name = A.Allocator;
    const bool IsShared = Name.ends_with("omp_target_shared_mem_alloc");
    // These are all the host's ordinary memory.
    const bool IsPlain =
        is_contained({"", "omp_null_allocator", "omp_default_mem_alloc",
                      "omp_large_cap_mem_alloc", "omp_const_mem_alloc",
                      "omp_high_bw_mem_alloc", "omp_low_lat_mem_alloc",
                      "omp_target_host_mem_alloc"},
                     Name);
    unsigned Bytes = 0;
    if (!IsShared && !IsPlain)
      return Out.refuse(P, M,
                        {Diag::FortranAllocator,
                         M.D->At,
                         {"the allocator '" + A.Allocator + "'"}});
    if (!A.Alignment.empty() &&
        (StringRef(A.Alignment).getAsInteger(10, Bytes) ||
         Bytes > MallocAlignment))
      return Out.refuse(
          P, M, {Diag::FortranAllocator, M.D->At, {"an alignment above 16"}});
    if (IsShared)
      for (const std::string &Object :
           A.Objects.empty() ? Statement->Objects : A.Objects)
        Calls.code("call leo_share(" + Object + ")");
  }
  Version V;
  if (std::string Text = Calls.take(); !Text.empty()) {
    V.Elsewhere.push_back(P.after(Statement->Extent.Last, std::move(Text)));
    Out.useRuntime(P, M.Line);
  }
  Out.add(P, M, std::move(V));
}

} // namespace

void rewriteOpenMP(const Parse &P, Rewriting &Out) {
  for (const Flat::Met &M : P.Text.Directives)
    if (M.D->What == DirectiveLines::Allocate)
      rewriteAllocate(P, M, Out);
    else if (M.D->What == DirectiveLines::AllocateEnd)
      Out.add(P, M, {});
    else if (M.D->What == DirectiveLines::Target)
      rewriteTarget(P, M, Out);
  for (const Scope &S : P.Seen.Scopes)
    if (S.AbortsWithMessage)
      Out.declare(P, S, Rewriting::AmongUses,
                  "use leo, only: abort => leo_abort");
}

} // namespace leo::fortran
