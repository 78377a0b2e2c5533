// Settles each directive's versions, and applies the edits.

#ifndef LEO_FORTRAN_RESULTS_H
#define LEO_FORTRAN_RESULTS_H

#include "Fortran/Rewriting.h"

namespace leo::fortran {

Translation collectResults(const Job &J, Library &Sources, Rewriting &Out);

} // namespace leo::fortran

#endif
