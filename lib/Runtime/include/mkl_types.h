/* MKL's types, and the macros that the other stand-in headers are built on. */

#ifndef LEO_MKL_TYPES_H
#define LEO_MKL_TYPES_H

#include <mkl_config.h>
#include <stddef.h>

#ifdef __cplusplus
#define LEO_MKL_BEGIN extern "C" {
#define LEO_MKL_END }
#else
#define LEO_MKL_BEGIN
#define LEO_MKL_END
#endif

/* Follows a routine that reads arrays of MKL_INT, to bind it to the version for
   their width. A single integer needs none: the BLAS reads its low half. */
#ifdef MKL_ILP64
#define LEO_MKL_WIDE(name) __asm__(#name "_64")
#else
#define LEO_MKL_WIDE(name)
#endif

/* A call is an error only once it is compiled, so that the directives round it
   still translate. */
#define LEO_MKL_ABSENT                                                         \
  __attribute__((error("FFT and VSL come from the real MKL: configure "        \
                       "leo2omp with -DLEO_MKL_ROOT=<MKL's folder>")))
#define LEO_MKL_LP64_ONLY                                                      \
  __attribute__((error("leo2omp's LAPACK has 32-bit integers: build without "  \
                       "-DMKL_ILP64")))

#ifdef LEO_REAL_MKL_TYPES
#include LEO_REAL_MKL_TYPES
#else

#define MKL_INT64 long long int
#define MKL_UINT64 unsigned long long int
#define MKL_INT32 int
#define MKL_INT16 short
#define MKL_INT8 char
#define MKL_UINT8 unsigned char

#ifdef MKL_ILP64
#define MKL_LONG MKL_INT64
#ifndef MKL_INT
#define MKL_INT MKL_INT64
#endif
#ifndef MKL_UINT
#define MKL_UINT MKL_UINT64
#endif
#else
#define MKL_LONG long int
#ifndef MKL_INT
#define MKL_INT int
#endif
#ifndef MKL_UINT
#define MKL_UINT unsigned int
#endif
#endif

/* A program may define either as a macro, to std::complex for instance. */
#ifndef MKL_Complex8
typedef struct _MKL_Complex8 {
  float real, imag;
} MKL_Complex8;
#endif
#ifndef MKL_Complex16
typedef struct _MKL_Complex16 {
  double real, imag;
} MKL_Complex16;
#endif

typedef struct {
  int MajorVersion, MinorVersion, UpdateVersion, PatchVersion;
  char *ProductStatus, *Build, *Processor, *Platform;
} MKLVersion;

#define MKL_DOMAIN_ALL 0
#define MKL_DOMAIN_BLAS 1
#define MKL_DOMAIN_FFT 2
#define MKL_DOMAIN_VML 3
#define MKL_DOMAIN_PARDISO 4
#define MKL_DOMAIN_LAPACK 5

#endif
#endif
