! The clocks of Intel's portability module.
module ifport
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_long, c_null_ptr, c_ptr
  implicit none
  private
  public :: dclock, gettimeofday

  interface
    real(c_double) function dclock() bind(c, name='omp_get_wtime')
      import
    end function
  end interface

contains

  ! Seconds and microseconds since 1970. The error is 0 or -1.
  subroutine gettimeofday(values, error)
    integer, intent(out) :: values(2), error
    interface
      integer(c_int) function time_of_day(time, zone) bind(c, name='gettimeofday')
        import
        integer(c_long), intent(out) :: time(2)
        type(c_ptr), value :: zone
      end function
    end interface
    integer(c_long) :: time(2)
    error = time_of_day(time, c_null_ptr)
    values(1) = int(time(1))
    values(2) = int(time(2))
  end subroutine
end module
