#include "Verbose.h"
#include "mkl_service.h"
#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <omp.h>

namespace leo::gemm {
namespace {

std::atomic<bool> &verbose() {
  static std::atomic<bool> On = [] {
    const char *Value = std::getenv("MKL_VERBOSE");
    return Value && std::atoi(Value) > 0;
  }();
  return On;
}

void printVersion() {
  char Version[128];
  MKL_Get_Version_String(Version, sizeof Version);
  std::printf("MKL_VERBOSE %s\n", Version);
}

/// MKL shows every call as the column-major Fortran call that it amounts to.
Call asColumnMajor(Call C, Group &G) {
  if (C.Layout == RowMajor) {
    std::swap(C.A, C.B);
    std::swap(C.StrideA, C.StrideB);
    std::swap(G.TransA, G.TransB);
    std::swap(G.M, G.N);
    std::swap(G.Lda, G.Ldb);
  }
  return C;
}

void printGroup(const Call &Given, Group G) {
  Call C = asColumnMajor(Given, G);
  Form Shape = C.Spelling.Shape;
  auto PrintOperand = [&](const void *Address, int64_t Ld, int64_t Stride) {
    std::printf(",%p,%" PRId64, Address, Ld);
    if (Shape == Form::Strided)
      std::printf(",%" PRId64, Stride);
  };
  std::printf("%c,%c,%" PRId64 ",%" PRId64 ",%" PRId64 ",%p",
              "NTC"[G.TransA - NoTrans], "NTC"[G.TransB - NoTrans], G.M, G.N,
              G.K, G.Alpha);
  PrintOperand(C.A, G.Lda, C.StrideA);
  PrintOperand(C.B, G.Ldb, C.StrideB);
  std::printf(",%p", G.Beta);
  PrintOperand(C.C, G.Ldc, C.StrideC);
  if (C.hasTables())
    std::printf(",%zu", C.Groups.size());
  if (Shape != Form::Single)
    std::printf(",%" PRId64, G.Count);
}

void printDuration(double Seconds) {
  if (Seconds < 1e-6)
    std::printf("%.0fns", Seconds * 1e9);
  else if (Seconds < 1e-3)
    std::printf("%.2fus", Seconds * 1e6);
  else if (Seconds < 1)
    std::printf("%.2fms", Seconds * 1e3);
  else
    std::printf("%.2fs", Seconds);
}

} // namespace

bool isVerbose() { return verbose().load(std::memory_order_relaxed); }

void printCall(const Call &C, Outcome Done, double Seconds) {
  static std::once_flag Version;
  std::call_once(Version, printVersion);

  flockfile(stdout);
  std::printf("MKL_VERBOSE %cGEMM%s%s(", "SDCZ"[int(C.Spelling.Type)],
              C.Spelling.Shape == Form::Single ? "" : "_BATCH",
              C.Spelling.Shape == Form::Strided ? "_STRIDED" : "");
  if (!C.Groups.empty())
    printGroup(C, C.Groups.front());
  std::printf(") ");
  printDuration(Seconds);
  std::printf(" CNR:OFF Dyn:%d FastMM:1 TID:%d  NThr:%d Device:",
              MKL_Get_Dynamic(), omp_get_thread_num(), Done.Threads);
  if (C.Where.Device < 0)
    std::printf("host");
  else
    std::printf("%d", C.Where.Device);
  std::printf(" Backend:%s\n", Done.Backend);
  std::fflush(stdout);
  funlockfile(stdout);
}

} // namespace leo::gemm

int MKL_Verbose(int On) {
  if (On != 0 && On != 1 && On != 2)
    return -1;
  return leo::gemm::verbose().exchange(On);
}
