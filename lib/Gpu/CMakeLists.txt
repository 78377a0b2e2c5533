# GPU support has a part in two stages: what reads the AST, and what edits.
target_sources(leoRecord PRIVATE
  Allocations.cpp Library.cpp Loops.cpp Splitting.cpp Survey.cpp)
target_link_libraries(leoRecord PUBLIC leoGemm)
target_sources(leoEmit PRIVATE
  Allocators.cpp Copies.cpp Program.cpp Readiness.cpp Teams.cpp)
