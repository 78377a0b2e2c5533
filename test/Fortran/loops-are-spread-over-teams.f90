! The host evaluates the bounds of a teams loop, so it must be able to.
! RUN: rm -rf %t && mkdir %t && cd %t && leo2omp %s -o out.f90
! RUN: grep -v '^ *! ' out.f90 | FileCheck %s --check-prefix=TEXT
! RUN: flang-22 %{fflags} out.f90 %{libs} -o program && ./program | FileCheck %s
module store
  !dir$ attributes offload : mic :: only_there
  integer, allocatable :: only_there(:)
end module

program loops
  use store
  implicit none
  integer :: i, j, n, total, moments(2)
  !dir$ offload begin target(mic) nocopy(only_there)
  allocate(only_there(4))
  only_there(:) = 3
  !dir$ end offload

  n = 4
  moments = 0
! TEXT: teams distribute parallel do reduction(+:moments)
  !dir$ omp offload target(mic) nocopy(only_there)
  !$omp parallel do reduction(+:moments)
  do i = 1, n
    moments = moments + [1, i] * only_there(i)
  end do
  print '(a, 2(1x, i0))', 'spread', moments
! CHECK: spread 12 30

  total = 0
! TEXT: $omp parallel do collapse(2)
  !dir$ omp offload target(mic) nocopy(only_there)
  !$omp parallel do collapse(2) reduction(+:total)
  do i = 1, n
    do j = 1, only_there(1)
      total = total + 1
    end do
  end do
  print '(a, 1x, i0)', 'one team', total
! CHECK-NEXT: one team 12

! TEXT: teams distribute parallel do reduction(+:total)
  !dir$ omp offload target(mic) if(n > 4)
  !$omp parallel do reduction(+:total)
  do i = 1, n
    total = total + i
  end do
  print '(a, 1x, i0)', 'on the host', total
! CHECK-NEXT: on the host 22
end program
