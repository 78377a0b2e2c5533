! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc %s -o program && not ./program 2>&1 | FileCheck %s
module sums
  implicit none
contains
  integer function total(n, extra, list, rest)
    integer :: n
    integer, optional :: extra, list(n), rest(*)
    !dir$ offload begin target(mic) in(rest : length(n)) out(total)
    total = 1
    if (present(extra)) total = total + extra
    if (present(list)) total = total + sum(list)
    if (present(rest)) total = total + rest(n)
    !dir$ end offload
  end function

  integer function shaped(list)
    integer, optional :: list(:)
    !dir$ offload begin target(mic)
    shaped = 0
    if (present(list)) shaped = sum(list)
    !dir$ end offload
  end function
end module

program optionals
  use sums
  implicit none
  integer :: two(2) = [10, 20], n = 2, results(4)
  results = [total(n), total(n, n, rest=two), total(n, list=two), shaped(two)]
  print '(4(1x, i0))', results
  flush(6)
! CHECK: 1 23 31 30
  n = shaped()
! CHECK: offload: list is absent
end program
