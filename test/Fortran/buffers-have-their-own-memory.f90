! Every kind of array keeps a device copy that only a clause moves.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc -O0 %s -o program && ./program | FileCheck %s
module store
  implicit none
  !dir$ attributes offload : mic :: kept, scratch, calls, table
  integer, allocatable :: kept(:), scratch(:)
  integer :: calls = 7, table(4) = 0
  integer, allocatable :: unmarked(:)
  type box
    integer :: scale
    integer, allocatable :: item(:)
  end type
contains
  !dir$ attributes offload : mic :: bump
  subroutine bump()
    kept(lbound(kept, 1)) = kept(lbound(kept, 1)) + 1
    calls = calls + 1
  end subroutine

  subroutine shaped(a, n, total)
    integer :: a(0:, :), n, total
    !dir$ offload begin target(mic) in(a : length(n)) out(total)
    total = a(0, 1) + a(0, 2)
    a(0, 1) = -1
    !dir$ end offload
  end subroutine

  subroutine sized(a, n, first)
    integer :: a(2, *), n
    logical :: first
    !dir$ offload begin target(mic) out(a : length(n) alloc_if(first) free_if(.not. first))
    if (first) a(:, 1:2) = 0
    a(:, 1:2) = a(:, 1:2) + 5
    n = 0
    !dir$ end offload
  end subroutine

  subroutine send(a)
    integer, allocatable :: a(:)
    !dir$ offload_transfer target(mic) in(a : free_if(.false.))
  end subroutine
end module

program buffers
  use store
  implicit none
  integer, allocatable :: local(:), never(:)
  integer, target :: grid(2, 3)
  integer, pointer :: column(:)
  type(box) :: b
  integer :: round, total, n

  grid = reshape([1, 2, 3, 4, 5, 6], [2, 3])

  ! The device's descriptor follows each new allocation.
  do round = 1, 2
    allocate(kept(round:5))
    kept = 10 * round
    !dir$ offload target(mic) in(kept : free_if(.false.))
    call bump()
    !dir$ offload target(mic) in(kept : length(0) alloc_if(.false.) free_if(.false.))
    call bump()
    print '(a, 1x, i0)', 'host', kept(round)
    !dir$ offload_transfer target(mic) out(kept : alloc_if(.false.)) out(calls)
    print '(a, 2(1x, i0))', 'fetched', kept(round), calls
    deallocate(kept)
  end do
! CHECK:      host 10
! CHECK-NEXT: fetched 12 9
! CHECK-NEXT: host 20
! CHECK-NEXT: fetched 22 11

  !dir$ offload begin target(mic) nocopy(scratch)
  allocate(scratch(3))
  scratch(:) = 4
  !dir$ end offload
  !dir$ offload begin target(mic) nocopy(scratch) out(total) in(never)
  total = sum(scratch)
  if (allocated(never)) total = -1
  deallocate(scratch)
  !dir$ end offload
  print '(a, 1x, i0, 1x, l1)', 'device only', total, allocated(scratch)
! CHECK-NEXT: device only 12 F

  local = [1, 2, 3]
  unmarked = [100]
  call send(local)
  call send(unmarked)
  local = 0
  unmarked = 0
  !dir$ offload begin target(mic) nocopy(local, unmarked : free_if(.true.))
  total = sum(local) + unmarked(1)
  !dir$ end offload
  print '(a, 1x, i0)', 'sent', total
! CHECK-NEXT: sent 106

  call shaped(grid, 3, total)
  print '(a, 2(1x, i0))', 'assumed shape', total, grid(1, 1)
! CHECK-NEXT: assumed shape 4 1

  n = 4
  call sized(grid, n, .true.)
  n = 4
  grid(1, 1) = 0
  call sized(grid, n, .false.)
  print '(a, 6(1x, i0))', 'assumed size', grid
! CHECK-NEXT: assumed size 10 10 10 10 5 6

  column => grid(:, 3)
  b = box(3, [1, 2])
  !dir$ offload begin target(mic) in(b%item)
  column = b%scale * b%item
  b%item(1) = 0
  !dir$ end offload
  print '(a, 3(1x, i0))', 'component', grid(:, 3), b%item(1)
! CHECK-NEXT: component 3 6 1

  local = [1, 2, 3, 4, 5, 6]
  !dir$ offload begin target(mic) in(local(:4:1) : free_if(.false.))
  local(1:4) = -local(1:4)
  !dir$ end offload
  !dir$ offload_transfer target(mic) out(local(1:4:3) : alloc_if(.false.))
  print '(a, 6(1x, i0))', 'strided', local
! CHECK-NEXT: strided -1 2 3 -4 5 6

  table = [1, 2, 3, 4]
  kept = table
  !dir$ offload begin target(mic) in(table(2:3), kept(2:3)) out(table(4))
  table(4) = table(1) + table(2) + kept(3) + 10
  !dir$ end offload
  print '(a, 4(1x, i0))', 'marked sections', table
! CHECK-NEXT: marked sections 1 2 3 15

  associate (row => grid(1, :), scale => b%scale, two => size(b%item))
    !dir$ offload begin target(mic) in(scale)
    row = scale * two
    scale = 0
    !dir$ end offload
  end associate
  print '(a, 7(1x, i0))', 'associated', grid, b%scale
! CHECK-NEXT: associated 6 10 6 10 6 6 3
end program
