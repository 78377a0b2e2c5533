// <sys/time.h> declares the functions of <time.h>.
// RUN: %{intel-cc} %s -o %t && env TZ=UTC %t | FileCheck %s

#include <stdio.h>
#include <sys/time.h>

int main(void) {
  const time_t start = 0;
  // CHECK: Thu Jan 1 00:00:00 1970
  printf("%s", ctime(&start));
}
