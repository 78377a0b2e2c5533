leo_library(leoReport Diagnostic.cpp Html.cpp Json.cpp Summary.cpp Text.cpp)
# The page's style sheet comes in through #embed.
set_source_files_properties(Html.cpp PROPERTIES
                            COMPILE_OPTIONS -Wno-c23-extensions)
