/* Under icc these intrinsics needed no flag. <immintrin.h> sees to that. */

#ifdef LEO_IMMINTRIN_H
#include_next <tmmintrin.h>
#else
#include <immintrin.h>
#endif
