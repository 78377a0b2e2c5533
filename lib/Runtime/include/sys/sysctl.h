/* glibc 2.32 removed this header. Linux programs included it out of a habit
   from BSD, and then counted their processors with sysconf. */

#include <unistd.h>
