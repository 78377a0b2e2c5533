#include "Small.h"
#include "Stop.h"
#include "Tiles.h"
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <optional>

namespace leo::gemm::small {
namespace {

constexpr int LargestSize = 64;
/// The smallest full tile, of double complex in AVX2, has 8 elements or more.
constexpr int MostTiles = LargestSize * LargestSize / 8;
/// Each tile is computed for a chunk of products that fits the first cache.
constexpr int ChunkBytes = 20 << 10, LongestChunk = 128;
/// A batch too large for the last cache is fetched ahead, in smaller chunks.
constexpr int CachedBytes = 16 << 20, StreamedChunkBytes = 2 << 10,
              PrefetchBytes = 16 << 10;

struct Choice {
  const char *Name;
  const KernelSet *Kernels;
  /// Beyond these sizes the host BLAS is faster. The second is for complex
  /// matrices in the cache, which repay its packing soonest.
  int Largest, LargestCachedComplex;
  bool Runs;
};

Choice choose() {
  __builtin_cpu_init();
  const Choice Choices[] = {{"avx512", &Avx512Kernels, LargestSize, LargestSize,
                             __builtin_cpu_supports("x86-64-v4")},
                            {"avx2", &Avx2Kernels, LargestSize, 44,
                             __builtin_cpu_supports("x86-64-v3")},
                            {"portable", &PortableKernels, 16, 16, true},
                            {"none", nullptr, 0, 0, true}};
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
  int Count = 1, Size, Larger = 0;

  EvenParts(int Total, int Most) : Size(Total) {
    if (Total > Most) {
      Count = (Total + Most - 1) / Most;
      Size = Total / Count;
      Larger = Total % Count;
    }
  }
  /// The larger parts come last.
  int operator[](int I) const { return Size + (I >= Count - Larger); }
};

struct Tile {
  TileKernel *Kernel;
  int Row, Column, LastVector;
};

/// Covers a result with tiles, a band of rows at a time. Returns their end.
Tile *cover(const Batch &B, const KernelSet &Set, Tile *Out) {
  int Log = std::min(std::bit_width(unsigned(B.M)) - 1,
                     std::bit_width(unsigned(Set.VectorBytes)) -
                         std::bit_width(unsigned(sizeOf(B.Type))));
  int Width = 1 << Log;
  EvenParts Bands((B.M + Width - 1) >> Log, Set.Vectors);
  for (int Band = 0, Row = 0; Band < Bands.Count; ++Band) {
    int Rows = std::min(Bands[Band] * Width, B.M - Row);
    const TileFamily &Family =
        Set.ByElement[int(B.Type)].Families[Log][Bands[Band] - 1];
    EvenParts Strips(B.N, Family.Widest);
    for (int Strip = 0, Column = 0; Strip < Strips.Count; ++Strip) {
      *Out++ = {Family.Kernels[Strips[Strip] - 1], Row, Column, Rows - Width};
      Column += Strips[Strip];
    }
    Row += Rows;
  }
  return Out;
}

/// Fetches an operand of a later product from memory, a slice with each tile.
/// The processor cannot foresee the order in which tiles read it.
class Prefetcher {
public:
  Prefetcher(const Operand &X, int Rows, int Columns, ptrdiff_t Size, int Tiles)
      : X(X) {
    // Padding would be fetched too, so a part of a large matrix is left alone.
    if (X.Ld <= 2 * Rows)
      Extent = (X.Ld * (Columns - 1) + Rows) * Size + CacheLine - 1;
    Slice = (Extent / CacheLine + Tiles) / Tiles * CacheLine;
  }

  void fetch(int64_t Product, int Tile) const {
    const char *Start = X.at(Product);
    for (int At = Tile * Slice, End = std::min(At + Slice, Extent); At < End;
         At += CacheLine)
      __builtin_prefetch(Start + At);
  }

private:
  static constexpr int CacheLine = 64;
  const Operand X;
  int Extent = 0, Slice;
};

int bytesOfProduct(const Batch &B) {
  return (B.M * B.K + B.K * B.N + B.M * B.N) * sizeOf(B.Type);
}

bool fitsCache(const Batch &B) {
  return B.Count * bytesOfProduct(B) <= CachedBytes;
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
  const Choice &C = chosen();
  if (std::max({B.M, B.N, B.K}) > C.Largest)
    return false;
  return !isComplex(B.Type) || !fitsCache(B) ||
         std::min({B.M, B.N, B.K}) <= C.LargestCachedComplex;
}

void multiply(const Batch &B, int64_t First, int64_t End) {
  const KernelSet &Set = *chosen().Kernels;
  const ptrdiff_t Size = sizeOf(B.Type), BytesOfA = B.M * B.K * Size;
  const int Bytes = bytesOfProduct(B);
  Tile Tiles[MostTiles];
  const int TileCount = cover(B, Set, Tiles) - Tiles;
  const bool Streams = TileCount > 1 && !fitsCache(B);
  const int Chunk = std::clamp(
      (Streams ? StreamedChunkBytes : ChunkBytes) / Bytes, 1, LongestChunk);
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

  std::optional<std::array<Prefetcher, 3>> Ahead;
  if (Streams)
    Ahead.emplace(std::array{
        Prefetcher(B.A, Packs ? B.K : B.M, Packs ? B.M : B.K, Size, TileCount),
        Prefetcher(B.B, TurnsB ? B.N : B.K, TurnsB ? B.K : B.N, Size,
                   TileCount),
        Prefetcher(B.C, B.M, B.N, Size, TileCount)});
  const int Distance = std::max(Chunk, PrefetchBytes / Bytes);

  for (; First < End; First += Chunk) {
    Job.Count = std::min<int64_t>(Chunk, End - First);
    Job.A = Packs ? As : addresses(B.A, First, Job.Count, As);
    Job.B = addresses(B.B, First, Job.Count, Bs);
    Job.C = addresses(B.C, First, Job.Count, Cs);
    for (int I = 0; Packs && I < Job.Count; ++I) {
      As[I] = Packed + I * BytesOfA;
      Set.ByElement[int(B.Type)].Pack(B, B.A.at(First + I), As[I]);
    }
    for (int T = 0; T < TileCount; ++T) {
      if (Streams && First + Distance + Chunk <= End)
        for (int I = 0; I < Chunk; ++I)
          for (const Prefetcher &P : *Ahead)
            P.fetch(First + Distance + I, T);
      Job.StartA = Tiles[T].Row * Size;
      Job.StartB = Tiles[T].Column * Job.ColumnStepB;
      Job.StartC = Tiles[T].Column * Job.Ldc + Job.StartA;
      Job.LastVector = Tiles[T].LastVector * Size;
      Tiles[T].Kernel(Job);
    }
  }
}

} // namespace leo::gemm::small
