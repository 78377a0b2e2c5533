#include "Cpu.h"
#include "HostBlas.h"
#include "Small.h"
#include "Threads.h"
#include <algorithm>
#include <cmath>
#include <complex>
#include <omp.h>
#include <optional>

namespace leo::gemm {
namespace {

/// Work, in cycles, that repays waking one more thread.
constexpr double ThreadWorth = 12000;

/// Roughly, the cycles of one product.
double costOf(const Batch &B) {
  double Bytes = double(B.M) * B.N * sizeOf(B.Type);
  return Bytes * (B.K + 2) * (isComplex(B.Type) ? 2 : 1) / 64 + 12;
}

bool needsBlas(const Batch &B) { return B.K && !small::accepts(B); }

/// Whether each product is divided, there being too few to hand out whole.
bool isDivided(const Batch &B, int Threads) {
  return needsBlas(B) && costOf(B) >= 2 * ThreadWorth * Threads &&
         B.Count % Threads != 0 && B.Count < 16 * Threads;
}

template <class T> void scale(const Batch &B, int64_t Product, T Beta) {
  for (ptrdiff_t J = 0; J < B.N; ++J) {
    T *Column = reinterpret_cast<T *>(B.C.at(Product)) + J * B.C.Ld;
    for (int I = 0; I < B.M; ++I)
      Column[I] = Beta == T(0) ? T(0) : Beta * Column[I];
  }
}

/// C = Beta C. BLAS libraries differ on whether they read A when alpha is zero.
void scale(const Batch &B, int64_t Product) {
  auto [Re, Im] = B.Beta;
  switch (B.Type) {
  case Element::Float:
    return scale<float>(B, Product, Re);
  case Element::Double:
    return scale<double>(B, Product, Re);
  case Element::ComplexFloat:
    return scale(B, Product, std::complex<float>(Re, Im));
  case Element::ComplexDouble:
    return scale(B, Product, std::complex<double>(Re, Im));
  }
}

void runWhole(const Batch &B, int64_t First, int64_t End) {
  if (B.K && small::accepts(B))
    return small::multiply(B, First, End);
  for (int64_t I = First; I < End; ++I) {
    if (B.K)
      blas::multiply(B, I, {0, B.M, 0, B.N});
    else if (B.Beta != Scalar{1})
      scale(B, I);
  }
}

/// One thread's block of a result, from the grid whose blocks are the most
/// nearly square: those copy the least of A and B.
blas::Block blockOf(const Batch &B, int Thread, int Threads) {
  auto Edges = [&](int Down) {
    return double(B.M) / Down + double(B.N) * Down / Threads;
  };
  int Down = 1;
  for (int D = 2; D <= Threads; ++D)
    if (Threads % D == 0 && Edges(D) < Edges(Down))
      Down = D;
  auto Cut = [](int Size, int Part, int Parts) {
    return Part == Parts ? Size : int(int64_t(Size) * Part / Parts) / 8 * 8;
  };
  int Row = Cut(B.M, Thread % Down, Down);
  int Column = Cut(B.N, Thread / Down, Threads / Down);
  return {Row, Cut(B.M, Thread % Down + 1, Down) - Row, Column,
          Cut(B.N, Thread / Down + 1, Threads / Down) - Column};
}

/// Does one thread's share: a block of each divided product, and an unbroken
/// run of the others, of the same cost as every other thread's.
void runShare(std::span<const Batch> Batches, int Thread, int Threads) {
  double Total = 0;
  for (const Batch &B : Batches)
    Total += isDivided(B, Threads) ? 0 : costOf(B) * B.Count;

  double Before = 0;
  for (const Batch &B : Batches) {
    if (isDivided(B, Threads)) {
      blas::Block Part = blockOf(B, Thread, Threads);
      for (int64_t I = 0; I < B.Count && Part.Rows && Part.Columns; ++I)
        blas::multiply(B, I, Part);
      continue;
    }
    auto Start = [&](int T) {
      if (T == Threads)
        return B.Count;
      double Products = (Total * T / Threads - Before) / costOf(B);
      return std::clamp<int64_t>(std::llround(Products), 0, B.Count);
    };
    if (int64_t First = Start(Thread), End = Start(Thread + 1); First < End)
      runWhole(B, First, End);
    Before += costOf(B) * B.Count;
  }
}

} // namespace

Outcome runOnCpu(std::span<const Batch> Batches, int Device, int Callers) {
  double Cost = 0;
  int64_t Products = 0;
  bool UsesBlas = false;
  for (const Batch &B : Batches) {
    Cost += costOf(B) * B.Count;
    Products += B.Count;
    UsesBlas |= needsBlas(B);
  }
  double Useful = Cost / ThreadWorth;
  if (!UsesBlas)
    Useful = std::min<double>(Useful, Products);
  int Limit = Useful >= 2 || UsesBlas ? threadLimit(Device) : 1;

  // A host program's other BLAS and LAPACK calls use the BLAS's own threads, so
  // a second team would compete with them.
  if (UsesBlas && Device < 0 && Products == 1 && blas::poolSize() == Limit) {
    runWhole(Batches.front(), 0, 1);
    return {blas::name(), Limit};
  }

  std::optional<blas::Unthreaded> Guard;
  if (UsesBlas)
    Guard.emplace();
  // Programs written for a card ask for hundreds of threads.
  static const int Processors = omp_get_num_procs();
  int Threads =
      std::clamp<double>(Useful, 1, std::clamp(Processors / Callers, 1, Limit));
  if (Threads == 1) {
    for (const Batch &B : Batches)
      runWhole(B, 0, B.Count);
  } else {
#pragma omp parallel num_threads(Threads)
    runShare(Batches, omp_get_thread_num(), omp_get_num_threads());
  }
  return {UsesBlas ? blas::name() : small::name(), Threads};
}

} // namespace leo::gemm
