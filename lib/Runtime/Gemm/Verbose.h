// MKL_VERBOSE: a line for each gemm call, in MKL's format.

#ifndef LEO_RUNTIME_GEMM_VERBOSE_H
#define LEO_RUNTIME_GEMM_VERBOSE_H

#include "Call.h"

namespace leo::gemm {

bool isVerbose();
void printCall(const Call &C, Outcome Done, double Seconds);

} // namespace leo::gemm

#endif
