sheer_library(lower lower)
target_link_libraries(sheer_lower PUBLIC sheer_check)
target_precompile_headers(sheer_lower PRIVATE lower/function_lowering.h)

sheer_library(import import)
target_link_libraries(sheer_import PUBLIC sheer_source)

sheer_library(passes optimise/passes)
target_link_libraries(sheer_passes PUBLIC sheer_stdlib)
target_precompile_headers(sheer_passes PRIVATE optimise/passes/checked_loop.h)

sheer_library(backend optimise native jit)
target_link_libraries(sheer_backend PUBLIC sheer_passes)
target_link_options(sheer_backend INTERFACE ${SKIP_UNUSED_LLVM})
