// Writes an answer as it is made. Jansson's writer has no shortest form for numbers.
// `key` is a name that needs no escapes, or null for an item of a list.
#ifndef CLI_QUERY_ANSWER_H
#define CLI_QUERY_ANSWER_H

#include <abut/base.h>
#include <stdio.h>

typedef struct answer {
    FILE *stream;
    bool needs_comma;
} answer;

void open_object(answer *out, const char *key);
void close_object(answer *out);
void open_list(answer *out, const char *key);
void close_list(answer *out);

void write_null(answer *out, const char *key);
void write_flag(answer *out, const char *key, bool flag);
void write_number(answer *out, const char *key, double number);
void write_vec(answer *out, const char *key, abut_vec vec);
void write_vecs(answer *out, const char *key, const abut_vec *vecs, size_t count);

// `text` must be UTF-8.
void write_string(answer *out, const char *key, const char *text);

// If `text` is not UTF-8, what is beyond ASCII in it is replaced by '?'.
void write_text(answer *out, const char *key, char *text);

#endif
