// Finds the marked symbols that Clang leaves out of the device's address table:
// file-static variables, and functions whose address is taken.

#ifndef LEO_RECORD_REGISTRATIONS_H
#define LEO_RECORD_REGISTRATIONS_H

#include "Record/Objects.h"

namespace leo {

void findRegistrations(Recording &R,
                       llvm::ArrayRef<const clang::VarDecl *> Globals,
                       llvm::ArrayRef<const clang::FunctionDecl *> Functions);

} // namespace leo

#endif
