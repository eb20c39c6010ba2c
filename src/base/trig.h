// Deterministic trigonometry. The C library's sin(), cos() and atan2() differ between machines, so
// these functions use only arithmetic that IEEE 754 rounds the same way everywhere.
#ifndef ABUT_BASE_TRIG_H
#define ABUT_BASE_TRIG_H

#include "base/simd/duo.h"

// Pi / 2 as the sum of two doubles: the nearest double, and the remainder.
#define AB_QUARTER_TURN 1.5707963267948966
#define AB_QUARTER_TURN_REST 6.123233995736766e-17

// The cosine (x) and sine (y) of an angle of at most pi / 4 either way, by Taylor series. Nine
// terms reach the last bit. The terms are summed in pairs (Estrin's scheme), so that the processor
// can work on several at once.
AB_INLINE abut_vec taylor_turn(double angle) {
    static const abut_vec terms[] = {{-1 / 2.0, -1 / 6.0},
                                     {1 / 24.0, 1 / 120.0},
                                     {-1 / 720.0, -1 / 5040.0},
                                     {1 / 40320.0, 1 / 362880.0},
                                     {-1 / 3628800.0, -1 / 39916800.0},
                                     {1 / 479001600.0, 1 / 6227020800.0},
                                     {-1 / 87178291200.0, -1 / 1307674368000.0},
                                     {1 / 20922789888000.0, 1 / 355687428096000.0}};
    double square = angle * angle, fourth = square * square;
    duo pairs[4];
    for (size_t i = 0; i < 4; i++) {
        pairs[i] = duo_add(duo_load(&terms[2 * i]), duo_scale(duo_load(&terms[2 * i + 1]), square));
    }
    duo low = duo_add(pairs[0], duo_scale(pairs[1], fourth));
    duo high = duo_add(pairs[2], duo_scale(pairs[3], fourth));
    duo first = duo_of(1, angle), rest = duo_add(low, duo_scale(high, fourth * fourth));
    return duo_vec(duo_add(first, duo_mul(duo_scale(first, square), rest)));
}

// Rotates `v` by the angle whose cosine and sine are `turn`.
AB_INLINE abut_vec vec_turned(abut_vec v, abut_vec turn) {
    return vec(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

// Like abut_turn(), but quicker for the small angles that most sweeps have.
AB_INLINE abut_vec turn_of(double angle) {
    return fabs(angle) < AB_QUARTER_TURN / 2 ? taylor_turn(angle) : abut_turn(angle);
}

#endif
