#include "Stop.h"
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace leo {

void stop(const char *Format, ...) {
  std::fflush(stdout);
  va_list Args;
  va_start(Args, Format);
  std::fputs("\noffload error: ", stderr);
  std::vfprintf(stderr, Format, Args);
  std::fputc('\n', stderr);
  va_end(Args);
  std::fflush(nullptr);
  // Exit handlers would tear down libomptarget under regions still running.
  std::_Exit(1);
}

} // namespace leo
