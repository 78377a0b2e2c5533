leo_library(leoTranslate
  Configurations.cpp DeviceArms.cpp Results.cpp Solver.cpp Sources.cpp
  Survey.cpp Translate.cpp
  DEPENDS leoDialect leoEmit leoGemm)
