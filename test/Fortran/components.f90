! Components move on their own, at any depth, and may outlast a directive.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc -O0 %s -o program && ./program | FileCheck %s
module types
  implicit none
  type block
    integer, allocatable :: cells(:)
    integer :: edge(3), id
  end type
  type mesh
    integer :: size
    type(block) :: inner
  end type
  !dir$ attributes offload : mic :: remote
  type(mesh) :: remote
end module

program components
  use types
  implicit none
  type(block) :: b
  type(mesh) :: m
  integer :: total

  b = block([2, 2], [1, 2, 3], 4)
  m = mesh(5, b)
  !dir$ offload target(mic)
  m%inner%cells(1) = m%size + m%inner%id
  print '(a, 2(1x, i0))', 'nested', m%inner%cells
! CHECK: nested 9 2

  !$omp target
  m%inner%cells(2) = m%size * m%inner%id
  m%size = 0
  !$omp end target
  print '(a, 3(1x, i0))', 'in OpenMP', m%inner%cells, m%size
! CHECK-NEXT: in OpenMP 9 20 0

  !dir$ offload begin target(mic) in(b%edge(2:3)) out(b%id)
  b%id = b%edge(3)
  b%edge(3) = 10
  !dir$ end offload
  !dir$ offload target(mic) nocopy(b%edge) signal(1)
  total = b%edge(3) + b%id + b%cells(1)
  !dir$ offload_wait target(mic) wait(1)
  print '(a, 5(1x, i0))', 'kept', b%edge, b%id, total
! CHECK-NEXT: kept 1 2 3 3 15

  !dir$ offload begin target(mic) nocopy(remote)
  remote%inner%cells = [5, 6]
  !dir$ end offload
  !dir$ offload target(mic) nocopy(remote)
  total = sum(remote%inner%cells)
  print '(a, 1x, i0, 1x, l1)', 'device only', total, allocated(remote%inner%cells)
! CHECK-NEXT: device only 11 F
end program
