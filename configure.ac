AC_PREREQ([2.69])
AC_INIT([kinetty], [2.0.0])
AC_CONFIG_SRCDIR([src/app/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
# The default "cru" makes GNU ar print a warning.
AC_SUBST([ARFLAGS], [${ARFLAGS-cr}])
AM_PROG_AR
AC_PROG_RANLIB
AC_CANONICAL_HOST
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkgconf])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install the package pkgconf])])

# KINETTY_TRY_FLAGS(FLAGS, IF-ACCEPTED, INCLUDES, BODY)
AC_DEFUN([KINETTY_TRY_FLAGS], [
  AC_MSG_CHECKING([whether $CC accepts $1])
  kinetty_saved_CFLAGS=$CFLAGS
  CFLAGS="$CFLAGS $1"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([$3], [$4])], [AC_MSG_RESULT([yes]); $2], [AC_MSG_RESULT([no])])
  CFLAGS=$kinetty_saved_CFLAGS])

# Without fused multiply-adds, every vector width rounds alike.
KINETTY_CFLAGS="-std=c11 -ffp-contract=off -fno-math-errno -pthread"
KINETTY_CFLAGS="$KINETTY_CFLAGS -Wall -Wextra -Wno-unused-parameter"
AC_ARG_ENABLE([strict], [AS_HELP_STRING([--enable-strict], [for developers: more warnings, as errors])])
AS_IF([test "x$enable_strict" = xyes], [
  KINETTY_CFLAGS="$KINETTY_CFLAGS -Werror -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion"
  KINETTY_CFLAGS="$KINETTY_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla"
  KINETTY_CFLAGS="$KINETTY_CFLAGS -Wcast-qual -Wwrite-strings -Wundef"])
AC_SUBST([KINETTY_CFLAGS])

AVX2_CFLAGS=
KINETTY_TRY_FLAGS([-mavx2 -mbmi -mbmi2 -mpopcnt], [AVX2_CFLAGS="-mavx2 -mbmi -mbmi2 -mpopcnt"], [[#include <immintrin.h>]],
  [[float f[8] = {0}; _mm256_storeu2_m128(f, f + 4, _mm256_castsi256_ps(_mm256_abs_epi32(_mm256_setzero_si256())));
    return __builtin_cpu_supports("avx2") + _mm_cvtsi128_si32(_mm_loadu_si64(f));]])
AC_SUBST([AVX2_CFLAGS])
AM_CONDITIONAL([HAVE_AVX2], [test -n "$AVX2_CFLAGS"])
AS_IF([test -n "$AVX2_CFLAGS"], [AC_DEFINE([HAVE_AVX2], [1], [The AVX2 kernels are built])])

# -std=c11 hides POSIX and the BSD extras; each system has its own way to ask for them back.
AS_CASE([$host_os],
  [darwin*], [AC_DEFINE([_DARWIN_C_SOURCE]) utf8_locale=UTF-8],
  [*bsd*|dragonfly*], [utf8_locale=C.UTF-8],
  [AC_DEFINE([_DEFAULT_SOURCE]) AC_DEFINE([_XOPEN_SOURCE], [700]) utf8_locale=C.UTF-8])
AC_DEFINE_UNQUOTED([UTF8_LOCALE], ["$utf8_locale"], [A locale that reads UTF-8])
AC_DEFINE([NCURSES_WIDECHAR], [1], [Asks curses.h for its wide-character functions])

AC_CHECK_MEMBER([struct stat.st_ctim], [stat_changed=st_ctim], [stat_changed=st_ctimespec],
  [[#include <sys/stat.h>]])
AC_DEFINE_UNQUOTED([STAT_CHANGED], [$stat_changed], [The member of struct stat with the time of change])

AC_SEARCH_LIBS([sqrtf], [m])
AC_SEARCH_LIBS([clock_gettime], [rt])

# 6.1 brought alloc_pair.
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1], [],
  [AC_MSG_ERROR([ncursesw 6.1 or later is missing: install the package libncurses-dev])])
CURSES_CFLAGS=$(echo "$CURSES_CFLAGS" | sed 's/-D_XOPEN_SOURCE=[[0-9]]*//; s/-D_DEFAULT_SOURCE//')

PKG_CHECK_MODULES([ZLIB], [zlib], [], [AC_MSG_ERROR([zlib is missing: install the package zlib1g-dev])])
# It has the C library's Base64, where that is not in libc itself.
AC_CHECK_LIB([resolv], [main])

AC_ARG_WITH([gif], [AS_HELP_STRING([--without-gif], [leave out GIF recording])])
have_gif=no
AS_IF([test "x$with_gif" != xno], [PKG_CHECK_MODULES([CGIF], [cgif], [have_gif=yes], [:])])
AS_IF([test "x$with_gif/$have_gif" = xyes/no],
  [AC_MSG_ERROR([cgif is missing: install the package libcgif-dev])])
AS_IF([test $have_gif = yes], [AC_DEFINE([HAVE_GIF], [1], [GIF recording is built])])
AM_CONDITIONAL([HAVE_GIF], [test $have_gif = yes])

PKG_CHECK_MODULES([CHECK], [check >= 0.13 vterm], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TESTS], [test $have_tests = yes])

have_peer=no
AC_CHECK_HEADER([chipmunk/chipmunk.h], [AC_CHECK_LIB([chipmunk], [cpSpaceNew], [have_peer=yes])])
AM_CONDITIONAL([HAVE_PEER], [test $have_peer = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([GIF recording (libcgif-dev): $have_gif])
AC_MSG_NOTICE([tests (check, libvterm-dev): $have_tests])
AC_MSG_NOTICE([benchmark peer (libchipmunk-dev): $have_peer])
