/* MKL's vector math on real numbers: vsExp, vdExp, vmsExp and so on. Every mode
   gives the accuracy of the C library. */

#ifndef LEO_MKL_VML_H
#define LEO_MKL_VML_H

#include "mkl_types.h"

#define VML_LA 1
#define VML_HA 2
#define VML_EP 3
#define VML_ERRMODE_IGNORE 0x100
#define VML_ERRMODE_DEFAULT 0x1a00
#define VML_FTZDAZ_OFF 0x140000
#define VML_FTZDAZ_ON 0x280000

/* Each function with its value, in terms of the elements X and Y. */
/* clang-format off */
#define LEO_VML_UNARY(F)                                                       \
  F(Abs, fabs(X)) F(Sqr, X * X) F(Inv, 1 / X) F(Sqrt, sqrt(X))                 \
  F(InvSqrt, 1 / sqrt(X)) F(Cbrt, cbrt(X)) F(InvCbrt, 1 / cbrt(X))             \
  F(Pow2o3, cbrt(X) * cbrt(X)) F(Pow3o2, X * sqrt(X))                          \
  F(Exp, exp(X)) F(Exp2, exp2(X)) F(Expm1, expm1(X))                           \
  F(Ln, log(X)) F(Log2, log2(X)) F(Log10, log10(X)) F(Log1p, log1p(X))         \
  F(Sin, sin(X)) F(Cos, cos(X)) F(Tan, tan(X))                                 \
  F(Asin, asin(X)) F(Acos, acos(X)) F(Atan, atan(X))                           \
  F(Sinh, sinh(X)) F(Cosh, cosh(X)) F(Tanh, tanh(X))                           \
  F(Asinh, asinh(X)) F(Acosh, acosh(X)) F(Atanh, atanh(X))                     \
  F(Erf, erf(X)) F(Erfc, erfc(X)) F(CdfNorm, erfc(-X * M_SQRT1_2) / 2)         \
  F(LGamma, lgamma(X)) F(TGamma, tgamma(X))                                    \
  F(Floor, floor(X)) F(Ceil, ceil(X)) F(Trunc, trunc(X)) F(Round, round(X))    \
  F(Rint, rint(X)) F(NearbyInt, nearbyint(X)) F(Frac, X - trunc(X))
#define LEO_VML_BINARY(F)                                                      \
  F(Add, X + Y) F(Sub, X - Y) F(Mul, X * Y) F(Div, X / Y) F(Pow, pow(X, Y))    \
  F(Hypot, hypot(X, Y)) F(Atan2, atan2(X, Y))                                  \
  F(Fmax, fmax(X, Y)) F(Fmin, fmin(X, Y))
/* clang-format on */

LEO_MKL_BEGIN

#define LEO_VML(p, name, ...)                                                  \
  void v##p##name(int, __VA_ARGS__), vm##p##name(int, __VA_ARGS__, MKL_INT64);
#define LEO_UNARY(name, value)                                                 \
  LEO_VML(s, name, const float *, float *)                                     \
  LEO_VML(d, name, const double *, double *)
#define LEO_BINARY(name, value)                                                \
  LEO_VML(s, name, const float *, const float *, float *)                      \
  LEO_VML(d, name, const double *, const double *, double *)
LEO_VML_UNARY(LEO_UNARY)
LEO_VML_BINARY(LEO_BINARY)
LEO_VML(s, Powx, const float *, float, float *)
LEO_VML(d, Powx, const double *, double, double *)
LEO_VML(s, SinCos, const float *, float *, float *)
LEO_VML(d, SinCos, const double *, double *, double *)
#undef LEO_VML
#undef LEO_UNARY
#undef LEO_BINARY

unsigned vmlSetMode(MKL_UINT mode);
unsigned vmlGetMode(void);

LEO_MKL_END

#endif
