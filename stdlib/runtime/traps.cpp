// Stopping a program with a message.

#include "stdlib/runtime/runtime.h"

#include <cstdarg>
#include <unistd.h>

namespace sheer::runtime {
namespace {

const Site* siteTable;
const char* siteFileNames;

void beginMessage(int32_t site, const char* kind) {
  fflush(nullptr);
  if (site != noSite) {
    printSite(site);
    fputs(": ", stderr);
  }
  fprintf(stderr, "%s: ", kind);
}

[[noreturn]] void endMessage(int32_t site, int status) {
  fputc('\n', stderr);
  printCalls(site);
  _exit(status);
}

} // namespace

void printSite(int32_t site) {
  const Site& where = siteTable[site];
  fprintf(stderr, "%s:%d:%d", siteFileNames + where.file, where.line, where.column);
}

void sheer_set_sites(const Site* sites, const char* fileNames) {
  siteTable = sites;
  siteFileNames = fileNames;
}

void sheer_trap(int32_t site, const char* format, ...) {
  beginMessage(site, "runtime error");
  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  va_end(values);
  endMessage(site, trapStatus);
}

void sheer_panic(int32_t site, const char* prefix, const Text* message) {
  beginMessage(site, "runtime error");
  fputs(prefix, stderr);
  sheer_write_error(message);
  endMessage(site, trapStatus);
}

void sheer_trap_on_float(int32_t site, double value, int32_t bits, const char* type) {
  Text text{};
  sheer_write_float(&text, value, bits, nullptr);
  sheer_trap(site, "%.*s does not fit in %s", static_cast<int>(text.length), text.data, type);
}

void sheer_fail(int32_t site, const Text* message) {
  beginMessage(site, "error");
  sheer_write_error(message);
  endMessage(site, 1);
}

} // namespace sheer::runtime
