! What translated Fortran calls where OpenMP, or Flang, has no words for LEO's
! meaning. docs/fortran.md describes each name. An argument of assumed type that
! stands for a number may be an integer of any kind.
module leo
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: leo_now, leo_regions, leo_copies, leo_frame
  public :: leo_device, leo_start, leo_available, leo_on_device
  public :: leo_status_begin, leo_status_end
  public :: leo_queue, leo_signal, leo_wait, leo_wait_regions, leo_static_tag
  public :: leo_align, leo_bytes, leo_length, leo_section, leo_keep
  public :: leo_copy_in, leo_copy_out, leo_shallow, leo_share, leo_abort

  integer(c_int), parameter :: leo_now = 0, leo_regions = 1, leo_copies = 2

  ! The device copies of a call's local variables.
  type :: leo_frame
    type(c_ptr) :: kept = c_null_ptr
  contains
    final :: end_frame
  end type

  interface leo_device
    integer(c_int) function device_of(number) bind(c, name='leo_device')
      import
      integer(c_int), value :: number
    end function
    module procedure device_of_long
  end interface

  interface
    subroutine leo_start(device) bind(c)
      import
      integer(c_int), value :: device
    end subroutine
    subroutine leo_status_end() bind(c)
    end subroutine
    subroutine leo_queue(queue) bind(c, name='leo_fortran_queue')
      import
      integer(c_int), value :: queue
    end subroutine
    subroutine leo_signal(device, queue, tag) bind(c, name='leo_fortran_signal')
      import
      integer(c_int), value :: device, queue
      type(*), intent(in) :: tag(..)
    end subroutine
    subroutine leo_wait(device, tag) bind(c, name='leo_fortran_wait')
      import
      integer(c_int), value :: device
      type(*), intent(in) :: tag(..)
    end subroutine
    subroutine leo_wait_regions(device) bind(c)
      import
      integer(c_int), value :: device
    end subroutine
    integer(c_int64_t) function leo_static_tag(tag) &
        bind(c, name='leo_fortran_static_tag')
      import
      type(*), intent(in) :: tag(..)
    end function
    subroutine leo_align(bytes) bind(c, name='leo_fortran_align')
      type(*), intent(in) :: bytes(..)
    end subroutine
    integer(c_int64_t) function leo_bytes(array, count) &
        bind(c, name='leo_fortran_bytes')
      import
      type(*), intent(in) :: array(..)
      type(*), intent(in), optional :: count(..)
    end function
    subroutine leo_length(first, count) bind(c, name='leo_fortran_length')
      type(*), intent(in), optional :: first(..)
      type(*), intent(in) :: count(..)
    end subroutine
    subroutine leo_section(array, section) bind(c, name='leo_fortran_section')
      type(*), intent(in), target :: array(..), section(..)
    end subroutine
    subroutine leo_shallow() bind(c, name='leo_fortran_shallow')
    end subroutine
    subroutine leo_keep(device, variable, frame) bind(c, name='leo_fortran_keep')
      import
      integer(c_int), value :: device
      type(*), intent(in), target :: variable(..)
      type(c_ptr), optional :: frame
    end subroutine
    subroutine leo_copy_in(device, queue, to, from, count, now) &
        bind(c, name='leo_fortran_copy_in')
      import
      integer(c_int), value :: device, queue
      type(*), intent(in), target :: to(..), from(..)
      type(*), intent(in), optional :: count(..)
      logical, intent(in), optional :: now
    end subroutine
    subroutine leo_copy_out(device, queue, to, from, count) &
        bind(c, name='leo_fortran_copy_out')
      import
      integer(c_int), value :: device, queue
      type(*), target :: to(..), from(..)
      type(*), intent(in), optional :: count(..)
    end subroutine
    subroutine leo_share(array) bind(c, name='leo_fortran_share')
      type(*), intent(in), target :: array(..)
    end subroutine
    subroutine leo_abort(message) bind(c, name='leo_fortran_abort')
      import
      character(*, c_char), intent(in), optional :: message
    end subroutine
  end interface

contains

  integer(c_int) function device_of_long(number)
    integer(c_int64_t), intent(in) :: number
    interface
      integer(c_int) function wrapped(number) bind(c, name='__wrap_leo_device')
        import
        integer(c_int), value :: number
      end function
    end interface
    device_of_long = wrapped(int(number, c_int))
  end function

  logical function leo_available()
    interface
      integer(c_int) function available() bind(c, name='leo_available')
        import
      end function
    end interface
    leo_available = available() /= 0
  end function

  pure logical function leo_on_device()
    interface
      pure integer(c_int) function number() &
          bind(c, name='_Offload_get_device_number')
        import
      end function
    end interface
    leo_on_device = number() >= 0
  end function

  logical function leo_status_begin(status, device, bytes)
    type(*), target :: status
    integer(c_int), intent(in) :: device
    integer(c_int64_t), intent(in) :: bytes
    interface
      integer(c_int) function begin(status, device, bytes) &
          bind(c, name='leo_status_begin')
        import
        type(*) :: status
        integer(c_int), value :: device
        integer(c_int64_t), value :: bytes
      end function
    end interface
    leo_status_begin = begin(status, device, bytes) /= 0
  end function

  subroutine end_frame(frame)
    type(leo_frame), intent(inout) :: frame
    interface
      subroutine release(kept) bind(c, name='leo_end_frame')
        import
        type(c_ptr) :: kept
      end subroutine
    end interface
    call release(frame%kept)
  end subroutine
end module
