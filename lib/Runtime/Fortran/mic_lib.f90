! Intel's module mic_lib, on the C routines of <offload.h>.
module mic_lib
  use, intrinsic :: iso_c_binding, only: c_int, c_int32_t, c_int64_t, c_intptr_t, c_size_t
  implicit none
  private :: c_int, c_int32_t, c_int64_t, c_intptr_t, c_size_t
  private :: signaled, signaled_short

  integer, parameter :: target_mic = 2
  integer, parameter :: default_target_type = target_mic
  integer, parameter :: default_target_number = 0

  enum, bind(c)
    enumerator :: offload_success, offload_disabled, offload_unavailable, &
                  offload_out_of_memory, offload_process_died, offload_error
  end enum

  type, bind(c) :: offload_status
    integer(c_int) :: result = offload_disabled, device_number = -1
    integer(c_size_t) :: data_sent = 0, data_received = 0
  end type

  interface offload_signaled
    integer(c_int) function signaled(device, tag) bind(c, name='_Offload_signaled')
      import
      integer(c_int), value :: device
      integer(c_int64_t), value :: tag
    end function
    module procedure signaled_short
  end interface

  interface
    integer(c_int) function offload_number_of_devices() &
        bind(c, name='_Offload_number_of_devices')
      import
    end function
    integer(c_int) function offload_get_device_number() &
        bind(c, name='_Offload_get_device_number')
      import
    end function
    integer(c_int) function offload_get_physical_device_number() &
        bind(c, name='_Offload_get_physical_device_number')
      import
    end function
    subroutine offload_report(on) bind(c, name='_Offload_report')
      import
      integer(c_int), value :: on
    end subroutine
    subroutine omp_set_num_threads_target(type, device, threads) bind(c)
      import
      integer(c_int), value :: type, device, threads
    end subroutine
    subroutine omp_set_dynamic_target(type, device, on) bind(c)
      import
      integer(c_int), value :: type, device, on
    end subroutine
    subroutine omp_set_nested_target(type, device, on) bind(c)
      import
      integer(c_int), value :: type, device, on
    end subroutine
    integer(c_int) function omp_get_max_threads_target(type, device) bind(c)
      import
      integer(c_int), value :: type, device
    end function
    integer(c_int) function omp_get_num_procs_target(type, device) bind(c)
      import
      integer(c_int), value :: type, device
    end function
    integer(c_int) function omp_get_dynamic_target(type, device) bind(c)
      import
      integer(c_int), value :: type, device
    end function
    integer(c_int) function omp_get_nested_target(type, device) bind(c)
      import
      integer(c_int), value :: type, device
    end function
    subroutine omp_set_schedule_target(type, device, kind, chunk) bind(c)
      import
      integer(c_int), value :: type, device, kind, chunk
    end subroutine
    subroutine omp_get_schedule_target(type, device, kind, chunk) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_int), intent(out) :: kind, chunk
    end subroutine
    subroutine omp_init_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_destroy_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_set_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_unset_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    integer(c_int) function omp_test_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end function
    subroutine omp_init_nest_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_destroy_nest_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_set_nest_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    subroutine omp_unset_nest_lock_target(type, device, lock) bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end subroutine
    integer(c_int) function omp_test_nest_lock_target(type, device, lock) &
        bind(c)
      import
      integer(c_int), value :: type, device
      integer(c_intptr_t) :: lock
    end function
  end interface

contains

  integer(c_int) function signaled_short(device, tag)
    integer(c_int), intent(in) :: device
    integer(c_int32_t), intent(in) :: tag
    signaled_short = signaled(device, int(tag, c_int64_t))
  end function
end module
