#include "lift/machine/libc.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace sheer::lift {
namespace {

using llvm::StringRef;

/// Each line is a prototype, and the functions that have it.
constexpr StringRef prototypes = R"(
v abort __stack_chk_fail
vi exit _exit _Exit srand
vp free perror rewind clearerr
vpllp qsort
vppip __assert_fail
vdpp sincos
i getchar rand fork getpid
ii putchar abs toupper tolower isalpha isdigit isspace isalnum isupper islower isatty raise close
ip puts atoi fflush fclose fgetc getc feof ferror fileno getcontext
ip pthread_mutex_lock pthread_mutex_unlock
ipp strcmp strcasecmp fputs swapcontext sigaltstack
iip fputc putc ungetc clock_gettime
iipp sigaction
ipli madvise mprotect
ipl munmap
ippl strncmp memcmp bcmp
ippp vfprintf __cxa_atexit
ippil setvbuf
iplpp vsnprintf
ip% printf
ipp% fprintf sprintf
iplp% snprintf
iip% __printf_chk
ipip% __fprintf_chk
vip% sheer_trap
ip& scanf __isoc99_scanf __isoc23_scanf
ipp& sscanf __isoc99_sscanf __isoc23_sscanf fscanf __isoc99_fscanf __isoc23_fscanf
l clock
ll labs llabs
lp strlen atol atoll time malloc_usable_size
lpp strspn strcspn
lppi strtol strtoul strtoll strtoull __isoc23_strtol __isoc23_strtoul __isoc23_strtoll
lppp getline
lipl read write
lpllp fwrite fread
p __errno_location __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc
pi strerror
pl malloc
pll calloc aligned_alloc
pp strdup getenv
ppi strchr strrchr
ppl realloc strndup
pip signal
ppp strcpy strcat stpcpy strstr strtok strpbrk fopen
ppil memset memchr
ppip fgets
pppl memcpy memmove strncpy strncat
pppllp bsearch
ppliiil mmap
dd sqrt cbrt sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10 fabs
dd floor ceil round trunc rint
ddd pow fmod atan2 hypot fmin fmax
ddi ldexp
ddp frexp modf
dp atof
dpp strtod
ld lround
ff sqrtf sinf cosf expf logf floorf ceilf roundf
fff powf fmodf
)";

bool isListed(StringRef name, StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), name);
}

} // namespace

StringRef prototypeOf(StringRef name) {
  static const llvm::StringMap<StringRef> byName = [] {
    llvm::StringMap<StringRef> all;
    for (StringRef line : llvm::split(prototypes, '\n'))
      for (StringRef function : llvm::split(line.split(' ').second, ' '))
        all[function] = line.split(' ').first;
    return all;
  }();
  return byName.lookup(name);
}

std::optional<std::string> argumentsOfFormat(StringRef format, char style) {
  std::string letters;
  while (format = format.substr(format.find('%')), format.consume_front("%")) {
    StringRef options = format.substr(0, format.find_first_not_of("0123456789+-# .*'hlqjzt"));
    format = format.drop_front(options.size());
    char conversion = format.empty() ? '?' : format.front();
    format = format.substr(1);
    if (conversion == '%')
      continue;
    if (!StringRef("diouxXcspnfFeEgGaA").contains(conversion))
      return std::nullopt;
    if (style == '&') {
      letters += options.contains('*') ? "" : "p";
      continue;
    }
    letters.append(options.count('*'), 'i');
    letters += StringRef("spn").contains(conversion)               ? 'p'
               : StringRef("fFeEgGaA").contains(conversion)        ? 'd'
               : options.find_first_of("lqjzt") == StringRef::npos ? 'i'
                                                                   : 'l';
  }
  return letters;
}

bool neverReturns(StringRef name) {
  return isListed(name,
                  "abort exit _exit _Exit __stack_chk_fail __assert_fail longjmp pthread_exit");
}

bool returnsTwice(StringRef name) {
  return isListed(name, "setjmp _setjmp __sigsetjmp vfork");
}

bool isStartUpCode(StringRef name) {
  return isListed(name,
                  "_start _init _fini _dl_relocate_static_pie __libc_csu_init __libc_csu_fini "
                  "frame_dummy register_tm_clones deregister_tm_clones __do_global_dtors_aux");
}

} // namespace sheer::lift
