file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sheer_differential ${sources})
target_link_libraries(sheer_differential PRIVATE sheer_sandbox CLI11::CLI11)
target_compile_options(sheer_differential PRIVATE -O1 -ffp-contract=off)
target_precompile_headers(sheer_differential PRIVATE generator.h)
add_dependencies(sheer_differential sheer)

add_test(NAME Differential COMMAND sheer_differential 150 -j1)
