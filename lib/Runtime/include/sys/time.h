/* Old programs call ctime and localtime with only this header. Undeclared,
   they would return half a pointer. POSIX lets it bring <time.h>. */

#include_next <sys/time.h>

#include <time.h>
