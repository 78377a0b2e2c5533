// The split form gives what the plain translation does.
//
// RUN: leo2omp %s --offload-arch=sm_90 2> %t.remarks > %t.cpp
// RUN: grep -v '^ *//' %t.cpp | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --implicit-check-not=remark: < %t.remarks
// RUN: clang++-22 %{cflags} %t.cpp -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: leo-c++ -O0 %s -o %t.plain
// RUN: %t.plain | FileCheck %s --check-prefix=OUT

#include <stdio.h>
#pragma offload_attribute(push, target(mic))
#include <mkl.h>

template <class T> void square(T alpha, const T *a, T *c);
template <> void square<float>(float alpha, const float *a, float *c) {
  int n = 1;
  sgemm("N", "N", &n, &n, &n, &alpha, a, &n, a, &n, &alpha, c, &n);
}

void peek(const float *a, float *c) { square(a[0], a, c); }
#pragma offload_attribute(pop)

template <class T> void run(T *a, T *c) {
  int rounds = 3, sum = 0;
  double seconds = -1;
  // CHECK:      #pragma omp target data
  // CHECK:      #pragma omp task if(0) default(shared) firstprivate(rounds)
  // CHECK:      double start = dsecnd();
  // CHECK-NEXT: #pragma omp target device(leo_device(0))
  // CHECK-NEXT: a[0] += 1;
  // CHECK-NEXT: while (rounds--) {
  // CHECK-NEXT:   LEO_GEMM_ON(leo_device(0)) square<T>(1, a, c);
  // CHECK-NEXT:   #pragma omp target device(leo_device(0)) map(always, tofrom: sum)
  // CHECK-NEXT:   sum += c[0];
  // OUT: a 1 c 12 sum 24 rounds 3 timed 1
#pragma offload target(mic) in(a : length(1)) inout(c : length(1)) in(rounds)
  {
    double start = dsecnd();
    a[0] += 1;
    while (rounds--) {
      square<T>(1, a, c);
      sum += c[0];
    }
    seconds = dsecnd() - start;
  }
  printf("a %g c %g sum %d rounds %d timed %d\n", *a, *c, sum, rounds,
         seconds >= 0);
}

int main() {
  float x = 1, y = 0, *a = &x, *c = &y, step = 2, seen = 0;
  run(a, c);

  // CHECK:      #pragma omp task default(shared) firstprivate(
  // CHECK:      a[0] += step;
  // CHECK-NEXT: for (int i = 0; i < 2; i++)
  // CHECK-NEXT:   leo_sgemm(leo_device(0), CblasColMajor,
  // OUT-NEXT: c 30 seen 30
#pragma offload target(mic) in(a : length(1)) inout(c : length(1)) signal(c)
  {
    a[0] += step;
    for (int i = 0; i < 2; i++)
      cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, a, 1, a,
                  1, 1, c, 1);
    seen = c[0];
  }
  step = 100;
#pragma offload_wait target(mic) wait(c)
  printf("c %g seen %g\n", y, seen);

  // REMARK: [[#@LINE+1]]:{{.*}} remark: {{.*}} because it reads the device's memory [gemm-in-kernel]
#pragma offload target(mic) in(a : length(1)) inout(c : length(1))
  peek(a, c);

  // REMARK: [[#@LINE+1]]:{{.*}} remark: {{.*}} because a matrix is not one of the region's buffers
#pragma offload target(mic) in(a : length(1)) inout(c : length(1))
  {
    float local = 2;
    square<float>(1, &local, c);
  }

  // REMARK: [[#@LINE+1]]:{{.*}} remark: {{.*}} because the region or a helper differs under __MIC__
#pragma offload target(mic) in(a : length(1)) inout(c : length(1))
  {
#ifdef __MIC__
    step = 2;
#endif
    square(step, a, c);
  }
  // OUT-NEXT: c 72
  printf("c %g\n", y);
}
