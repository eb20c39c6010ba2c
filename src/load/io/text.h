// Encodings, numbers and names. Nothing here depends on the C locale.
#ifndef ABUT_LOAD_IO_TEXT_H
#define ABUT_LOAD_IO_TEXT_H

#include "load/loader.h"

typedef enum text_truth { TRUTH_UNSAID = 0, TRUTH_YES, TRUTH_NO } text_truth;

static inline bool text_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool text_is_digit(char c) { return c >= '0' && c <= '9'; }

static inline const char *text_skip_space(const char *text) {
    while (text_is_space(*text)) {
        text++;
    }
    return text;
}

// Turns a file's bytes into UTF-8 with no byte-order mark. Bytes that are neither UTF-8 nor UTF-16
// are taken as Windows-1252, and then it returns false.
bool ab_text_to_utf8(load_state *load, load_buffer *text);

// Replaces control characters and broken UTF-8, which names from a file may bring into a message.
void ab_text_make_printable(char *text);

// Reads a finite decimal number and returns where it ends, or null if there is none.
const char *ab_text_scan_number(const char *text, double *number);

// Whether all of `text` is one number, with any space around it.
bool ab_text_number(const char *text, double *number);

// "true", "yes" or 1, or their opposites, in any letter case. Null is allowed.
text_truth ab_text_truth(const char *text);

// Compares with a lower-case word, ignoring letter case, `_`, `-` and spaces.
bool ab_text_spells(const char *text, const char *word);

#endif
