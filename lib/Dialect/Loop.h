// What the tokens of a for loop tell about the pragmas it can take.

#ifndef LEO_DIALECT_LOOP_H
#define LEO_DIALECT_LOOP_H

#include "Dialect/Code.h"

namespace leo::dialect {

/// A loop in OpenMP's canonical form, whose body nothing leaves early.
struct CountedLoop {
  llvm::StringRef Counter;
  bool DeclaresCounter;
  Range Body;
};

/// Header is the parenthesis after the loop's keyword.
std::optional<CountedLoop> countedLoop(const Code &C, unsigned Header);

/// Whether code after the loop may read the counter's last value.
bool counterOutlives(const Code &C, const CountedLoop &Loop);

/// Whether iterations visibly share memory: the body declares an array, or
/// stores to one that it also subscripts in another way.
bool mayCarryDependence(const Code &C, Range Body);

} // namespace leo::dialect

#endif
