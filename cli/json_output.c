// Thin wrappers of Jansson's constructors and its writer.
#include "cli/json_output.h"

#include "cli/printable_text.h"
#include "cli/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    char *mended = string ? NULL : strdup(text);
    for (char *c = mended; c && *c;) {
        size_t size = utf8_character_size(c);
        if (size == 0) {
            *c++ = '?';
        }
        c += size;
    }
    string = mended ? json_string(mended) : string;
    free(mended);
    return string;
}

json_t *json_whole_or_real(double number) {
    bool whole = number == floor(number) && fabs(number) < 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *json_rect(abut_bounds bounds) {
    return json_pack("[oooo]", json_whole_or_real(bounds.min.x), json_whole_or_real(bounds.min.y),
                     json_whole_or_real(bounds.max.x - bounds.min.x),
                     json_whole_or_real(bounds.max.y - bounds.min.y));
}

json_t *json_appended(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

bool write_json(FILE *stream, json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | JSON_ENCODE_ANY);
    json_decref(value);
    if (!text) {
        report_out_of_memory();
        return false;
    }
    print_escaped(stream, text);
    free(text);
    return true;
}

bool print_json(json_t *value, int digits) {
    return write_json(stdout, value, JSON_COMPACT | (size_t)JSON_REAL_PRECISION(digits)) &&
           putchar('\n');
}
