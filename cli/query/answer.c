#include "cli/query/answer.h"

#include "cli/query/number.h"

#include <jansson.h>

static void write_token(answer *out, const char *key, const char *token, bool whole) {
    if (out->needs_comma) {
        fputc(',', out->stream);
    }
    if (key) {
        fprintf(out->stream, "\"%s\":", key);
    }
    fputs(token, out->stream);
    out->needs_comma = whole;
}

static void write_end(answer *out, char bracket) {
    fputc(bracket, out->stream);
    out->needs_comma = true;
}

void open_object(answer *out, const char *key) { write_token(out, key, "{", false); }
void close_object(answer *out) { write_end(out, '}'); }
void open_list(answer *out, const char *key) { write_token(out, key, "[", false); }
void close_list(answer *out) { write_end(out, ']'); }

void write_null(answer *out, const char *key) { write_token(out, key, "null", true); }

void write_flag(answer *out, const char *key, bool flag) {
    write_token(out, key, flag ? "true" : "false", true);
}

void write_number(answer *out, const char *key, double number) {
    write_token(out, key, spell_number(number).text, true);
}

void write_vec(answer *out, const char *key, abut_vec vec) {
    open_list(out, key);
    write_number(out, NULL, vec.x);
    write_number(out, NULL, vec.y);
    close_list(out);
}

void write_vecs(answer *out, const char *key, const abut_vec *vecs, size_t count) {
    open_list(out, key);
    for (size_t i = 0; i < count; i++) {
        write_vec(out, NULL, vecs[i]);
    }
    close_list(out);
}

void write_string(answer *out, const char *key, const char *text) {
    json_t *string = json_string(text);
    write_token(out, key, string ? "" : "\"out of memory\"", true);
    if (string) {
        json_dumpf(string, out->stream, JSON_ENCODE_ANY);
        json_decref(string);
    }
}

void write_text(answer *out, const char *key, char *text) {
    json_t *as_utf8 = json_string(text);
    for (char *c = text; !as_utf8 && *c; c++) {
        *c = (char)((unsigned char)*c < 0x80 ? *c : '?');
    }
    json_decref(as_utf8);
    write_string(out, key, text);
}
