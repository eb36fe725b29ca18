find_package(GTest REQUIRED)

sheer_library(sandbox support)
target_link_libraries(sheer_sandbox PUBLIC GTest::gmock)
target_compile_definitions(sheer_sandbox PUBLIC
  SHEER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  SHEER_BINARY_DIR="${PROJECT_BINARY_DIR}"
  LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")

add_subdirectory(differential)
add_subdirectory(fuzz)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sheer_tests ${sources})
target_link_libraries(sheer_tests PRIVATE sheer_sandbox sheer_lower sheer_inspect sheer_lift GTest::gmock_main)
string(JOIN " " compile ${CMAKE_CXX_COMPILER} -std=c++23 -DNDEBUG --gcc-install-dir=${gcc_folder}
  -I${LLVM_INCLUDE_DIR} -I${ANTLR_INCLUDE})
set_source_files_properties(package_test.cpp PROPERTIES COMPILE_DEFINITIONS "SHEER_COMPILE=\"${compile}\"")
target_compile_options(sheer_tests PRIVATE -O0)
target_precompile_headers(sheer_tests PRIVATE support/sandbox.h)
add_dependencies(sheer_tests sheer)

include(GoogleTest)
gtest_discover_tests(sheer_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

# Each of these files is a test, so a new one has to be discovered.
file(GLOB_RECURSE cases CONFIGURE_DEPENDS *.shr *.repl *.txt lift/*/*.c ../examples/*.shr ../docs/*.md)
set_target_properties(sheer_tests PROPERTIES LINK_DEPENDS "${cases}")

# Never built: this gives clang-tidy the flags of the programs in C, and a header that one includes.
set(geometry ${PROJECT_SOURCE_DIR}/examples/c/geometry.shr)
add_custom_command(OUTPUT geometry.h DEPENDS sheer ${geometry}
  COMMAND sheer build ${geometry} --emit obj -o /dev/null --header geometry.h)
add_custom_target(geometry_header ALL DEPENDS geometry.h)
file(GLOB programs_in_c CONFIGURE_DEPENDS ../examples/c/*.c lift/*.c lift/*/*.c)
add_library(programs_in_c OBJECT EXCLUDE_FROM_ALL ${programs_in_c})
target_include_directories(programs_in_c SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
