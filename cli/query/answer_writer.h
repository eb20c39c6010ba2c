// Writes an answer to a stream as JSON, one value at a time. An answer is not built as a Jansson
// tree, because a tree of the 16 million pairs that an answer may list would take gigabytes.
//
// In every function, `key` is a name that needs no escapes, or null for an item of a list.
#ifndef CLI_QUERY_ANSWER_WRITER_H
#define CLI_QUERY_ANSWER_WRITER_H

#include <abut/base.h>
#include <stdio.h>

typedef struct answer_writer {
    FILE *stream;
    bool needs_comma;
} answer_writer;

void open_object(answer_writer *out, const char *key);
void close_object(answer_writer *out);
void open_list(answer_writer *out, const char *key);
void close_list(answer_writer *out);

void write_null(answer_writer *out, const char *key);
void write_flag(answer_writer *out, const char *key, bool flag);

// Writes 17 significant digits, which always read back to the same double. JSON has no NaN or
// infinity, so those are written as null.
void write_number(answer_writer *out, const char *key, double number);

void write_vec(answer_writer *out, const char *key, abut_vec vec);
void write_vecs(answer_writer *out, const char *key, const abut_vec *vecs, size_t count);

// Writes '?' for each byte of `text` that is not valid UTF-8.
void write_string(answer_writer *out, const char *key, const char *text);

#endif
