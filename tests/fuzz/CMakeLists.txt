# Each file is a fuzzer, which scripts/fuzz builds. Other builds only give clang-tidy their flags.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz_${name} PRIVATE sheer_lower sheer_import sheer_lift sheer_editor
    sheer_stdlib)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
