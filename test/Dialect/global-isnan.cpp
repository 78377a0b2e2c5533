// isnan and isinf need no std:: after <cmath>, with or without <math.h>.
// RUN: %{intel-cc} -std=c++98 -fsyntax-only %s
// RUN: %{intel-cc} -std=c++20 -fsyntax-only -include math.h %s
// RUN: %{intel-cc} -std=c++11 %s -o %t && %t

#include <cmath>

int main() { return !isnan(NAN) || isnan(1.0) || !isinf(HUGE_VAL); }
