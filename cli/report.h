// What the command says: results on standard output, all else on standard error.
// A function of the command that fails has reported why before it returns.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <abut/base.h>
#include <jansson.h>

// Each prints one line, whatever the arguments hold.
void report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

void report_out_of_memory(void);

// Whether `status` is ABUT_OK. If not, reports "cannot <action>: <why>". `error` may be null.
bool succeeded(abut_status status, const char *action, const abut_error *error);

// Shows how far a long job is, if standard error is a terminal. The next report erases it.
void report_progress(const char *unit, uint64_t done, uint64_t total);
void clear_progress(void);

// Prints `value` on one line and releases it. Null stands for a failed allocation.
// `digits` is the precision of real numbers: 17 keeps every bit.
bool print_json(json_t *value, int digits);

typedef struct number_text {
    char text[27];
} number_text;

// With commas between the thousands.
number_text grouped(uint64_t number);

// Seconds on a clock that never goes back.
double seconds_now(void);

#endif
