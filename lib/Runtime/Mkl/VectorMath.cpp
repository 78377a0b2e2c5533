// MKL's vector math, as loops over the C library's functions.

#include "mkl_vml.h"
#include <cmath>
#include <utility>

using namespace std;

namespace {
thread_local unsigned Mode = VML_HA | VML_ERRMODE_DEFAULT;
} // namespace

/// Defines both forms of a function. Body computes element I. The arguments
/// after it are the parameters that follow the length.
#define LEO_LOOP(p, name, Body, ...)                                           \
  void v##p##name(int N, __VA_ARGS__) {                                        \
    for (int I = 0; I < N; ++I)                                                \
      Body;                                                                    \
  }                                                                            \
  void vm##p##name(int, __VA_ARGS__, long long)                                \
      __attribute__((alias("v" #p #name)));

#define LEO_UNARY_OF(p, T, name, Value)                                        \
  LEO_LOOP(                                                                    \
      p, name, Out[I] = [](T X) { return Value; }(A[I]), const T *A, T *Out)
#define LEO_BINARY_OF(p, T, name, Value)                                       \
  LEO_LOOP(                                                                    \
      p, name, Out[I] = [](T X, T Y) { return Value; }(A[I], B[I]),            \
      const T *A, const T *B, T *Out)
#define LEO_UNARY(name, Value)                                                 \
  LEO_UNARY_OF(s, float, name, Value) LEO_UNARY_OF(d, double, name, Value)
#define LEO_BINARY(name, Value)                                                \
  LEO_BINARY_OF(s, float, name, Value) LEO_BINARY_OF(d, double, name, Value)

LEO_VML_UNARY(LEO_UNARY)
LEO_VML_BINARY(LEO_BINARY)
LEO_LOOP(s, Powx, Out[I] = pow(A[I], B), const float *A, float B, float *Out)
LEO_LOOP(d, Powx, Out[I] = pow(A[I], B), const double *A, double B, double *Out)
LEO_LOOP(s, SinCos, sincosf(A[I], Sin + I, Cos + I), const float *A, float *Sin,
         float *Cos)
LEO_LOOP(d, SinCos, sincos(A[I], Sin + I, Cos + I), const double *A,
         double *Sin, double *Cos)

unsigned vmlSetMode(unsigned New) { return exchange(Mode, New); }
unsigned vmlGetMode() { return Mode; }
