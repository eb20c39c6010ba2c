// Builds and prints the Jansson values of the command's JSON. A function that returns a value
// returns null if memory ran out.
#ifndef CLI_JSON_OUTPUT_H
#define CLI_JSON_OUTPUT_H

#include <abut/base.h>
#include <jansson.h>

// Returns a JSON string of all of `text`, with '?' for each byte that is not valid UTF-8.
json_t *json_text(const char *text);

// Returns an integer if `number` is whole, so that it is printed without ".0", and else a real.
json_t *json_whole_or_real(double number);

// Returns [left, top, width, height].
json_t *json_rect(abut_bounds bounds);

// Appends `item` to `list` and returns `list`. If either is null, it releases the other and returns
// null, so that a loop of calls needs only one check.
json_t *json_appended(json_t *list, json_t *item);

// Writes `value`, with Jansson's `flags`, in a form that is safe for a terminal, and releases it. A
// null `value` is reported as a failed allocation.
bool write_json(FILE *stream, json_t *value, size_t flags);

// Writes `value` as one line of standard output.
// `digits` is the number of significant digits in real numbers.
bool print_json(json_t *value, int digits);

#endif
