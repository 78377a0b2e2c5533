// Rewrites the OpenMP that ifort took and Flang 22 lacks or mistranslates.

#include "Fortran/Layout.h"
#include "Fortran/Rewriting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

/// The items of a list, in lower case and without blanks.
std::vector<std::string> itemsOf(const TokenList &Tokens) {
  std::vector<std::string> Items(!Tokens.empty());
  int Depth = 0;
  for (const Token &T : Tokens) {
    Depth += T.is("(") - T.is(")");
    if (!Depth && T.is(","))
      Items.emplace_back();
    else
      Items.back() += StringRef(T.Text).lower();
  }
  return Items;
}

/// What stands before and after the colon of a clause.
std::pair<TokenList, TokenList> splitAtColon(const TokenList &Tokens) {
  int Depth = 0;
  for (auto T = Tokens.begin(); T != Tokens.end(); ++T)
    if (!(Depth += T->is("(") - T->is(")")) && T->is(":"))
      return {{Tokens.begin(), T}, {T + 1, Tokens.end()}};
  return {{}, Tokens};
}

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

void checkTarget(const Parse &P, const Flat::Met &M, Rewriting &Out) {
  const Executable *Region = P.executableAt(M.Line);
  const std::vector<Clause> Clauses = splitClauses(M.D->Tokens);
  if (!Region || Region->What != Executable::Target ||
      (!Clauses.empty() && Clauses[0].Name == "data"))
    return;
  unsigned First = M.Line;
  while (First < Region->Extent.Last && P.Text.Lines[First].Offset < M.D->End)
    ++First;
  const ArrayRef<Mention> Body = P.mentionsIn({First, Region->Extent.Last});

  std::set<std::string> Named;
  for (const Clause &C : Clauses) {
    const auto [Modifiers, List] = splitAtColon(C.Inside);
    const bool OnlyOut =
        C.Name == "map" && is_contained(itemsOf(Modifiers), "from");
    for (const std::string &Item : itemsOf(List)) {
      const std::string Name = Item.substr(0, Item.find_first_of("(%"));
      Named.insert(Name);
      auto Uses = make_filter_range(
          Body, [&](const Mention &Each) { return Each.Name == Name; });
      if (OnlyOut && !StringRef(Item).contains('%') && !Uses.empty() &&
          all_of(Uses,
                 [](const Mention &Each) { return Each.How == Mention::Read; }))
        Out.Findings[M.In].insert({Diag::ReadsOutput, C.Offset, {Name}});
    }
  }

  // Unasked, Flang maps only the allocatable parts of such an object.
  std::set<std::string> Unmapped;
  for (const Mention &Each : Body) {
    const Entity &E = P.Seen.Entities[Each.Of];
    const auto Part = E.Components.find(Each.Member);
    if (E.HasAllocatableParts && !Region->Extent.holds(Each.Block) &&
        !Named.contains(Each.Name) && Part != E.Components.end() &&
        P.Seen.Entities[Part->second].Held != Entity::Allocatable)
      Unmapped.insert(Each.Name);
  }
  if (Unmapped.empty())
    return;
  Layout Text(*M.In, M.D->Begin);
  Text.directive("target " + StringRef(spell(M.D->Tokens)).trim().str() +
                 (M.D->Tokens.empty() ? "" : " ") +
                 "map(tofrom: " + join(Unmapped, ", ") + ")");
  Out.add(P, M, {Text.take()});
}

} // namespace

void rewriteOpenMP(const Parse &P, Rewriting &Out) {
  for (const Flat::Met &M : P.Text.Directives)
    if (M.D->What == DirectiveLines::Allocate)
      rewriteAllocate(P, M, Out);
    else if (M.D->What == DirectiveLines::AllocateEnd)
      Out.add(P, M, {});
    else if (M.D->What == DirectiveLines::Target)
      checkTarget(P, M, Out);
  for (const Scope &S : P.Seen.Scopes)
    if (S.AbortsWithMessage)
      Out.declare(P, S, Rewriting::AmongUses,
                  "use leo, only: abort => leo_abort");
}

} // namespace leo::fortran
