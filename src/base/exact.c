// Error-free sums and products of doubles, and an adaptive orientation test that is built on them.
#include "base/exact.h"

// Veltkamp's split: `x` rounded to its upper 26 significant bits.
static double upper_half(double x) {
    double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

ab_exact ab_exact_product(double a, double b) {
    double a_high = upper_half(a), a_low = a - a_high;
    double b_high = upper_half(b), b_low = b - b_high;
    double rounded = a * b;
    return (ab_exact){rounded,
                      a_high * b_high - rounded + a_high * b_low + a_low * b_high + a_low * b_low};
}

ab_exact ab_exact_sum(double a, double b) {
    double rounded = a + b, from_b = rounded - a;
    return (ab_exact){rounded, (a - (rounded - from_b)) + (b - from_b)};
}

bool ab_product_less(double a, double b, double c, double d) {
    if (a * b != c * d) {
        return a * b < c * d;
    }
    return ab_exact_product(a, b).error < ab_exact_product(c, d).error;
}

// The exact sign of a sum, by Shewchuk's expansions. The terms are rewritten, one at a time, into
// terms that have the same sum and no overlapping bits, smallest first. The last nonzero term then
// has the sign of the whole sum.
static int sign_of_sum(double *terms, int count) {
    for (int next = 1; next < count; next++) {
        for (int i = 0; i < next; i++) {
            ab_exact sum = ab_exact_sum(terms[next], terms[i]);
            terms[i] = sum.error;
            terms[next] = sum.rounded;
        }
    }
    while (count > 1 && terms[count - 1] == 0) {
        count--;
    }
    return (terms[count - 1] > 0) - (terms[count - 1] < 0);
}

int ab_orient(abut_vec a, abut_vec b, abut_vec c) {
    double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    // Each product has been rounded three times, and their difference once more. A difference that
    // is larger than those errors has the right sign, and needs no exact arithmetic.
    if (fabs(left - right) >= 4 * DBL_EPSILON * (fabs(left) + fabs(right))) {
        return (left > right) - (left < right);
    }
    // Sums the shoelace formula of the triangle exactly. That formula needs no rounded differences.
    const abut_vec corners[] = {a, b, c, a};
    double terms[12];
    for (size_t i = 0; i < 3; i++) {
        ab_exact plus = ab_exact_product(corners[i].x, corners[i + 1].y);
        ab_exact minus = ab_exact_product(-corners[i].y, corners[i + 1].x);
        terms[4 * i] = plus.rounded;
        terms[4 * i + 1] = plus.error;
        terms[4 * i + 2] = minus.rounded;
        terms[4 * i + 3] = minus.error;
    }
    return sign_of_sum(terms, 12);
}
