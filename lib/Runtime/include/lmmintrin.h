/* Stands in for a header of the Knights Corner intrinsics. */

#include <immintrin.h>
