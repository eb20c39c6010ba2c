// Errors, warnings and progress, all on standard error. Throughout the command, a function that
// fails has reported why before it returns.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <abut/base.h>

// Each prints exactly one line: a control or direction character in the arguments becomes '?'.
void report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

void report_out_of_memory(void);

// Whether `status` is ABUT_OK. If not, reports "cannot <action>: <why>". `error` may be null.
bool succeeded(abut_status status, const char *action, const abut_error *error);

// Shows how far a long job is, if standard error is a terminal. The next report erases it.
void report_progress(const char *unit, uint64_t done, uint64_t total);
void clear_progress(void);

// Seconds on a clock that never goes back.
double seconds_now(void);

#endif
