// Parses all the units of a request, in all the configurations that they need.

#ifndef LEO_TRANSLATE_SURVEY_H
#define LEO_TRANSLATE_SURVEY_H

#include "Analysis/Merge.h"
#include "Translate/Sources.h"
#include <deque>

namespace leo {

struct ParsedUnit {
  const Unit *Source;
  const SourceFile *Main = nullptr;
  /// The first is for the user's own flags.
  std::deque<Build> Builds = {};
  bool Failed = false;

  bool isStripped(const Options &Opts) const {
    return Opts.Strip || Source->Icc.NoOffload;
  }
};

std::vector<ParsedUnit> survey(const Request &R, Sources &Files);

} // namespace leo

#endif
