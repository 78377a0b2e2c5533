// What the parts of the checking mode share: how a finding is shown.

#ifndef LEO_RUNTIME_CHECK_FINDINGS_H
#define LEO_RUNTIME_CHECK_FINDINGS_H

#include "Trace/Record.h"

namespace leo::check {

/// Prints "FILE:LINE: offload check: MESSAGE", once for each line and message.
void report(const trace::Line &Place, const std::string &Message);

/// A mapped item in quotes, as its directive names it.
std::string nameOf(const abi::KernelArguments &Maps, unsigned Index);

/// Reports the buffers that were not freed and the signals not waited for.
void reportLeftovers();

} // namespace leo::check

#endif
