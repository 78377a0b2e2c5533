// Calls on the device each library function that the check accepts.

#include <algorithm>
#include <assert.h>
#include <complex>
#include <math.h>
#include <offload.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <vector>

__attribute__((target(mic))) static int say(const char *Text) {
  puts(Text);
  putchar('\n');
  return fflush(stdout);
}

int main(int Count, char **) {
  int Right = 0;
  char Word[8] = "leo";
#pragma offload target(mic)
  {
    char *Zeros = static_cast<char *>(calloc(Count, 8));
    void *Aligned = _mm_malloc(100, 256);
    Right += !Zeros[7] + !((long)Aligned % 256);
    strcpy(Zeros, Word);
    Right += strlen(Zeros) == 3 && !strcmp(Zeros, Word) && strncmp(Word, "m", Count) < 0;
    Right += !say(Zeros);
    _mm_free(Aligned);
    free(Zeros);

    timeval Before;
    timespec After;
    gettimeofday(&Before, nullptr);
    clock_gettime(CLOCK_REALTIME, &After);
    Right += After.tv_sec >= Before.tv_sec && clock() != -1 && time(nullptr) != -1;

    std::vector<double> Values(Count + 1, 4);
    Values.push_back(1);
    double *Owned = new double(std::max(Values.at(0), Values.back()));
    Right += sqrt(*Owned) == 2 && std::abs(std::complex<double>(3, *Owned)) == 5;
    delete Owned;
    Right += _Offload_get_device_number() >= 0 && _Offload_number_of_devices() > 0;
    assert(Count > 0);
    if (Count > 5)
      exit(Count);
  }
  printf("%d of 7\n", Right);
}
