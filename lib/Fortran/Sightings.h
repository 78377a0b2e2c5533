// Puts an executable directive in the terms that the planner knows from C.
//
// An array whose storage alloc_if and free_if govern counts as a pointer, and
// each component that is moved on its own as a variable. An array has at most
// one slice: a length from 0, where no text means all of it, or a section,
// whose Start->Each holds the subscripts as they were written.

#ifndef LEO_FORTRAN_SIGHTINGS_H
#define LEO_FORTRAN_SIGHTINGS_H

#include "Fortran/Rewriting.h"

namespace leo::fortran {

struct Offload {
  const Parse *In;
  const Flat::Met *At;
  const Flat::Met *End = nullptr; ///< Its `end offload`.
  const Executable *Place = nullptr;
  const Executable *Governed = nullptr; ///< If that is all of the region.
  Lines Region = {};
  Sighting S = {};
  /// The entity of each Object::Text.
  std::map<std::string, Entity> Entities = {};
};

std::vector<Offload> findOffloads(const Parse &P);

/// Adds to a region what it uses in another configuration.
void addUses(Offload &To, const Offload &From);

/// Completes the items with the arrays that the region uses and no clause
/// names.
void nameUnnamedArrays(Offload &O);

} // namespace leo::fortran

#endif
