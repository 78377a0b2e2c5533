// A region with no #if in its text may still use other variables in another
// build, through a macro that is defined under one. This finds such macros.

#ifndef LEO_RECORD_MACROREACH_H
#define LEO_RECORD_MACROREACH_H

#include "Record/Facts.h"

namespace leo {

class MacroReach {
public:
  explicit MacroReach(const Facts &F);

  /// Those that Code names, directly or through other macros.
  std::vector<std::string> conditionalIn(llvm::ArrayRef<RawToken> Code) const;

private:
  struct Definitions {
    std::vector<llvm::StringRef> Words; ///< Of all bodies, less parameters.
    bool MayDiffer = false;
  };
  llvm::StringMap<Definitions> Macros;
};

} // namespace leo

#endif
