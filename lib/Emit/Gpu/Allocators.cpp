#include "Emit/Gpu/Allocators.h"
#include "Emit/Emit.h"
#include "Emit/Layout.h"
#include "Record/Gpu/Code.h"
#include "llvm/ADT/STLExtras.h"

namespace leo::gpu {
namespace {

/// <omp.h> includes libc's headers, so it must follow any feature macro.
std::optional<Edit> openMpInclude(const SourceFile &File, unsigned Before) {
  const std::string Line = "#include <omp.h>\n";
  std::optional<unsigned> First;
  for (const llvm::ArrayRef<RawToken> D :
       directiveLines(File.tokens(0, Before))) {
    const Arm *A = File.conditionals().armAt(D.front().Offset);
    if (D.size() < 5 || !D[1].is("include") || !D[2].is("<") ||
        (A && !A->holds(Before)))
      continue;
    if (D[3].is("omp"))
      return std::nullopt;
    First = First.value_or(D.back().Offset);
  }
  return First ? Edit{File.lineEnd(*First), File.lineEnd(*First), Line}
               : insertBefore(File, File.tokens().front().Offset, Line);
}

} // namespace

void rewriteAllocations(llvm::ArrayRef<Build *> Builds, const Options &Opts,
                        Rewrites &Out) {
  if (Opts.Standalone)
    return;
  std::map<Position, Allocation> Agreed;
  for (const Build *B : Builds)
    for (const auto &[At, A] : B->Host.Gpu->Allocations)
      if (Allocation &Known = Agreed.try_emplace(At, A).first->second;
          Known != A)
        Known = {};
  for (const auto &[At, A] : Agreed) {
    if (A.Requests.empty())
      continue;
    Rewrite &R = Out[At.File];
    const std::string Tail = ", LEO_ALLOCATOR(" + A.Alignment + ")";
    for (const Allocation::Site &S : A.Requests) {
      R.Edits.push_back({S.Name, S.Open + 1,
                         "omp_aligned_alloc(" + A.Alignment + ", LEO_PADDED("});
      R.Edits.push_back({S.Close, S.Close, ")" + Tail});
    }
    for (const Allocation::Site &S : A.Releases) {
      R.Edits.push_back({S.Name, S.Open + 1, "omp_free("});
      R.Edits.push_back({S.Close, S.Close, Tail});
    }
    R.Preamble.insert(RuntimeInclude.str());
    if (const auto Line = openMpInclude(*At.File, At.Offset);
        Line && !llvm::is_contained(R.Edits, *Line))
      R.Edits.push_back(*Line);
  }
}

} // namespace leo::gpu
