/* Stands in for Clang's header, whose functions <leo_intel.h> has already. */

#include <leo_intel.h>
#include <stdlib.h>
