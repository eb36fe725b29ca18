file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sheer_bench ${sources})
target_link_libraries(sheer_bench PRIVATE sheer_settings llvm)
target_compile_definitions(sheer_bench PRIVATE
  SHEER="$<TARGET_FILE:sheer>" BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# Never built: this gives clang-tidy the flags of the peers' programs.
file(GLOB twins CONFIGURE_DEPENDS */*.c */*.cpp)
add_library(sheer_bench_twins OBJECT EXCLUDE_FROM_ALL ${twins})
