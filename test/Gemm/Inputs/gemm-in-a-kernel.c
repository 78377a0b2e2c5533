#include <cblas.h>

void zgemm_(char *, char *, int *, int *, int *, void *, void *, int *, void *,
            int *, void *, void *, int *);

void square(int n, double *a, double *c) {
#pragma omp target
  {
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, a, n,
                0, c, n);
    zgemm_("N", "N", &n, &n, &n, a, a, &n, a, &n, a, c, &n);
  }
}
