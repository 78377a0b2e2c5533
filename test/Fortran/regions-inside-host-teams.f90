! A region uses variables that a host construct round it shares or makes private.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc %s -o program && ./program | FileCheck %s
program cards
  use mic_lib
  implicit none
  type setting
    integer :: gain
  end type
  type(setting) :: own
  integer :: card, number, unnamed, step, held, tag, i, work(2), results(5, 0:3)
  integer, allocatable :: table(:), box
  character(2) :: word

  table = [1, 2]
  step = 10
  !$omp parallel do num_threads(4) shared(table, step, results) &
  !$omp& private(number, unnamed, held, tag, work, own, word, box)
  do card = 0, 3
    work = card
    own%gain = 2
    word = 'a'
    box = 5
    !dir$ offload begin target(mic:card) in(table, step, own, word) out(number)
    number = offload_get_device_number()
    unnamed = step * card + len_trim(word)
    work = work + table * own%gain
    own%gain = 0
    word = 'bb'
    box = box + 1
    !dir$ end offload
    results(1:3, card) = [number, unnamed, sum(work) + own%gain + len_trim(word) + box]

    held = card
    tag = card + 1
    !dir$ offload_transfer target(mic:card) in(held)
    held = -1
    !dir$ omp offload target(mic:card) nocopy(held) signal(tag)
    !$omp parallel do reduction(+:number)
    do i = 1, step
      number = number + held
    end do
    !dir$ offload_wait target(mic:card) wait(tag)
    results(4:5, card) = [number, held]
  end do
  print '(5(1x, i0))', results
! CHECK:      0 1 15 0 -1
! CHECK-NEXT: 1 11 17 11 -1
! CHECK-NEXT: 2 21 19 22 -1
! CHECK-NEXT: 3 31 21 33 -1
end program
