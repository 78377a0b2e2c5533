// A gemm call as a program spelled it. Every spelling fills one in and hands it
// to dispatch():
//
//   Call -> check (Check.cpp) -> locate operands (Residence.cpp) -> Batch
//        -> Cpu.cpp (Small.cpp or HostBlas.cpp) or Cublas.cpp

#ifndef LEO_RUNTIME_GEMM_CALL_H
#define LEO_RUNTIME_GEMM_CALL_H

#include "Batch.h"
#include <span>

namespace leo::gemm {

struct Lane;

/// CBLAS's and MAGMA's numbers.
enum { RowMajor = 101, ColumnMajor, NoTrans = 111, Trans, ConjTrans };

constexpr int transposeOf(int Number) { return Number; }
/// Zero for a letter that names none.
constexpr int transposeOf(char Letter) {
  switch (Letter | ' ') {
  case 'n':
    return NoTrans;
  case 't':
    return Trans;
  case 'c':
    return ConjTrans;
  default:
    return 0;
  }
}

enum class Family { Cblas, Fortran, Magma };

enum class Form {
  Single,
  Strided,
  Tables, ///< Arrays of pointers, one shape.
  Groups  ///< Arrays of pointers, and arrays of everything else.
};

struct Routine {
  const char *Name;
  Family From;
  Form Shape;
  Element Type;
};

/// Where a call runs.
struct Site {
  int Device; ///< An OpenMP device number, or -1 for the host.
  /// The caller is on the host, so the operands must be found on the device.
  bool Remote = false;
  /// A GPU stream to leave the work on. Without one, the call waits.
  Lane *Queue = nullptr;
};

struct Group {
  int TransA, TransB;
  int64_t M, N, K;
  const void *Alpha;
  int64_t Lda, Ldb;
  const void *Beta;
  int64_t Ldc;
  int64_t Count = 1;
};

struct Call {
  Routine Spelling;
  Site Where;
  int Layout;
  const void *A, *B, *C;
  std::span<const Group> Groups;
  int64_t StrideA = 0, StrideB = 0, StrideC = 0;
  bool NegativeGroupCount = false;

  bool hasTables() const { return Spelling.Shape >= Form::Tables; }
};

enum class Argument {
  Layout,
  TransA,
  TransB,
  M,
  N,
  K,
  Alpha,
  A,
  Lda,
  StrideA,
  B,
  Ldb,
  StrideB,
  Beta,
  C,
  Ldc,
  StrideC,
  GroupCount,
  Count
};

/// Reports the first bad argument to xerbla, and returns whether there is none.
bool check(const Call &C);

/// Calls xerbla. It returns only if the program has a handler of its own.
void reject(const Call &C, Argument Which, const char *Why);

void dispatch(const Call &C);

/// The site of a call from the host for an OpenMP device, or for the host
/// itself if that is what the number stands for.
Site remoteSite(int Device);

} // namespace leo::gemm

#endif
