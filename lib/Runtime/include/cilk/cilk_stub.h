/* Stands in for the header that makes a Cilk program serial. */

#include <cilk/cilk.h>
