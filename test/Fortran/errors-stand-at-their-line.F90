! RUN: not leo2omp %s -o %t.F90 2>&1 | FileCheck %s --implicit-check-not=error:
! RUN: not flang-22 -fsyntax-only %t.F90 2>&1 | grep 'leo2omp: not translated'
subroutine faults(a, n)
  real :: a(*), b(4)
  real, allocatable :: c(:)
  type leaf
    real, allocatable :: v(:)
    real :: x
  end type
  type tree
    type(leaf) :: one, many(2)
  end type
  type(tree) :: t
  ! CHECK: [[#@LINE+1]]:{{.*}} error: Flang cannot map 't' whole
  !dir$ offload target(mic)
  call grow(t)
  ! CHECK: [[#@LINE+1]]:{{.*}} error: 't%many%x' is not a component of a plain scalar
  !dir$ offload_transfer target(mic) in(t%many%x)
  ! CHECK: [[#@LINE+1]]:{{.*}} error: 'a' has an assumed size
  !dir$ offload_transfer target(mic) in(a)
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} [unknown-clause]
  !dir$ offload_transfer target(mic) into(a)
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} [jump-out-of-region]
  !dir$ offload target(mic)
  if (n > 0) return
  ! CHECK: [[#@LINE+1]]:{{.*}} error: the region leaves 'c' allocated
  !dir$ offload target(mic)
  allocate(c(n))
  ! CHECK: [[#@LINE+1]]:{{.*}} warning: the region reads 'n', which is only copied out
  !dir$ offload target(mic) out(n)
  b(1:n) = 0
  ! CHECK: [[#@LINE+1]]:{{.*}} warning: the region reads 'n', which is only copied out
  !$omp target map(from: n, b)
  b(1:n) = 0
  !$omp end target
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}}'kernels' is out of scope
  !$acc kernels
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} [fortran-allocator]
  !$omp allocate align(64)
  allocate(c(n))
! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} [fortran-device-test]
#if defined(__MIC__) && defined(FAST)
  n = 1
#endif
  do 10 i = 1, 4
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} also ends a loop round it
  !dir$ offload target(mic)
10 b(i) = 0
  ! CHECK: [[#@LINE+1]]:{{.*}} error: the region calls 'inner'
  !dir$ offload target(mic)
  call inner()
  ! CHECK: [[#@LINE+1]]:{{.*}} error: {{.*}} [fortran-placement]
  !dir$ offload begin target(mic)
contains
  subroutine inner()
    n = 0
  end subroutine
end
