# All that it takes to build and test Sheer on x86-64 Linux, without root:
#
#   micromamba create -f environment.yml && micromamba run -n sheer scripts/test
name: sheer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake >=4.4
  - ninja
  - gcc 16.*
  - gxx 16.*
  - sysroot_linux-64 >=2.34
  - clang 22.*
  - clangxx 22.*
  - lld 22.*
  - llvmdev 22.*
  - antlr 4.13.1
  - antlr-cpp-runtime 4.13.1
  - cli11
  - fmt
  - fast_float
  - xxhash
  - libedit
  - zlib
  - zstd
  # For the tests.
  - llvm-tools 22.*
  # antlr-cpp-runtime brings the headers of this version along, over those of any other.
  - gtest 1.11.0
  - gmock 1.11.0
  - gdb
  - git
  - graphviz
  - nodejs >=26
  - python
  - valgrind
