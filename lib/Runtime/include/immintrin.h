/* Stands in for Intel's <immintrin.h>, under which every intrinsic compiled
   whatever the flags. One that the target has is Clang's own. The others are
   portable code, from SIMDe and from the headers of leo_vector/. */

#ifndef LEO_IMMINTRIN_H
#define LEO_IMMINTRIN_H

#include_next <immintrin.h>
#include <leo_intel.h>

/* SIMDe needs the scopes of C99. */
#if defined(__cplusplus) || defined(__STDC_VERSION__)

/* A program is built with one set of flags, so its vectors are passed alike. */
#pragma clang diagnostic ignored "-Wpsabi"

#ifndef __AVX512F__
#if !defined(__cplusplus) && !defined(__STDBOOL_H)
#define LEO_HIDE_STDBOOL
#endif
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_DISABLE_OPENMP
#include <simde/x86/avx2.h>
#include <simde/x86/fma.h>
#endif

#include <leo_vector/lanes.h>

#ifndef __AVX512F__
#include <leo_vector/avx512.h>
#endif
#include <leo_vector/knc_arithmetic.h>
#include <leo_vector/knc_memory.h>
#include <leo_vector/svml.h>

/* Old C programs declare a bool of their own. */
#ifdef LEO_HIDE_STDBOOL
#undef __STDBOOL_H
#undef __bool_true_false_are_defined
#undef bool
#undef true
#undef false
#endif

#endif
#endif
