#include <stdio.h>

int main(void) {
  const int Base = 40;
  int side = 0;
#pragma offload target(mic) inout(side)
  {
    side = Base;
#ifdef __MIC__
    side += 2;
#endif
  }
  puts(side == 42 ? "on the card" : "on the host");
  return 0;
}
