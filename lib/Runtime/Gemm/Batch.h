// The one form in which back ends see gemm: checked, column-major, and with
// operands that they can reach.

#ifndef LEO_RUNTIME_GEMM_BATCH_H
#define LEO_RUNTIME_GEMM_BATCH_H

#include <cstddef>
#include <cstdint>

namespace leo::gemm {

/// In the order of the BLAS prefixes s, d, c and z.
enum class Element { Float, Double, ComplexFloat, ComplexDouble };

constexpr bool isComplex(Element Type) { return Type >= Element::ComplexFloat; }
constexpr bool isSingle(Element Type) {
  return Type == Element::Float || Type == Element::ComplexFloat;
}
constexpr ptrdiff_t sizeOf(Element Type) {
  return (isSingle(Type) ? 4 : 8) * (isComplex(Type) ? 2 : 1);
}

/// The values are the Fortran BLAS's letters. A real operand is never Adjoint.
enum class Op : char { None = 'N', Transpose = 'T', Adjoint = 'C' };

/// A value of any element type.
struct Scalar {
  double Re = 0, Im = 0;
  bool operator==(const Scalar &) const = default;
};

/// A scalar as it lies in memory.
union StoredScalar {
  alignas(16) float Floats[2];
  double Doubles[2];

  StoredScalar(Element Type, Scalar Value) {
    if (isSingle(Type))
      Floats[0] = Value.Re, Floats[1] = Value.Im;
    else
      Doubles[0] = Value.Re, Doubles[1] = Value.Im;
  }
};

/// One matrix for each product: from Table if there is one, else evenly spaced.
struct Operand {
  char *const *Table;
  char *Base;
  ptrdiff_t Stride; ///< In bytes.
  int Ld;           ///< In elements.

  char *at(int64_t I) const { return Table ? Table[I] : Base + I * Stride; }
};

/// Count products C = Alpha op(A) op(B) + Beta C of one shape. M, N and Count
/// are positive. K is zero when A and B must not be read.
struct Batch {
  Element Type;
  Op OpA, OpB;
  int M, N, K;
  Scalar Alpha, Beta;
  Operand A, B, C;
  int64_t Count;
};

/// What a back end did with a call, for MKL_VERBOSE.
struct Outcome {
  const char *Backend;
  int Threads;
};

} // namespace leo::gemm

#endif
