// Strings: appending to one, and UTF-8.

#include "stdlib/runtime/fast_paths.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace sheer::runtime {
namespace {

char* bytesOf(Buffer* buffer) {
  return reinterpret_cast<char*>(buffer + 1);
}

/// Doubling makes a run of appends take linear time.
[[gnu::noinline]] void moveToLargerBuffer(Text& text, int64_t extra) {
  constexpr int64_t fewestBytes = 16;
  int64_t size =
      int64_t{sizeof(Buffer)} + std::max({text.length + extra, 2 * text.length, fewestBytes});
  Buffer* old = text.buffer;
  if (old && old->references == 1 && text.data == bytesOf(old)) {
    text.buffer = static_cast<Buffer*>(sheer_resize(old, old->size, size));
  } else {
    text.buffer = static_cast<Buffer*>(sheer_allocate(size));
    std::copy_n(text.data, text.length, bytesOf(text.buffer));
    if (old && --old->references == 0)
      sheer_free(old, old->size);
  }
  *text.buffer = {1, size};
  text.data = bytesOf(text.buffer);
}

} // namespace

void sheer_reserve_text(Text* text, int64_t extra) {
  if (!hasRoom(*text, extra))
    moveToLargerBuffer(*text, extra);
}

void sheer_write_with_more_room(Text* sink, const char* data, int64_t length) {
  if (!sink) {
    fwrite_unlocked(data, 1, length, stdout);
    // This traps, or a program that prints without end would never learn of a full disk.
    if (ferror_unlocked(stdout) != 0)
      flushOutput();
    return;
  }
  moveToLargerBuffer(*sink, length);
  sheer_write(sink, data, length);
}

void sheer_write_encoded(Text* sink, uint32_t character) {
  int length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  std::array<char, 4> bytes{};
  for (int index = length - 1; index > 0; --index, character >>= 6)
    bytes[index] = static_cast<char>(0x80 | (character & 0x3F));
  // The first of several bytes starts with as many 1 bits as there are bytes.
  bytes[0] = static_cast<char>(length == 1 ? character : character | (0xFF00U >> length));
  sheer_write(sink, bytes.data(), length);
}

void sheer_write_c_string(Text* sink, const char* text) {
  if (text)
    sheer_write(sink, text, static_cast<int64_t>(strlen(text)));
}

void sheer_write_error(const Text* text) {
  // So that the two streams stay in order when they go to the same place.
  fflush(stdout);
  if (text->length != 0)
    fwrite(text->data, 1, text->length, stderr);
}

uint64_t sheer_decode(const char* data, int64_t length) {
  constexpr uint64_t oneByte = uint64_t{1} << 32;
  constexpr uint64_t malformed = oneByte | 0xFFFD;
  auto first = static_cast<uint8_t>(data[0]);
  int size = std::countl_one(first);
  if (size == 0)
    return oneByte | first;
  if (size == 1 || size > 4 || size > length)
    return malformed;

  uint32_t character = first & (0x7FU >> size);
  for (int index = 1; index < size; ++index) {
    if ((data[index] & 0xC0) != 0x80)
      return malformed;
    character = character << 6 | (data[index] & 0x3F);
  }
  uint32_t smallest = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  bool isScalar = character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
  return character >= smallest && isScalar ? size * oneByte | character : malformed;
}

uint64_t sheer_hash_bytes(const char* data, int64_t length) {
  return XXH3_64bits(data, length);
}

} // namespace sheer::runtime
