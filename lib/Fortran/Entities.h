// Describes Flang's symbols as the entities of a Program.

#ifndef LEO_FORTRAN_ENTITIES_H
#define LEO_FORTRAN_ENTITIES_H

#include "Fortran/Program.h"
#include "flang/Semantics/semantics.h"

namespace leo::fortran {

namespace parser = Fortran::parser;
namespace sema = Fortran::semantics;
using Flag = sema::Symbol::Flag;

class EntityTable {
public:
  EntityTable(const Request &R, sema::SemanticsContext &Context,
              std::vector<Entity> &All)
      : R(R), Context(Context), All(All) {}

  /// The symbol's index in All, to which it is added if it is new.
  unsigned numberOf(const sema::Symbol &Local);
  /// 0 for a place outside the text that was parsed.
  unsigned lineOf(const char *At) const;

private:
  Entity describe(const sema::Symbol &S);

  const Request &R;
  sema::SemanticsContext &Context;
  std::vector<Entity> &All;
  std::map<const sema::Symbol *, unsigned> Numbers;
};

} // namespace leo::fortran

#endif
