! Flang would map each of these sections from its array's first element.
! RUN: rm -rf %t && mkdir %t && cd %t && leo2omp %s -o out.f90
! RUN: flang-22 %{fflags} out.f90 %{libs} -o program && ./program | FileCheck %s
! RUN: leo2omp out.f90 | diff - out.f90
module store
  implicit none
  type pair
    integer :: left(4), right(4)
  end type
  integer :: row(0:7) = 0, grid(2, 3) = 0, plain(4) = 0
  type(pair) :: both
  !$omp declare target(row, grid, both)
contains
  subroutine show(title)
    character(*) :: title
    integer :: seen(14)
    !$omp target map(from: seen)
    seen(1:8) = row
    seen(9:10) = grid(:, 1)
    seen(11:12) = grid(:, 2)
    seen(13:14) = grid(:, 3)
    !$omp end target
    print '(a, 14(1x, i0))', title, seen
  end subroutine
end module

program sections
  use store
  implicit none
  integer :: i, shared(4), first(4)
  common /block/ shared
  !$omp declare target(/block/)

  row = [(i, i = 1, 8)]
  grid = 9
  i = 3
  !$omp target update to(row(6:7), row(0:1), grid(:, i))
  call show('halves')
! CHECK: halves 1 2 0 0 0 0 7 8 0 0 0 0 9 9

  row = -row
  !$omp target update from(row(6:7))
  !$omp target update to(row(2:3))
  !$omp target update to(row(4:5)) if(i == 0)
  !$omp target update to(row(0:1))
  call show('both ways')
  print '(8(1x, i0))', row
! CHECK-NEXT: both ways -1 -2 -3 -4 0 0 7 8
! CHECK-NEXT: -1 -2 -3 -4 -5 -6 7 8

  !$omp target map(always, tofrom: row(4:5)) map(tofrom: plain(3:4))
  row(4:5) = 2 * row(4:5)
  plain(3) = row(4)
  !$omp end target
  print '(a, 12(1x, i0))', 'region', row, plain
! CHECK-NEXT: region -1 -2 -3 -4 -10 -12 7 8 0 0 -10 0

  row = 0
  !$omp target data map(always, from: row(6:6))
  !$omp end target data
  !$acc update self(row(3))
  !$acc exit data copyout(row(4:5)) finalize
  print '(a, 8(1x, i0))', 'fetched', row
! CHECK-NEXT: fetched 0 0 0 -4 -10 -12 7 0

  shared = [1, 2, 3, 4]
  both%left = shared
  !$acc update device(shared(3:4), both%left(2:2))
  !$omp target map(from: first)
  first = shared + 10 * both%left
  !$omp end target
  print '(a, 4(1x, i0))', 'others', first
! CHECK-NEXT: others 0 20 3 4
end program
