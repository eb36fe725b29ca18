sheer_library(lift . machine semantics translate)
target_precompile_headers(sheer_lift PRIVATE semantics/cpu.h)
