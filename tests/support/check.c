// The assertions behind the macros of check.h. Their comparisons are written so that NaN fails.
#include "support/check.h"

#include <stdlib.h>

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%s is %.17g, not %.17g (within %g)\n", what, got, want, tolerance);
        _fail(file, line);
    }
}

void check_vec_near(abut_vec got, abut_vec want, double tolerance, const char *what,
                    const char *file, int line) {
    if (!(fabs(got.x - want.x) <= tolerance && fabs(got.y - want.y) <= tolerance)) {
        print_error("%s is (%.17g, %.17g), not (%.17g, %.17g) (within %g)\n", what, got.x, got.y,
                    want.x, want.y, tolerance);
        _fail(file, line);
    }
}

size_t case_count(size_t quick) {
    const char *scale = getenv("ABUT_TEST_SCALE");
    size_t times = scale ? strtoul(scale, NULL, 10) : 1;
    return quick * (times > 0 ? times : 1);
}
