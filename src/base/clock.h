// Time, for statistics alone: no result depends on it.
#ifndef ABUT_BASE_CLOCK_H
#define ABUT_BASE_CLOCK_H

// Milliseconds since some moment.
double ab_clock_ms(void);

// The milliseconds since `*last`, which becomes now.
static inline double clock_lap(double *last) {
    double before = *last;
    *last = ab_clock_ms();
    return *last > before ? *last - before : 0;
}

#endif
