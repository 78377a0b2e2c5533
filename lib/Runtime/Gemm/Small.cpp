#include "Small.h"
#include "Stop.h"
#include "Tiles.h"
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace leo::gemm::small {
namespace {

constexpr int LargestSize = 64;
/// Each tile is computed for a chunk of products that fits the first cache.
constexpr int ChunkBytes = 12 << 10, LongestChunk = 64;

struct Choice {
  const char *Name;
  const KernelSet *Kernels;
  int Largest; ///< Beyond this size, the host BLAS is faster.
  bool Runs;
};

Choice choose() {
  __builtin_cpu_init();
  const Choice Choices[] = {
      {"avx512", &Avx512Kernels, LargestSize,
       __builtin_cpu_supports("x86-64-v4")},
      {"avx2", &Avx2Kernels, LargestSize, __builtin_cpu_supports("x86-64-v3")},
      {"portable", &PortableKernels, 16, true},
      {"none", nullptr, 0, true}};
  const char *Wanted = std::getenv("LEO_GEMM_KERNELS");
  for (const Choice &C : Choices)
    if (C.Runs && (!Wanted || !*Wanted || !std::strcmp(Wanted, C.Name)))
      return C;
  stop("LEO_GEMM_KERNELS=%s: expected avx512, avx2, portable or none, and one "
       "that this CPU runs",
       Wanted);
}

const Choice &chosen() {
  static const Choice Best = choose();
  return Best;
}

/// Divides Total into the fewest parts of at most Most, as evenly as can be.
struct EvenParts {
  unsigned Count = 1, Size, Larger = 0;

  EvenParts(unsigned Total, unsigned Most) : Size(Total) {
    if (Total > Most) {
      Count = (Total + Most - 1) / Most;
      Size = Total / Count;
      Larger = Total % Count;
    }
  }
  /// The larger parts come last.
  unsigned operator[](unsigned I) const { return Size + (I >= Count - Larger); }
};

/// Covers the results of Job with tiles, a band of rows at a time.
void runTiles(const Batch &B, const KernelSet &Set, TileJob &Job) {
  const ptrdiff_t Size = sizeOf(B.Type);
  int Log = std::min(std::bit_width(unsigned(B.M)) - 1,
                     std::bit_width(unsigned(Set.VectorBytes)) -
                         std::bit_width(unsigned(Size)));
  int Width = 1 << Log;
  EvenParts Bands((B.M + Width - 1) >> Log, Set.Vectors);
  for (unsigned Band = 0, Row = 0; Band < Bands.Count; ++Band) {
    int Rows = std::min<int>(Bands[Band] * Width, B.M - Row);
    const TileFamily &Family =
        Set.ByElement[int(B.Type)].Families[Log][Bands[Band] - 1];
    Job.StartA = Row * Size;
    Job.LastVector = (Rows - Width) * Size;
    EvenParts Strips(B.N, Family.Widest);
    for (unsigned Strip = 0, Column = 0; Strip < Strips.Count; ++Strip) {
      Job.StartB = Column * Job.ColumnStepB;
      Job.StartC = Column * Job.Ldc + Row * Size;
      Family.Kernels[Strips[Strip] - 1](Job);
      Column += Strips[Strip];
    }
    Row += Rows;
  }
}

char *const *addresses(const Operand &X, int64_t First, int Count, char **Out) {
  if (X.Table)
    return X.Table + First;
  char *Next = X.at(First);
  for (int I = 0; I < Count; ++I, Next += X.Stride)
    Out[I] = Next;
  return Out;
}

} // namespace

const char *name() { return chosen().Name; }

bool accepts(const Batch &B) {
  return std::max({B.M, B.N, B.K}) <= chosen().Largest;
}

void multiply(const Batch &B, int64_t First, int64_t End) {
  const KernelSet &Set = *chosen().Kernels;
  const ptrdiff_t Size = sizeOf(B.Type), BytesOfA = B.M * B.K * Size;
  const int Bytes = BytesOfA + (B.M + B.K) * B.N * Size;
  const int Chunk = std::clamp(ChunkBytes / Bytes, 1, LongestChunk);
  const bool Packs = B.OpA != Op::None, TurnsB = B.OpB != Op::None;

  TileJob Job = {.K = B.K,
                 .Lda = (Packs ? B.M : B.A.Ld) * Size,
                 .Ldc = B.C.Ld * Size,
                 .RowStepB = (TurnsB ? B.B.Ld : 1) * Size,
                 .ColumnStepB = (TurnsB ? 1 : B.B.Ld) * Size,
                 .Alpha = B.Alpha,
                 .Beta = B.Beta,
                 .ConjugateB = B.OpB == Op::Adjoint};
  char *As[LongestChunk], *Bs[LongestChunk], *Cs[LongestChunk];
  auto *Packed = static_cast<char *>(
      __builtin_alloca_with_align(Packs ? Chunk * BytesOfA : 0, 512));

  for (; First < End; First += Chunk) {
    Job.Count = std::min<int64_t>(Chunk, End - First);
    Job.A = Packs ? As : addresses(B.A, First, Job.Count, As);
    Job.B = addresses(B.B, First, Job.Count, Bs);
    Job.C = addresses(B.C, First, Job.Count, Cs);
    for (int I = 0; Packs && I < Job.Count; ++I) {
      As[I] = Packed + I * BytesOfA;
      Set.ByElement[int(B.Type)].Pack(B, B.A.at(First + I), As[I]);
    }
    runTiles(B, Set, Job);
  }
}

} // namespace leo::gemm::small
