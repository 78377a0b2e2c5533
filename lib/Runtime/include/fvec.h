/* Stands in for a header of Intel's C++ vector classes. */

#include <micvec.h>
