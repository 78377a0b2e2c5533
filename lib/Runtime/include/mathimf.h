/* Stands in for Intel's <math.h>, which has a few more functions. */

#ifndef LEO_MATHIMF_H
#define LEO_MATHIMF_H

#include <leo_intel.h>
#include <math.h>

#define LEO_MATH(T, f)                                                         \
  LEO_INTRINSIC T invsqrt##f(T __x) { return 1 / __builtin_sqrt##f(__x); }     \
  LEO_INTRINSIC T cot##f(T __x) { return 1 / __builtin_tan##f(__x); }          \
  LEO_INTRINSIC T cdfnorm##f(T __x) {                                          \
    return __builtin_erfc##f(-__x / __builtin_sqrt##f(2)) / 2;                 \
  }
LEO_MATH(double, )
LEO_MATH(float, f)
#undef LEO_MATH

#endif
