cmake_minimum_required(VERSION 4.4)

# The runtime is compiled to LLVM bitcode, so the C++ compiler is the Clang that matches our LLVM.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")

project(sheer VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "A small, safe, fast language with a see-through compiler")

option(SHEER_TESTS "Build the tests and the benchmark" OFF)
option(SHEER_SANITIZE "Build with AddressSanitizer, UBSan and coverage for fuzzing" OFF)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and looking for them would slow every build.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/SheerTargets.cmake)

add_subdirectory(grammar)
add_subdirectory(frontend)
add_subdirectory(stdlib)
add_subdirectory(codegen)
add_subdirectory(inspect)
add_subdirectory(lift)
add_subdirectory(editor)
add_subdirectory(driver)
include(cmake/Packaging.cmake)

if(SHEER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
