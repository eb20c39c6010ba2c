// Writes to standard error. Progress is one line, which is rewritten in place.
#include "cli/report.h"

#include "cli/printable_text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

// Seconds between updates: often enough to look alive, and long enough that a short job shows
// nothing.
static const double progress_interval = 0.2;

static struct {
    double due;
    int width; // The length of the progress line on the terminal, or 0 if there is none.
} progress;

__attribute__((format(printf, 2, 0))) static void report(const char *label, const char *format,
                                                         va_list arguments) {
    char line[8192];
    vsnprintf(line, sizeof line, format, arguments);
    clear_progress();
    fprintf(stderr, "abut: %s", label);
    print_plain(stderr, line);
    fputc('\n', stderr);
}

void report_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("", format, arguments);
    va_end(arguments);
}

void report_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("warning: ", format, arguments);
    va_end(arguments);
}

void report_out_of_memory(void) { report_error("out of memory"); }

bool succeeded(abut_status status, const char *action, const abut_error *error) {
    if (status != ABUT_OK) {
        report_error("cannot %s: %s", action, error ? error->message : abut_status_text(status));
    }
    return status == ABUT_OK;
}

void report_progress(const char *unit, uint64_t done, uint64_t total) {
    double now = seconds_now();
    if (now < progress.due) {
        return;
    }
    if (progress.due > 0 && isatty(STDERR_FILENO)) {
        progress.width = fprintf(stderr, "\r%s %" PRIu64 " of %" PRIu64 " (%" PRIu64 "%%)", unit,
                                 done, total, done * 100 / total);
        fflush(stderr);
    }
    progress.due = now + progress_interval;
}

void clear_progress(void) {
    if (progress.width > 0) {
        fprintf(stderr, "\r%*s\r", progress.width, "");
        fflush(stderr);
        progress.width = 0;
    }
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
