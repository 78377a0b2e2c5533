/* MKL's random numbers and convolutions: the real header when the build has
   MKL, and otherwise enough of its names for each call to be reported. */

#ifndef LEO_MKL_VSL_H
#define LEO_MKL_VSL_H

#include "mkl_types.h"

#ifdef LEO_REAL_MKL_VSL
#include LEO_REAL_MKL_VSL
#else

LEO_MKL_BEGIN

/* clang-format off */
enum { VSL_STATUS_OK = 0, VSL_ERROR_OK = 0 };
enum {
  VSL_BRNG_MCG31, VSL_BRNG_R250, VSL_BRNG_MRG32K3A, VSL_BRNG_MCG59, VSL_BRNG_WH,
  VSL_BRNG_SOBOL, VSL_BRNG_NIEDERR, VSL_BRNG_MT19937, VSL_BRNG_MT2203,
  VSL_BRNG_SFMT19937, VSL_BRNG_NONDETERM, VSL_BRNG_ARS5, VSL_BRNG_PHILOX4X32X10,
  VSL_RNG_METHOD_UNIFORM_STD, VSL_RNG_METHOD_UNIFORM_STD_ACCURATE,
  VSL_RNG_METHOD_UNIFORMBITS_STD, VSL_RNG_METHOD_UNIFORMBITS32_STD,
  VSL_RNG_METHOD_GAUSSIAN_BOXMULLER, VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2,
  VSL_RNG_METHOD_GAUSSIAN_ICDF, VSL_RNG_METHOD_EXPONENTIAL_ICDF,
  VSL_RNG_METHOD_LOGNORMAL_BOXMULLER2, VSL_RNG_METHOD_LOGNORMAL_ICDF,
  VSL_RNG_METHOD_BERNOULLI_ICDF, VSL_RNG_METHOD_GEOMETRIC_ICDF,
  VSL_RNG_METHOD_BINOMIAL_BTPE, VSL_RNG_METHOD_POISSON_PTPE,
  VSL_RNG_METHOD_POISSON_POISNORM, VSL_RNG_METHOD_GAMMA_GNORM,
  VSL_CONV_MODE_AUTO, VSL_CONV_MODE_DIRECT, VSL_CONV_MODE_FFT,
  VSL_CORR_MODE_AUTO, VSL_CORR_MODE_DIRECT, VSL_CORR_MODE_FFT
};
/* clang-format on */
typedef void *VSLStreamStatePtr, *VSLConvTaskPtr, *VSLCorrTaskPtr;

LEO_MKL_ABSENT int vslNewStream(void *, ...), vslNewStreamEx(void *, ...),
    vslCopyStream(void *, ...), vslDeleteStream(void *),
    vslSkipAheadStream(void *, ...), vslLeapfrogStream(void *, ...),
    vslConvSetStart(void *, ...), vslConvDeleteTask(void *),
    vslCorrSetStart(void *, ...), vslCorrDeleteTask(void *),
    viRngUniform(int, ...), viRngUniformBits(int, ...),
    viRngUniformBits32(int, ...), viRngBernoulli(int, ...),
    viRngGeometric(int, ...), viRngBinomial(int, ...), viRngPoisson(int, ...);

#define LEO_VSL_TASKS(name)                                                    \
  LEO_MKL_ABSENT int name##NewTask(void *, ...), name##NewTask1D(void *, ...), \
      name##NewTaskX(void *, ...), name##NewTaskX1D(void *, ...),              \
      name##Exec(void *, ...), name##Exec1D(void *, ...),                      \
      name##ExecX(void *, ...), name##ExecX1D(void *, ...);
#define LEO_VSL(p)                                                             \
  LEO_VSL_TASKS(vsl##p##Conv)                                                  \
  LEO_VSL_TASKS(vsl##p##Corr)                                                  \
  LEO_MKL_ABSENT int v##p##RngUniform(int, ...), v##p##RngGaussian(int, ...),  \
      v##p##RngExponential(int, ...), v##p##RngLognormal(int, ...),            \
      v##p##RngGamma(int, ...);
LEO_VSL(s)
LEO_VSL(d)
#undef LEO_VSL
#undef LEO_VSL_TASKS

LEO_MKL_END

#endif

/* Names from before MKL 10.3, which later releases dropped. */
#define VSL_METHOD_SUNIFORM_STD VSL_RNG_METHOD_UNIFORM_STD
#define VSL_METHOD_DUNIFORM_STD VSL_RNG_METHOD_UNIFORM_STD
#define VSL_METHOD_IUNIFORM_STD VSL_RNG_METHOD_UNIFORM_STD
#define VSL_METHOD_SGAUSSIAN_BOXMULLER VSL_RNG_METHOD_GAUSSIAN_BOXMULLER
#define VSL_METHOD_DGAUSSIAN_BOXMULLER VSL_RNG_METHOD_GAUSSIAN_BOXMULLER
#define VSL_METHOD_SGAUSSIAN_BOXMULLER2 VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2
#define VSL_METHOD_DGAUSSIAN_BOXMULLER2 VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2
#define VSL_METHOD_SGAUSSIAN_ICDF VSL_RNG_METHOD_GAUSSIAN_ICDF
#define VSL_METHOD_DGAUSSIAN_ICDF VSL_RNG_METHOD_GAUSSIAN_ICDF

#endif
