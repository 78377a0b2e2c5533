! Flang's omp_lib, with Intel's names for the allocators of device memory.
module omp_lib
  use, intrinsic :: omp_lib
  implicit none
  include 'allocators.fh'
end module
