// Spreads a region that is one `parallel do` over teams.

#ifndef LEO_FORTRAN_TEAMS_H
#define LEO_FORTRAN_TEAMS_H

#include "Analysis/Plan.h"
#include "Fortran/Sightings.h"

namespace leo::fortran {

void spreadOverTeams(const Offload &O, const Plan &P, Rewriting &Out);

} // namespace leo::fortran

#endif
