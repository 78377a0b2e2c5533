// Signal tags: values, shared by all host threads, that each name queued work.

#ifndef LEO_RUNTIME_TAGS_H
#define LEO_RUNTIME_TAGS_H

#include "Queue.h"

namespace leo {

void raiseTag(int Device, const char *Tag, Event When);

/// Adds the unfinished work that Tag names, on any device.
void findTagged(const char *Tag, std::vector<Event> &Events);

} // namespace leo

#endif
