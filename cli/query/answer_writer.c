// Puts in the commas and keys. printf() writes the numbers, and Jansson escapes the strings.
#include "cli/query/answer_writer.h"

#include "cli/json_output.h"

#include <float.h>
#include <math.h>

// Writes any comma and key that are due, and then `token`. `whole` is false for an opening bracket,
// which no comma may follow.
static void write_token(answer_writer *out, const char *key, const char *token, bool whole) {
    if (out->needs_comma) {
        fputc(',', out->stream);
    }
    if (key) {
        fprintf(out->stream, "\"%s\":", key);
    }
    fputs(token, out->stream);
    out->needs_comma = whole;
}

static void write_end(answer_writer *out, char bracket) {
    fputc(bracket, out->stream);
    out->needs_comma = true;
}

void open_object(answer_writer *out, const char *key) { write_token(out, key, "{", false); }
void close_object(answer_writer *out) { write_end(out, '}'); }
void open_list(answer_writer *out, const char *key) { write_token(out, key, "[", false); }
void close_list(answer_writer *out) { write_end(out, ']'); }

void write_null(answer_writer *out, const char *key) { write_token(out, key, "null", true); }

void write_flag(answer_writer *out, const char *key, bool flag) {
    write_token(out, key, flag ? "true" : "false", true);
}

void write_number(answer_writer *out, const char *key, double number) {
    write_token(out, key, isfinite(number) ? "" : "null", true);
    if (isfinite(number)) {
        fprintf(out->stream, "%.*g", DBL_DECIMAL_DIG, number + 0.0); // Adding 0 turns -0 into 0.
    }
}

void write_vec(answer_writer *out, const char *key, abut_vec vec) {
    open_list(out, key);
    write_number(out, NULL, vec.x);
    write_number(out, NULL, vec.y);
    close_list(out);
}

void write_vecs(answer_writer *out, const char *key, const abut_vec *vecs, size_t count) {
    open_list(out, key);
    for (size_t i = 0; i < count; i++) {
        write_vec(out, NULL, vecs[i]);
    }
    close_list(out);
}

void write_string(answer_writer *out, const char *key, const char *text) {
    write_token(out, key, "", true);
    if (!write_json(out->stream, json_text(text), 0)) {
        fputs("\"out of memory\"", out->stream);
    }
}
