// Reading from C streams into strings.

#include "stdlib/runtime/runtime.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <string_view>

namespace sheer::runtime {

FILE* sheer_standard_input() {
  return stdin;
}

bool sheer_read_line(Text* line) {
  // getline keeps and grows this buffer from one call to the next.
  static char* buffer;
  static size_t capacity;
  ssize_t length = getline(&buffer, &capacity, stdin);
  if (length < 0)
    return false;
  std::string_view read(buffer, length);
  sheer_write(line, buffer, length - (read.ends_with("\r\n") ? 2 : read.ends_with('\n') ? 1 : 0));
  return true;
}

void sheer_read_rest(Text* text, FILE* stream) {
  std::array<char, 1 << 16> piece;
  while (feof(stream) == 0 && ferror(stream) == 0)
    sheer_write(text, piece.data(),
                static_cast<int64_t>(fread(piece.data(), 1, piece.size(), stream)));
}

const char* sheer_last_error() {
  return strerror(errno);
}

} // namespace sheer::runtime
