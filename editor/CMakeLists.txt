sheer_library(editor .)
target_link_libraries(sheer_editor PUBLIC sheer_check)
target_precompile_headers(sheer_editor PRIVATE workspace.h)
