// A macro in a region may use other variables under other flags.
// RUN: %{run} %s
// RUN: %{run} %s -DPROFILE
#include <expect.h>

#ifdef PROFILE
#define COUNT(x) ((x)++)
#define STEP stride
#define ON 1
#else
#define COUNT(x)
#define STEP 1
#define ON 0
#endif
#define INDEX(i) ((i) * STEP)
__attribute__((target(mic))) int stride = 1;

int main(void) {
  int hits = 0, index;
  stride = 10;
#pragma offload target(mic) out(index)
  {
    index = INDEX(2);
    COUNT(hits);
  }
  EXPECT(index, ON ? 20 : 2);
  EXPECT(hits, ON);
}
