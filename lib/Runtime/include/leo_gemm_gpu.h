/* gemm for GPU kernels, which can call neither libleo nor a BLAS. It serves the
   calls that the translator could not lift out of a region: plain loops on the
   threads of one team, far slower than cuBLAS. The BLAS headers include it. */

#if (defined(__NVPTX__) || defined(__AMDGCN__) || defined(LEO_GPU_GEMM)) &&    \
    defined(_OPENMP) && !defined(LEO_GEMM_GPU_H)
#define LEO_GEMM_GPU_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma omp begin declare target

#ifdef MKL_ILP64
typedef long leo_gpu_int;
#define LEO_WIDE(name) name "_64"
#else
typedef int leo_gpu_int;
#define LEO_WIDE(name) name
#endif

/* Column-major products of one shape. A transpose is CBLAS's number. */
typedef struct {
  int parts, transa, transb;
  long m, n, k, lda, ldb, ldc, stridea, strideb, stridec, count;
} leo_gpu_shape;

static __inline int leo_gpu_transpose(char letter) {
  letter |= ' ';
  return letter == 'n' ? 111 : letter == 't' ? 112 : letter == 'c' ? 113 : 0;
}

static __inline void leo_gpu_check(int layout, leo_gpu_shape s) {
  int by_rows = layout == 101;
  if ((by_rows || layout == 102) && s.transa >= 111 && s.transa <= 113 &&
      s.transb >= 111 && s.transb <= 113 && (s.m | s.n | s.k | s.count) >= 0 &&
      s.lda >= ((s.transa == 111) != by_rows ? s.m : s.k) &&
      s.ldb >= ((s.transb == 111) != by_rows ? s.k : s.n) &&
      s.ldc >= (by_rows ? s.n : s.m))
    return;
  __builtin_printf(
      "offload error: a parameter was incorrect on entry to gemm\n");
  __builtin_trap();
}

/* Where element (i, j) of op(X) is. */
static __inline long leo_gpu_index(int layout, int transpose, long i, long j,
                                   long ld) {
  return (transpose == 111) == (layout == 102) ? i + j * ld : i * ld + j;
}

#define LEO_PRODUCT(R)                                                         \
  static __inline void leo_gpu_##R(int layout, leo_gpu_shape s,                \
                                   const R *alpha, const R *a, const R *b,     \
                                   const R *beta, R *c) {                      \
    int both = s.parts == 2;                                                   \
    R ar = alpha[0], ai = both ? alpha[1] : 0;                                 \
    R br = beta[0], bi = both ? beta[1] : 0;                                   \
    long e, terms = ar != 0 || ai != 0 ? s.k : 0;                              \
    leo_gpu_check(layout, s);                                                  \
    _Pragma("omp parallel for") for (e = 0; e < s.count * s.m * s.n; e++) {    \
      long i = e % s.m, j = e / s.m % s.n, q = e / s.m / s.n, p;               \
      R re = 0, im = 0, cr = 0, ci = 0;                                        \
      R *z = c + s.parts * (q * s.stridec +                                    \
                            leo_gpu_index(layout, 111, i, j, s.ldc));          \
      for (p = 0; p < terms; p++) {                                            \
        const R *x =                                                           \
            a + s.parts * (q * s.stridea +                                     \
                           leo_gpu_index(layout, s.transa, i, p, s.lda));      \
        const R *y =                                                           \
            b + s.parts * (q * s.strideb +                                     \
                           leo_gpu_index(layout, s.transb, p, j, s.ldb));      \
        re += x[0] * y[0];                                                     \
        if (both) {                                                            \
          R xi = s.transa == 113 ? -x[1] : x[1];                               \
          R yi = s.transb == 113 ? -y[1] : y[1];                               \
          re -= xi * yi;                                                       \
          im += x[0] * yi + xi * y[0];                                         \
        }                                                                      \
      }                                                                        \
      if (br != 0 || bi != 0)                                                  \
        cr = z[0], ci = both ? z[1] : 0;                                       \
      z[0] = ar * re + br * cr - (both ? ai * im + bi * ci : 0);               \
      if (both)                                                                \
        z[1] = ar * im + ai * re + br * ci + bi * cr;                          \
    }                                                                          \
  }
LEO_PRODUCT(float)
LEO_PRODUCT(double)

/* Each routine has a private name in C and the BLAS's for the linker, so the
   program's own prototype of it cannot clash. */
#define LEO_DEFINE(name, symbol, parameters, ...)                              \
  __attribute__((weak)) void leo_gpu_##name parameters __asm__(symbol);        \
  void leo_gpu_##name parameters { __VA_ARGS__ }
#ifdef LEO_MKL_BLAS_H
#define LEO_FORTRAN(name, NAME, wide, parameters, ...)                         \
  LEO_DEFINE(name, wide(#name), parameters, __VA_ARGS__)                       \
  LEO_DEFINE(name##_, #name "_", parameters, __VA_ARGS__)                      \
  LEO_DEFINE(NAME, wide(#NAME), parameters, __VA_ARGS__)
#else /* Without MKL's header, dgemm may be a function of the program's. */
#define LEO_FORTRAN(name, NAME, wide, parameters, ...)                         \
  LEO_DEFINE(name##_, #name "_", parameters, __VA_ARGS__)
#endif
#define LEO_SAME(name) name
#define LEO_I leo_gpu_int
#define LEO_N const leo_gpu_int *
#define LEO_GROUPS(R, parts, layout, transpose, groups)                        \
  long g, i;                                                                   \
  for (g = 0; g < groups; g++)                                                 \
    for (i = 0; i < sizes[g]; i++) {                                           \
      leo_gpu_shape s = {                                                      \
          parts,  transpose(ta[g]), transpose(tb[g]), m[g], n[g], k[g],        \
          lda[g], ldb[g],           ldc[g],           0,    0,    0,           \
          1};                                                                  \
      leo_gpu_##R(layout, s, alpha + g * parts, *a++, *b++, beta + g * parts,  \
                  *c++);                                                       \
    }

/* S is a scalar as CBLAS passes it, and `at` takes its address. */
#define LEO_ROUTINES(p, P, R, parts, S, at)                                    \
  LEO_DEFINE(                                                                  \
      cblas_##p##gemm, "cblas_" #p "gemm",                                     \
      (int layout, int ta, int tb, int m, int n, int k, S alpha, const R *a,   \
       int lda, const R *b, int ldb, S beta, R *c, int ldc),                   \
      leo_gpu_shape s = {parts, ta, tb, m, n, k, lda, ldb, ldc, 0, 0, 0, 1};   \
      leo_gpu_##R(layout, s, at alpha, a, b, at beta, c);)                     \
  LEO_DEFINE(cblas_##p##strided, LEO_WIDE("cblas_" #p "gemm_batch_strided"),   \
             (int layout, int ta, int tb, LEO_I m, LEO_I n, LEO_I k, S alpha,  \
              const R *a, LEO_I lda, LEO_I sa, const R *b, LEO_I ldb,          \
              LEO_I sb, S beta, R *c, LEO_I ldc, LEO_I sc, LEO_I count),       \
             leo_gpu_shape s = {parts, ta, tb, m, n, k, lda, ldb, ldc, sa, sb, \
                                sc, count};                                    \
             leo_gpu_##R(layout, s, at alpha, a, b, at beta, c);)              \
  LEO_DEFINE(cblas_##p##groups, LEO_WIDE("cblas_" #p "gemm_batch"),            \
             (int layout, const int *ta, const int *tb, LEO_N m, LEO_N n,      \
              LEO_N k, const R *alpha, const R **a, LEO_N lda, const R **b,    \
              LEO_N ldb, const R *beta, R **c, LEO_N ldc, LEO_I groups,        \
              LEO_N sizes),                                                    \
             LEO_GROUPS(R, parts, layout, LEO_SAME, groups))                   \
  LEO_FORTRAN(p##gemm, P##GEMM, LEO_SAME,                                      \
              (const char *ta, const char *tb, const int *m, const int *n,     \
               const int *k, const R *alpha, const R *a, const int *lda,       \
               const R *b, const int *ldb, const R *beta, R *c,                \
               const int *ldc),                                                \
              leo_gpu_cblas_##p##gemm(102, leo_gpu_transpose(*ta),             \
                                      leo_gpu_transpose(*tb), *m, *n, *k,      \
                                      LEO_VALUE##parts alpha, a, *lda, b,      \
                                      *ldb, LEO_VALUE##parts beta, c, *ldc);)  \
  LEO_FORTRAN(p##gemm_batch_strided, P##GEMM_BATCH_STRIDED, LEO_WIDE,          \
              (const char *ta, const char *tb, LEO_N m, LEO_N n, LEO_N k,      \
               const R *alpha, const R *a, LEO_N lda, LEO_N sa, const R *b,    \
               LEO_N ldb, LEO_N sb, const R *beta, R *c, LEO_N ldc, LEO_N sc,  \
               LEO_N count),                                                   \
              leo_gpu_cblas_##p##strided(                                      \
                  102, leo_gpu_transpose(*ta), leo_gpu_transpose(*tb), *m, *n, \
                  *k, LEO_VALUE##parts alpha, a, *lda, *sa, b, *ldb, *sb,      \
                  LEO_VALUE##parts beta, c, *ldc, *sc, *count);)               \
  LEO_FORTRAN(p##gemm_batch, P##GEMM_BATCH, LEO_WIDE,                          \
              (const char *ta, const char *tb, LEO_N m, LEO_N n, LEO_N k,      \
               const R *alpha, const R **a, LEO_N lda, const R **b, LEO_N ldb, \
               const R *beta, R **c, LEO_N ldc, LEO_N groups, LEO_N sizes),    \
              LEO_GROUPS(R, parts, 102, leo_gpu_transpose, *groups))
#define LEO_VALUE1 *
#define LEO_VALUE2

LEO_ROUTINES(s, S, float, 1, float, &)
LEO_ROUTINES(d, D, double, 1, double, &)
LEO_ROUTINES(c, C, float, 2, const float *, )
LEO_ROUTINES(z, Z, double, 2, const double *, )

#undef LEO_WIDE
#undef LEO_PRODUCT
#undef LEO_DEFINE
#undef LEO_FORTRAN
#undef LEO_SAME
#undef LEO_I
#undef LEO_N
#undef LEO_GROUPS
#undef LEO_ROUTINES
#undef LEO_VALUE1
#undef LEO_VALUE2

#pragma omp end declare target
#ifdef __cplusplus
}
#endif

#endif
