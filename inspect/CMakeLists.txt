sheer_library(inspect .)
target_link_libraries(sheer_inspect PUBLIC sheer_check)
