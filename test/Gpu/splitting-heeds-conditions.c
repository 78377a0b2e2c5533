// A split region behaves as the whole one under `if`, `status` and #if.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.c 2>%t.err
// RUN: grep -E 'warning:|for a GPU' %t.err | FileCheck %s --check-prefix=SAYS
// RUN: clang-22 -O1 %{cflags} %t.c -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefixes=OUT,HOST
// RUN: clang-22 -O1 -DUSE_MIC -DDEBUG -DSERIAL %{cflags} %t.c -o %t %{libs}
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefixes=OUT,MIC
// RUN: leo-cc -DUSE_MIC -DDEBUG %s -o %t && %t | FileCheck %s --check-prefixes=OUT,MIC

#include <mkl.h>
#include <offload.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 8 };

#pragma offload_attribute(push, target(mic))
static double *field;
static int size = N, limit = N;

static void add(double *p, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    p[i] += 1;
#ifdef DEBUG
    if (i == n)
      printf("beyond the end\n");
#endif
  }
}

static void shrink(void) { limit = 2; }

static double weight(void) {
#ifdef DEBUG
  return omp_get_num_threads() > 0;
#endif
  return 1;
}
#pragma offload_attribute(pop)

int main(int argc, char **argv) {
  double *a = calloc(N, sizeof *a);
  field = calloc(N, sizeof *field);

  for (int on = 0; on < 2; on++) {
#pragma offload target(mic) if (on) in(a : length(N))
    add(a, N);
  }
  // OUT: if 1
  printf("if %g\n", a[0]);

  _Offload_status status = OFFLOAD_STATUS_INITIALIZER;
#pragma offload target(mic) mandatory status(status) inout(field : length(size))
  add(field, size);
  // OUT: globals 1 1
  printf("globals %g %d\n", field[N - 1], status.result == OFFLOAD_SUCCESS);

  // SAYS: :[[@LINE+1]]:{{.*}}'limit' is kept on the device, which may change it
#pragma offload target(mic) inout(field : length(N))
  {
    shrink();
    add(field, limit);
  }
  // OUT: changed 2 1
  printf("changed %g %g\n", field[1], field[2]);

#ifdef USE_MIC
#pragma offload target(mic : argc) in(a : length(N))
#endif
  {
    a[0] = 3;
    add(a, N);
  }
#ifdef USE_MIC
#pragma offload target(mic : argc) in(a : length(N))
#endif
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, a, 1, a, 1,
              0, a + 1, 1);
  // HOST: guarded 4 16
  // MIC: guarded 1 1
  printf("guarded %g %g\n", a[0], a[1]);

#ifdef USE_MIC
#pragma offload target(mic : 0) inout(a : length(N))
#else
#pragma offload target(mic : 1) inout(a : length(N))
#endif
  {
    a[7] = 0;
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
#ifdef __MIC__
      a[i] += 10;
#else
      a[i] += 20;
#endif
    }
    add(a, N);
  }
  // OUT: either 11
  printf("either %g\n", a[7]);

#pragma offload target(mic) inout(a : length(N))
  {
#ifdef SERIAL
    a[0] = 5;
#else
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      a[i] = 5;
#endif
  }
  // SAYS: :[[@LINE+1]]:{{.*}}'omp_get_num_threads' in an #if arm that was not parsed
#pragma offload target(mic) inout(a : length(N))
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    a[i] += weight();
  // OUT: arms 6
  printf("arms %g\n", a[0]);
  // SAYS-NEXT: regions for a GPU: 7 ready, 2 one-team
}
