// Streams: queues that any host thread can issue to.

#ifndef LEO_RUNTIME_STREAMS_H
#define LEO_RUNTIME_STREAMS_H

namespace leo {

struct Pipeline;

/// Whether Address is what leo_stream last gave this thread.
bool isStreamMarker(const char *Address);

Pipeline &streamAt(char *Marker);

} // namespace leo

#endif
