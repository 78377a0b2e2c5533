! Usage: offloads CASE COUNT. Prints the best time of one step, in seconds.
! With -DPLAIN, each case is the port that a textbook would give.
program offloads
  use omp_lib
  implicit none
  real, allocatable :: a(:), b(:)
  character(16) :: name, number
  integer :: n, round, steps, k
  real(8) :: start, best

  call get_command_argument(1, name)
  call get_command_argument(2, number)
  read (number, *) n
  allocate (a(n), b(n), source=1.0)
  if (name == 'resident') call hold(a, n)

  best = huge(best)
  do round = 0, 5
    start = omp_get_wtime()
    steps = 0
    do while (omp_get_wtime() - start < 0.01)
      do k = 1, merge(32, 1, n < 4096)
        if (name == 'resident') then
          call resident(a, n)
        else
          call transfer_both(a, b, n)
        end if
        steps = steps + 1
      end do
    end do
    best = min(best, (omp_get_wtime() - start) / steps)
  end do
  print *, best
end program

subroutine transfer_both(a, b, n)
  integer :: n
  real :: a(n), b(n)
#ifdef PLAIN
  !$omp target map(to: a) map(from: b)
  b(n) = a(n)
  !$omp end target
#else
  !dir$ offload begin target(mic) in(a) out(b)
  b(n) = a(n)
  !dir$ end offload
#endif
end subroutine

subroutine hold(a, n)
  integer :: n
  real :: a(n)
#ifdef PLAIN
  !$omp target enter data map(to: a)
#else
  !dir$ offload_transfer target(mic) in(a : alloc_if(.true.) free_if(.false.))
#endif
end subroutine

subroutine resident(a, n)
  integer :: n, i
  real :: a(n)
#ifdef PLAIN
  !$omp target
#else
  !dir$ offload begin target(mic) in(a : length(0) alloc_if(.false.) free_if(.false.))
#endif
  do i = 1, n
    a(i) = a(i) + 1
  end do
#ifdef PLAIN
  !$omp end target
#else
  !dir$ end offload
#endif
end subroutine
