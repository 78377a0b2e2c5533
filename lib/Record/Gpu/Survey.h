// Reads the device's code from the AST.

#ifndef LEO_RECORD_GPU_SURVEY_H
#define LEO_RECORD_GPU_SURVEY_H

#include "Record/Gpu/Code.h"
#include "Record/Recording.h"

namespace clang {
class FunctionDecl;
class OMPExecutableDirective;
class Stmt;
} // namespace clang

namespace leo::gpu {

struct Dissolved;

/// Fills in the facts' DeviceCode. The sightings must have been resolved.
void surveyDeviceCode(Recording &R, clang::ASTContext &Context);

/// S without the braces that hold nothing else.
const clang::Stmt *withoutBraces(const clang::Stmt *S);

/// The loop that a directive starts, if it is of the right form.
std::optional<Loop> describeLoop(const Recording &R, clang::ASTContext &Context,
                                 const clang::OMPExecutableDirective &D);

/// The loops of a directive that has been dissolved into Parts.
std::vector<Loop> describeLoops(const Recording &R, clang::ASTContext &Context,
                                const clang::OMPExecutableDirective &D,
                                const Dissolved &Parts);

/// Whether each team can run the statements Before a loop's directive.
bool isPrologueOf(llvm::ArrayRef<const clang::Stmt *> Before,
                  const clang::Stmt &Directive, const Loop &L);

/// Adds the buffers that a function allocates and offloads.
void findAllocations(const Recording &R, const clang::FunctionDecl &Function,
                     DeviceCode &Code);

} // namespace leo::gpu

#endif
