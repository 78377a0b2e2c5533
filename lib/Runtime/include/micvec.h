/* Stands in for Intel's C++ vector classes: a register with operators. */

#ifndef LEO_MICVEC_H
#define LEO_MICVEC_H

#include <immintrin.h>

template <class Element, int Count, class Register> class leo_vec {
  typedef Element Lanes __attribute__((ext_vector_type(Count)));
  Lanes lanes;

  static leo_vec of(Lanes value) { return (Register)value; }

public:
  leo_vec() {}
  leo_vec(Register value) : lanes((Lanes)value) {}
  leo_vec(Element value) : lanes(value) {}
  /* As in the set intrinsics, the highest lane comes first. */
  template <class... Rest>
  leo_vec(Element first, Element second, Rest... rest) {
    const Element values[] = {first, second, Element(rest)...};
    _Static_assert(sizeof...(rest) + 2 == Count, "one value for each lane");
    for (int i = 0; i < Count; ++i)
      lanes[i] = values[Count - 1 - i];
  }

  operator Register() const { return (Register)lanes; }
  Element operator[](int i) const { return lanes[i]; }
  __attribute__((may_alias)) typedef Element Alias;
  Alias &operator[](int i) { return reinterpret_cast<Alias *>(&lanes)[i]; }

#define LEO_OPERATOR(op)                                                       \
  leo_vec &operator op## = (const leo_vec &other) {                            \
    lanes = lanes op other.lanes;                                              \
    return *this;                                                              \
  }                                                                            \
  friend leo_vec operator op(const leo_vec &a, const leo_vec &b) {             \
    return of(a.lanes op b.lanes);                                             \
  }
  LEO_OPERATOR(+)
  LEO_OPERATOR(-)
  LEO_OPERATOR(*)
  LEO_OPERATOR(/)
#undef LEO_OPERATOR
  leo_vec operator-() const { return of(-lanes); }

  friend leo_vec sqrt(const leo_vec &a) {
    return of(__builtin_elementwise_sqrt(a.lanes));
  }
  friend leo_vec rcp(const leo_vec &a) { return Element(1) / a; }
  friend leo_vec rsqrt(const leo_vec &a) { return rcp(sqrt(a)); }
  friend leo_vec abs(const leo_vec &a) {
    return of(__builtin_elementwise_abs(a.lanes));
  }
  friend leo_vec simd_min(const leo_vec &a, const leo_vec &b) {
    return of(a.lanes < b.lanes ? a.lanes : b.lanes);
  }
  friend leo_vec simd_max(const leo_vec &a, const leo_vec &b) {
    return of(a.lanes > b.lanes ? a.lanes : b.lanes);
  }
  friend Element reduce_add(const leo_vec &a) {
    Element sum = 0;
    for (int i = 0; i < Count; ++i)
      sum += a[i];
    return sum;
  }
  friend Element add_horizontal(const leo_vec &a) { return reduce_add(a); }
};

typedef leo_vec<float, 16, __m512> F32vec16;
typedef leo_vec<double, 8, __m512d> F64vec8;
typedef leo_vec<int, 16, __m512i> I32vec16, Is32vec16;
typedef leo_vec<unsigned, 16, __m512i> Iu32vec16;
typedef leo_vec<float, 8, __m256> F32vec8;
typedef leo_vec<double, 4, __m256d> F64vec4;
typedef leo_vec<float, 4, __m128> F32vec4;
typedef leo_vec<double, 2, __m128d> F64vec2;

#endif
