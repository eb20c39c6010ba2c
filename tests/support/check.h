// What every test includes: cmocka, and assertions on numbers and vectors.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <abut/abut.h>
#include <cmocka.h>
#include <math.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define V(x, y) ((abut_vec){(x), (y)})

// Declares a cmocka test that uses no fixture.
#define TEST(name) static void name(void **state __attribute__((unused)))

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);

void check_vec_near(abut_vec got, abut_vec want, double tolerance, const char *what,
                    const char *file, int line);

#define assert_near(got, want, tolerance)                                                          \
    check_near((got), (want), (tolerance), #got, __FILE__, __LINE__)
#define assert_exact(got, want) assert_near(got, want, 0)
#define assert_vec_near(got, want_x, want_y, tolerance)                                            \
    check_vec_near((got), V(want_x, want_y), (tolerance), #got, __FILE__, __LINE__)
#define assert_vec(got, want_x, want_y) assert_vec_near(got, want_x, want_y, 0)
#define assert_ok(status) assert_int_equal(status, ABUT_OK)

// How many random cases a property test runs: `quick`, times ABUT_TEST_SCALE from the environment.
size_t case_count(size_t quick);

// The exit status that ctest reports as "Skipped". tests/CMakeLists.txt sets the same number.
enum { EXIT_SKIPPED = 77 };

#endif
