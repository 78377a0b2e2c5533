// N5: the locals fit a region's 12 MB, and not the host's 8.
// RUN: leo-cc -O2 %s -o %t && ulimit -s 8192 && %t
#include <expect.h>

int main(void) {
  double sum = 0;
#pragma offload target(mic)
  {
    double table[1100][1100];
    for (int i = 0; i < 1100; i++)
      for (int j = 0; j < 1100; j++)
        table[i][j] = i + j;
    for (int i = 0; i < 1100; i++)
      sum += table[i][i * 7 % 1100];
  }
  EXPECT(sum, 1099 * 1100);
}
