! An assumed-shape or pointer array moves its own elements, and none between.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc %s -o program && ./program | FileCheck %s
module moves
  implicit none
  !dir$ attributes offload : mic :: marked
  integer, pointer :: marked(:)
contains
  subroutine negate(a, other)
    integer :: a(:, :), other, tag
    tag = 1
    !dir$ offload begin target(mic) signal(tag)
    a = -a
    !dir$ end offload
    other = 0
    !dir$ offload_wait target(mic) wait(tag)
  end subroutine

  subroutine leading(a, n)
    integer :: a(:, :), n
    !dir$ offload begin target(mic) out(a : length(n))
    a(:, 1) = 7
    a(1, 2) = 8
    !dir$ end offload
  end subroutine

  subroutine add(a, b)
    integer :: a(:), b(:)
    !dir$ offload target(mic) in(b)
    a = a + b
  end subroutine

  subroutine own(a)
    integer :: a(:)
    !$omp target
    a = a + 100
    !$omp end target
  end subroutine
end module

program gaps
  use moves
  implicit none
  type point
    integer :: x, y
  end type
  type(point), target :: points(3)
  integer, target :: grid(3, 3)
  integer, pointer :: p(:)
  integer :: line(3), total

  call reset()
  call negate(grid(1:3:2, 1:3:2), grid(2, 2))
  print '(a, 9(1x, i0))', 'corners', grid
! CHECK: corners -1 2 -3 4 0 6 -7 8 -9

  call reset()
  call leading(grid(2:3, :), 3)
  print '(a, 9(1x, i0))', 'length', grid
! CHECK-NEXT: length 1 7 7 4 8 6 7 8 9

  call reset()
  p => grid(2, 3:1:-1)
  !dir$ offload_transfer target(mic) in(p : free_if(.false.))
  grid = 0
  !dir$ offload begin target(mic) nocopy(p)
  p(1) = p(1) + 10 * p(3)
  !dir$ end offload
  !dir$ offload_transfer target(mic) out(p(1:2) : alloc_if(.false.) free_if(.false.))
  print '(a, 9(1x, i0))', 'backwards', grid
! CHECK-NEXT: backwards 0 0 0 0 5 0 0 28 0
  line = [4, 5, 6]
  !dir$ offload_transfer target(mic) in(line : length(2) into(p) alloc_if(.false.) free_if(.false.))
  !dir$ offload_transfer target(mic) out(p : alloc_if(.false.))
  print '(a, 9(1x, i0))', 'into', grid
! CHECK-NEXT: into 0 2 0 0 5 0 0 4 0

  points = [point(1, 2), point(3, 4), point(5, 6)]
  marked => points%y
  !dir$ offload begin target(mic) inout(marked)
  marked = marked * 2
  !dir$ end offload
  print '(a, 6(1x, i0))', 'components', points
! CHECK-NEXT: components 1 4 3 8 5 12

  call reset()
  p => grid(1, :)
  !dir$ offload begin target(mic) in(p, grid) out(total)
  total = sum(p) + grid(3, 3)
  !dir$ end offload
  call own(grid(3, :))
  print '(a, 10(1x, i0))', 'with its parent', total, grid
! CHECK-NEXT: with its parent 21 1 2 103 4 5 106 7 8 109

  call reset()
  call add(grid(1, :), grid(3, :))
  print '(a, 9(1x, i0))', 'two rows', grid
! CHECK-NEXT: two rows 4 2 3 10 5 6 16 8 9
contains
  subroutine reset()
    grid = reshape([1, 2, 3, 4, 5, 6, 7, 8, 9], [3, 3])
  end subroutine
end program
