! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: leo-fc -O0 %s -o program && ./program | FileCheck %s
program data
  use iso_c_binding
  use omp_lib
  implicit none
  type cloud
    integer :: count
    integer, allocatable :: mass(:)
  end type
  type(cloud) :: dust
  integer, allocatable, target :: a(:)
  integer, pointer :: remote(:)
  type(c_ptr) :: address
  integer :: total

  ! Only shared memory lets a change to `to` data reach the host.
  !$omp allocators allocate(allocator(omp_target_shared_mem_alloc): a, dust%mass)
  allocate(a(4), dust%mass(2))
  !$omp end allocators
  a = 1
  dust%count = 2
  dust%mass = 3
  !$omp target map(to: a) map(from: total)
  a(1) = 2
  total = dust%count * dust%mass(2)
  !$omp end target
  print '(a, 2(1x, i0))', 'shared', a(1), total
! CHECK: shared 2 6

  ! The memory is ordinary again once it has been freed.
  address = c_loc(a)
  deallocate(a)
  print '(a, 1x, i0)', 'present', omp_target_is_present(address, 0)
! CHECK-NEXT: present 0

  allocate(a(4))
  a = 7
  !$acc enter data copyin(a)
  a = 0
  !$acc data present(a)
  !$acc host_data use_device(a)
  address = c_loc(a)
  !$acc end host_data
  !$acc end data
  call c_f_pointer(address, remote, [4])
  remote(2) = remote(1) + 1
  !$acc update self(a(2:2))
  print '(a, 4(1x, i0))', 'updated', a
  !$acc exit data copyout(a)
  print '(a, 4(1x, i0))', 'copied', a
! CHECK-NEXT: updated 0 8 0 0
! CHECK-NEXT: copied 7 8 7 7

  address = omp_aligned_alloc(4096_c_size_t, 16_c_size_t, omp_target_shared_mem_alloc)
  call c_f_pointer(address, remote, [4])
  remote = 1
  !$omp target map(to: remote)
  remote(4) = 5
  !$omp end target
  print '(a, 2(1x, i0))', 'aligned', sum(remote), mod(loc(remote), 4096)
! CHECK-NEXT: aligned 8 0
  call grow(address)
  call components()
  call product()
end program

! In OpenACC an object goes without its allocatable components.
subroutine components()
  type cloud
    integer :: count
    integer, allocatable :: mass(:)
  end type
  type(cloud) :: dust
  dust = cloud(2, [1, 2])
  !$acc enter data copyin(dust)
  dust%mass = [3, 4]
  !$acc enter data copyin(dust%mass)
  dust%mass = 0
  !$acc exit data copyout(dust%mass)
  !$acc exit data delete(dust)
  print '(a, 2(1x, i0))', 'component', dust%mass
end subroutine

! One directive gives the device's addresses of both kinds of array.
subroutine product()
  real, allocatable :: a(:, :)
  real :: c(1, 1)
  a = reshape([3.], [1, 1])
  c = 0
  !$acc data copyin(a) copy(c)
  a = 0
  !$acc host_data use_device(a, c)
  call sgemm('N', 'N', 1, 1, 1, 1., a, 1, a, 1, 0., c, 1)
  !$acc end host_data
  !$acc end data
  print '(a, 1x, i0)', 'product', nint(c)
end subroutine

subroutine grow(address)
  use iso_c_binding
  implicit none
  include 'omp_lib.h'
  type(c_ptr) :: address
  integer, pointer :: more(:)
  address = omp_realloc(address, 32_c_size_t, omp_target_shared_mem_alloc, omp_null_allocator)
  call c_f_pointer(address, more, [8])
  !$omp target map(to: more)
  more(8) = more(4) + 1
  !$omp end target
  print '(a, 1x, i0)', 'grown', more(8)
! CHECK-NEXT: grown 6
  call omp_free(address, omp_null_allocator)
  print '(a, 1x, i0)', 'freed', omp_target_is_present(address, 0)
! CHECK-NEXT: freed 0
end subroutine

! CHECK-NEXT: component 3 4
! CHECK-NEXT: product 9
