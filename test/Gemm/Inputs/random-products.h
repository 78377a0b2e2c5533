// Makes random gemm calls and compares each with three plain loops.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstring>
#include <leo_gemm.h>
#include <mkl_cblas.h>
#include <omp.h>
#include <vector>

static unsigned long long Seed = 2016;
static int pick(int Low, int High) {
  Seed = Seed * 6364136223846793005 + 1442695040888963407;
  return Low + (Seed >> 33) % (High - Low + 1);
}

template <class T> constexpr bool IsComplex = !std::is_arithmetic_v<T>;

template <class T> T randomValue() {
  if constexpr (IsComplex<T>)
    return {1.f * pick(-2, 2), 1.f * pick(-2, 2)};
  else
    return pick(-2, 2);
}

/// Count matrices with padding.
template <class T> struct Matrices {
  bool ByRows;
  int Ld, Stride;
  std::vector<T> Data;
  T *OnDevice;

  Matrices(bool ByRows, int Rows, int Columns, int Count, bool Unread)
      : ByRows(ByRows) {
    if (ByRows)
      std::swap(Rows, Columns);
    Ld = std::max(Rows, 1) + pick(0, 1) * pick(0, 5);
    Stride = Ld * Columns + pick(0, 2);
    Data.assign(std::max(Stride * Count, 1), T(NAN));
    for (int Q = 0; Q < Count && !Unread; ++Q)
      for (int J = 0; J < Columns; ++J)
        for (int I = 0; I < Rows; ++I)
          Data[Q * Stride + I + J * Ld] = randomValue<T>();
    OnDevice = static_cast<T *>(omp_target_alloc(bytes(), 0));
    omp_target_memcpy(OnDevice, Data.data(), bytes(), 0, 0, 0,
                      omp_get_initial_device());
  }
  ~Matrices() { omp_target_free(OnDevice, 0); }

  size_t bytes() const { return Data.size() * sizeof(T); }

  T &at(int Q, int I, int J) {
    return Data[Q * Stride + (ByRows ? I * Ld + J : I + J * Ld)];
  }

  T op(int Transpose, int Q, int I, int J) {
    T Value = Transpose == CblasNoTrans ? at(Q, I, J) : at(Q, J, I);
    if constexpr (IsComplex<T>)
      return Transpose == CblasConjTrans ? conj(Value) : Value;
    return Value;
  }

  bool matchesDevice() const {
    std::vector<T> Got(Data.size());
    omp_target_memcpy(Got.data(), OnDevice, bytes(), 0, 0,
                      omp_get_initial_device(), 0);
    return std::equal(Got.begin(), Got.end(), Data.begin(), [](T X, T Y) {
      return X == Y || (X != X && Y != Y);
    });
  }
};

template <class T> struct Problem {
  bool ByRows;
  int Largest, Count;
  int TransA = pick(111, 113), TransB = pick(111, 113);
  int M = pick(0, Largest), N = pick(0, Largest), K = pick(0, Largest);
  T Alpha = pick(0, 2) ? randomValue<T>() : T(1);
  T Beta = pick(0, 2) ? randomValue<T>() : T(pick(0, 1));
  bool TurnsA = TransA != CblasNoTrans, TurnsB = TransB != CblasNoTrans;
  Matrices<T> A{ByRows, TurnsA ? K : M, TurnsA ? M : K, Count, Alpha == T(0)};
  Matrices<T> B{ByRows, TurnsB ? N : K, TurnsB ? K : N, Count, Alpha == T(0)};
  Matrices<T> C{ByRows, M, N, Count, Beta == T(0)};

  bool isRight() {
    for (int Q = 0; Q < Count; ++Q)
      for (int I = 0; I < M; ++I)
        for (int J = 0; J < N; ++J) {
          T Sum = 0;
          for (int P = 0; P < K && Alpha != T(0); ++P)
            Sum += A.op(TransA, Q, I, P) * B.op(TransB, Q, P, J);
          C.at(Q, I, J) =
              Alpha * Sum + (Beta == T(0) ? T(0) : Beta * C.at(Q, I, J));
        }
    if (C.matchesDevice())
      return true;
    std::printf("by rows %d, transposes %d %d, %d of %d x %d x %d\n", ByRows,
                TransA, TransB, Count, M, N, K);
    return false;
  }
};

template <class T> auto passed(const T &Scalar) {
  if constexpr (IsComplex<T>)
    return &Scalar;
  else
    return Scalar;
}

template <class T, auto Single, auto Fortran, auto Strided, auto Grouped>
void checkType(char Name, int Rounds) {
  int Wrong = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    int Form = Round % 4;
    bool ByRows = Form != 1 && pick(0, 1);
    int Layout = ByRows ? CblasRowMajor : CblasColMajor;
    int Largest = Round % 25 == 0 ? 110 : Round % 5 == 0 ? 66 : pick(2, 24);
    auto Count = [&] { return Form < 2 ? 1 : pick(0, 1 + 150 / Largest); };
    Problem<T> P{ByRows, Largest, Count()};

    if (Form == 0) {
      Single(0, Layout, P.TransA, P.TransB, P.M, P.N, P.K, passed(P.Alpha),
             P.A.OnDevice, P.A.Ld, P.B.OnDevice, P.B.Ld, passed(P.Beta),
             P.C.OnDevice, P.C.Ld);
    } else if (Form == 1) {
      Fortran(0, &"NTC"[P.TransA - 111], &"ntc"[P.TransB - 111], &P.M, &P.N,
              &P.K, &P.Alpha, P.A.OnDevice, &P.A.Ld, P.B.OnDevice, &P.B.Ld,
              &P.Beta, P.C.OnDevice, &P.C.Ld);
    } else if (Form == 2) {
      Strided(0, Layout, P.TransA, P.TransB, P.M, P.N, P.K, passed(P.Alpha),
              P.A.OnDevice, P.A.Ld, P.A.Stride, P.B.OnDevice, P.B.Ld,
              P.B.Stride, passed(P.Beta), P.C.OnDevice, P.C.Ld, P.C.Stride,
              P.Count);
    } else {
      Problem<T> Q{ByRows, 9, pick(0, 100)};
      std::vector<T *> As(1), Bs(1), Cs(1);
      for (Problem<T> *Group : {&P, &Q})
        for (int I = 0; I < Group->Count; ++I) {
          As.push_back(Group->A.OnDevice + I * Group->A.Stride);
          Bs.push_back(Group->B.OnDevice + I * Group->B.Stride);
          Cs.push_back(Group->C.OnDevice + I * Group->C.Stride);
        }
#define BOTH(Member) std::vector{P.Member, Q.Member}.data()
      Grouped(0, Layout, BOTH(TransA), BOTH(TransB), BOTH(M), BOTH(N), BOTH(K),
              BOTH(Alpha), As.data() + 1, BOTH(A.Ld), Bs.data() + 1, BOTH(B.Ld),
              BOTH(Beta), Cs.data() + 1, BOTH(C.Ld), 2, BOTH(Count));
      Wrong += !Q.isRight();
    }
    Wrong += !P.isRight();
  }
  std::printf("%c: %d wrong\n", Name, Wrong);
}

static void checkEveryType(int Rounds) {
#pragma omp target // A program has devices only if it has device code.
  {
  }
#define CHECK_TYPE(p, T)                                                       \
  checkType<T, leo_##p##gemm, leo_##p##gemm_f77, leo_##p##gemm_batch_strided,  \
            leo_##p##gemm_batch>(*#p, Rounds)
  CHECK_TYPE(s, float);
  CHECK_TYPE(d, double);
  CHECK_TYPE(c, std::complex<float>);
  CHECK_TYPE(z, std::complex<double>);
}
