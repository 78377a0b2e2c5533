/* Only the interface with queues is supplied. */

#include "magma_v2.h"
