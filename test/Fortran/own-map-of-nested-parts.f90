! RUN: not leo2omp --check %s 2>&1 | FileCheck %s
program nested
  type grid
    integer, allocatable :: cells(:)
  end type
  type model
    type(grid) :: inner
  end type
  type(model) :: m
  allocate (m%inner%cells(2), source=1)
  ! CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}cannot map 'm' whole{{.*}} [unsupported-item]
  !$omp target map(tofrom: m)
  m%inner%cells(1) = 9
  !$omp end target
end program
