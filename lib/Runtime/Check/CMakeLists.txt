# The checking mode.

target_sources(leo PRIVATE Check.cpp Leftovers.cpp Pointers.cpp)
