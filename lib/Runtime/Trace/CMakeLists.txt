# The offload report, the summary at exit and the trace.

target_sources(leo PRIVATE
  Directive.cpp Ompt.cpp Report.cpp Summary.cpp Timeline.cpp)
