// Command lines as lists of words, and running them. No shell is involved.

#ifndef LEO_DRIVER_PROCESS_H
#define LEO_DRIVER_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace leo {

using Words = std::vector<std::string>;

void append(Words &To, llvm::ArrayRef<std::string> More);

/// The words as one line that a shell or make reads back unchanged.
std::string shellLine(llvm::ArrayRef<std::string> Command);

/// Runs Command[0], a path, and returns its exit status. Standard output goes
/// to the file Stdout if there is one. A death by signal is an error.
llvm::Expected<int> run(llvm::ArrayRef<std::string> Command,
                        std::optional<llvm::StringRef> Stdout = {});

} // namespace leo

#endif
