// The tile kernels, on Clang's vector types. The build defines the name of the
// set (LEO_KERNELS) and its registers (LEO_VECTOR_BYTES, LEO_REGISTERS).
// Nothing here calls an inline function of a header, since the linker could
// keep this file's copy of it for CPUs that cannot run it.

#include "Tiles.h"
#include <utility>

namespace leo::gemm::small {
namespace {

template <class T, int Lanes>
using Vector [[clang::ext_vector_type(Lanes)]] = T;

template <class V> V load(const char *Address) {
  V Value;
  __builtin_memcpy(&Value, Address, sizeof Value);
  return Value;
}

template <class V> void store(char *Address, V Value) {
  __builtin_memcpy(Address, &Value, sizeof Value);
}

/// A vector whose lane I is lane From(I) of X followed by Y.
template <int Lanes, auto From, class V> auto shuffle(V X, V Y) {
  return [&]<int... I>(std::integer_sequence<int, I...>) {
    return __builtin_shufflevector(X, Y, From(I)...);
  }(std::make_integer_sequence<int, Lanes>());
}

constexpr int otherPart(int Lane) { return Lane ^ 1; }
constexpr int partOf(int Lane) { return Lane & 1; }

/// A tile of Vectors by Columns registers. A complex element takes two lanes
/// (Parts), and has one sum for each part of B, so that the inner loop is that
/// of a real tile twice as wide.
template <class T, int Parts, int Lanes, int Vectors, int Columns> struct Tile {
  using V = Vector<T, Lanes>;

  static V swapParts(V X) { return shuffle<Lanes, otherPart>(X, X); }

  /// Times swapParts(X), this gives i * Factor * X.
  static V imaginary(T Factor) {
    Vector<T, 2> Pair = {-Factor, Factor};
    return shuffle<Lanes, partOf>(Pair, Pair);
  }

  template <class F> [[gnu::always_inline]] static void forEach(F Visit) {
#pragma unroll
    for (int J = 0; J < Columns; ++J)
#pragma unroll
      for (int I = 0; I < Vectors; ++I) [[clang::always_inline]]
        Visit(I, J);
  }

  static void run(const TileJob &Shared) {
    const TileJob Job = Shared;
    const T Alpha = Job.Alpha.Re, Beta = Job.Beta.Re;
    const T AlphaIm = Job.Alpha.Im, BetaIm = Job.Beta.Im;
    constexpr int Last = Vectors > 1 ? Vectors - 1 : -1;
    auto Row = [&](int I) -> ptrdiff_t {
      return I == Last ? Job.LastVector : I * sizeof(V);
    };

    for (int Product = 0; Product < Job.Count; ++Product) {
      const char *A = Job.A[Product] + Job.StartA;
      const char *B = Job.B[Product] + Job.StartB;
      char *C = Job.C[Product] + Job.StartC;
      auto At = [&](int I, int J) { return C + J * Job.Ldc + Row(I); };
      // Each vector of C is a cache line, which the sums have time to wait for.
      if constexpr (sizeof(V) == 64)
        forEach([&](int I, int J) { __builtin_prefetch(At(I, J), 1); });
      V Sums[Parts][Columns][Vectors] = {};
      int Left = Job.K;
#pragma nounroll
      do {
#pragma unroll
        for (int J = 0; J < Columns * Parts; ++J) {
          T Factor =
              load<T>(B + J / Parts * Job.ColumnStepB + J % Parts * sizeof(T));
#pragma unroll
          for (int I = 0; I < Vectors; ++I)
            Sums[J % Parts][J / Parts][I] += load<V>(A + Row(I)) * Factor;
        }
        A += Job.Lda;
        B += Job.RowStepB;
      } while (--Left);

      auto &Out = Sums[0];
      if constexpr (Parts == 2) {
        V Unit = imaginary(Job.ConjugateB ? -1 : 1);
        forEach([&](int I, int J) {
          Out[J][I] += Unit * swapParts(Sums[1][J][I]);
        });
        if (AlphaIm != 0)
          forEach([&](int I, int J) {
            Out[J][I] =
                Alpha * Out[J][I] + imaginary(AlphaIm) * swapParts(Out[J][I]);
          });
      }
      if (Alpha != 1 && (Parts == 1 || AlphaIm == 0))
        forEach([&](int I, int J) { Out[J][I] *= Alpha; });
      // All of C is read before any is written, as vectors may overlap.
      if (Beta != 0)
        forEach([&](int I, int J) { Out[J][I] += Beta * load<V>(At(I, J)); });
      if constexpr (Parts == 2)
        if (BetaIm != 0)
          forEach([&](int I, int J) {
            Out[J][I] += imaginary(BetaIm) * swapParts(load<V>(At(I, J)));
          });
      forEach([&](int I, int J) { store(At(I, J), Out[J][I]); });
    }
  }
};

/// Copies A transposed, in square blocks of Side elements.
template <class T, int Parts, int Side> struct Transposer {
  static constexpr int Lanes = Side * Parts;
  static constexpr ptrdiff_t Size = Parts * sizeof(T);
  using V = Vector<T, Lanes>;

  /// Takes elements from the first or second Half of two vectors in turn.
  template <int Half> static constexpr int zip(int Lane) {
    int Item = Lane / Parts;
    return Item % 2 * Lanes + (Half * Side / 2 + Item / 2) * Parts +
           Lane % Parts;
  }

  static void block(const char *In, ptrdiff_t InStep, char *Out,
                    ptrdiff_t OutStep, V Signs) {
    V Rows[Side];
#pragma unroll
    for (int I = 0; I < Side; ++I)
      Rows[I] = load<V>(In + I * InStep);
#pragma unroll
    for (int Round = 1; Round < Side; Round *= 2) {
      V Next[Side];
#pragma unroll
      for (int I = 0; I < Side / 2; ++I) {
        Next[2 * I] = shuffle<Lanes, zip<0>>(Rows[I], Rows[I + Side / 2]);
        Next[2 * I + 1] = shuffle<Lanes, zip<1>>(Rows[I], Rows[I + Side / 2]);
      }
      __builtin_memcpy(Rows, Next, sizeof Rows);
    }
#pragma unroll
    for (int I = 0; I < Side; ++I)
      store(Out + I * OutStep, Parts == 2 ? Rows[I] * Signs : Rows[I]);
  }

  static void run(const Batch &B, const char *A, char *Out) {
    const int M = B.M, K = B.K;
    if constexpr (Side > 1)
      if (M < Side || K < Side)
        return Transposer<T, Parts, Side / 2>::run(B, A, Out);
    Vector<T, 2> Pair = {1, T(B.OpA == Op::Adjoint ? -1 : 1)};
    V Signs = shuffle<Lanes, partOf>(Pair, Pair);
    const ptrdiff_t InStep = B.A.Ld * Size, OutStep = M * Size;
    // The last block of a row or column overlaps the one before it.
    for (int Row = 0; Row < M; Row += Side) {
      int I = Row + Side > M ? M - Side : Row;
#pragma nounroll
      for (int Column = 0; Column < K; Column += Side) {
        int P = Column + Side > K ? K - Side : Column;
        block(A + I * InStep + P * Size, InStep, Out + P * OutStep + I * Size,
              OutStep, Signs);
      }
    }
  }
};

constexpr int TallestTile = LEO_REGISTERS > 16 ? 4 : 3;

template <class T, int Parts, int Log, int Vectors>
consteval TileFamily makeFamily() {
  constexpr int Lanes = Parts << Log, Bytes = Lanes * sizeof(T);
  // A narrow vector serves only rows too few for the next width.
  constexpr int Tallest =
      Bytes == LEO_VECTOR_BYTES ? TallestTile : (Log > 0 ? 2 : 1);
  if constexpr (Bytes > LEO_VECTOR_BYTES || Vectors > Tallest) {
    return {};
  } else {
    // Beside the sums, registers hold a column of A and an element of B.
    constexpr int Fit = (LEO_REGISTERS - Vectors - 1) / (Vectors * Parts);
    constexpr int Widest = Fit < MaxColumns ? Fit : MaxColumns;
    return []<int... J>(std::integer_sequence<int, J...>) {
      return TileFamily{sizeof...(J),
                        {Tile<T, Parts, Lanes, Vectors, J + 1>::run...}};
    }(std::make_integer_sequence<int, Widest>());
  }
}

template <class T, int Parts> consteval ElementKernels makeKernels() {
  ElementKernels Kernels = {};
  [&]<int... I>(std::integer_sequence<int, I...>) {
    ((Kernels.Families[I / MaxVectors][I % MaxVectors] =
          makeFamily<T, Parts, I / MaxVectors, I % MaxVectors + 1>()),
     ...);
  }(std::make_integer_sequence<int, Widths * MaxVectors>());
  constexpr int Fit = LEO_VECTOR_BYTES / (Parts * sizeof(T));
  Kernels.Pack = Transposer<T, Parts, (Fit < 4 ? Fit : 4)>::run;
  return Kernels;
}

} // namespace

constinit const KernelSet LEO_KERNELS = {
    LEO_VECTOR_BYTES,
    TallestTile,
    {makeKernels<float, 1>(), makeKernels<double, 1>(), makeKernels<float, 2>(),
     makeKernels<double, 2>()}};

} // namespace leo::gemm::small
