/* Stands in for a header of Cilk's reducers. */

#include <cilk/reducer.h>
