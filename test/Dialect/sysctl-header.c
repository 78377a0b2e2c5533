// <sys/sysctl.h>, which glibc no longer has, can still be included.
// RUN: %{intel-cc} %s -o %t && %t

#include <sys/sysctl.h>

int main(void) { return sysconf(_SC_NPROCESSORS_ONLN) < 1; }
