! Conditions, status, signals, worksharing and __MIC__, on and off the device.
! RUN: rm -rf %t && mkdir %t && cd %t && leo2omp %s -o out.F90
! RUN: flang-22 %{fflags} out.F90 %{libs} -o program
! RUN: ./program | FileCheck %s --check-prefixes=CHECK,CARD
! RUN: env OFFLOAD_DEVICES=none not ./program 2> %t.err | FileCheck %s --check-prefix=NONE
! RUN: grep 'device is not available' %t.err
! RUN: leo2omp out.F90 | diff - out.F90
program control
  use mic_lib
  use omp_lib
  implicit none
  type(offload_status) :: state
  integer :: side, x, y, i, first, second, late(2), seen
  integer, allocatable :: v(:)

  x = 1
  !dir$ offload begin target(mic) optional in(x) out(side)
#ifdef __MIC__
  side = 1
#else
  side = 0
#endif
  x = 2
  !dir$ end offload
  print '(a, 2(1x, i0))', 'optional', side, x
! CARD: optional 1 1
! NONE: optional 0 2

  x = 0
  !dir$ offload begin target(mic:1) mandatory status(state)
  x = 5
  !dir$ end offload
  print '(a, 2(1x, i0))', 'status', x, state%result
  flush(6)
! CARD-NEXT: status 5 0
! NONE-NEXT: status 0 2

  ! Neither tag is ever assigned, and a value is taken when its region is issued.
  allocate(v(1000))
  x = 3
  !dir$ offload begin target(mic:0) in(x) out(v) signal(first)
  v = x
  !dir$ end offload
  x = 4
  !dir$ offload begin target(mic:0) in(x) out(y) signal(second)
  y = x
  !dir$ end offload
  x = 0
  !dir$ offload_wait target(mic:0) wait(first, second)
  print '(a, 2(1x, i0))', 'signals', sum(v), y
! CHECK-NEXT: signals 3000 4

  !dir$ offload begin target(mic:0) in(y)
  y = y + 1
  !dir$ end offload
  !dir$ offload begin target(mic:0) nocopy(y) out(x)
  x = y
  !dir$ end offload
  print '(a, 2(1x, i0))', 'kept', x, y
! CHECK-NEXT: kept 5 4

  ! The first thread reads what the second writes late.
  late = 0
  !dir$ omp offload target(mic)
  !$omp parallel num_threads(2)
  !$omp do
  do i = 1, 2
    if (i == 2) call sleep(1)
    late(i) = i
  end do
  if (omp_get_thread_num() == 0) seen = late(2)
  !$omp end parallel
  print '(a, 1x, i0)', 'barrier', seen
! CHECK-NEXT: barrier 2

  seen = 0
  !dir$ omp offload target(mic)
  !$omp parallel do ordered num_threads(3)
  do i = 1, 6
    !$omp ordered
    seen = 10 * seen + i
    !$omp end ordered
  end do
  print '(a, 1x, i0)', 'ordered', seen
! CHECK-NEXT: ordered 123456
end program
