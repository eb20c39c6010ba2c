// Reads the performance counter on Windows, and the C library's wall clock elsewhere.
#include "base/strict.h"

#include "base/clock.h"

#ifdef _WIN32
#include <windows.h>

double ab_clock_ms(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart * 1e3 / (double)ticks_per_second.QuadPart;
}
#else
#include <time.h>

double ab_clock_ms(void) {
    struct timespec now;
    if (timespec_get(&now, TIME_UTC) != TIME_UTC) {
        return 0;
    }
    // The seconds wrap round every 11 days or so, to keep the result small enough for a double to
    // resolve nanoseconds.
    return (double)(now.tv_sec % 1000000) * 1e3 + (double)now.tv_nsec * 1e-6;
}
#endif
