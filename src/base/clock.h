// A clock for statistics and for timing the thread pool's spins. No result depends on the time.
#ifndef ABUT_BASE_CLOCK_H
#define ABUT_BASE_CLOCK_H

// Milliseconds since an arbitrary moment. The clock can jump backwards.
double ab_clock_ms(void);

// Returns the milliseconds since the time `*last`, or zero if the clock jumped backwards, and sets
// `*last` to the current time.
static inline double clock_lap(double *last) {
    double before = *last;
    *last = ab_clock_ms();
    return *last > before ? *last - before : 0;
}

#endif
