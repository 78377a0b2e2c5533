// Makes MKL's complex types the compiler's, which have arithmetic and are
// passed the same way. It must precede the MKL headers.

#ifndef LEO_RUNTIME_MKL_COMPLEX_H
#define LEO_RUNTIME_MKL_COMPLEX_H

#include <type_traits>

#define MKL_Complex8 __complex__ float
#define MKL_Complex16 __complex__ double

namespace leo {

template <class T> T conjugateIf(bool Wanted, T Value) {
  if constexpr (std::is_floating_point_v<T>)
    return Value;
  else
    return Wanted ? T{__real__ Value, -__imag__ Value} : Value;
}

} // namespace leo

#endif
