// Reading numbers, truth values and keywords from text. No function depends on the C locale.
#ifndef ABUT_LOAD_COMMON_TEXT_H
#define ABUT_LOAD_COMMON_TEXT_H

#include "base/strict.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum text_truth { TRUTH_UNKNOWN = 0, TRUTH_YES, TRUTH_NO } text_truth;

static inline bool text_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool text_is_digit(char c) { return c >= '0' && c <= '9'; }

static inline const char *text_skip_space(const char *text) {
    while (text_is_space(*text)) {
        text++;
    }
    return text;
}

// Returns the length in bytes of the first character of NUL-terminated text, or 0 if the bytes
// there are not UTF-8.
static inline size_t text_utf8_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) {
        return 0;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return length;
}

static inline bool text_is_utf8(const char *text) {
    while (*text && text_utf8_length(text) > 0) {
        text += text_utf8_length(text);
    }
    return !*text;
}

// Replaces control characters, direction marks and invalid UTF-8 with '?'. Messages need this
// because they quote names from the file.
void ab_text_make_printable(char *text);

// Reads a finite decimal number at the start of `text`. Returns a pointer past the number, or null
// if there is no such number.
const char *ab_text_scan_number(const char *text, double *number);

// Reads a number, and returns whether it makes up the whole text, apart from white space.
bool ab_text_number(const char *text, double *number);

// Reads "true", "yes" or 1 as TRUTH_YES, and "false", "no" or 0 as TRUTH_NO, in any letter case.
// Other text, or a null pointer, is TRUTH_UNKNOWN.
text_truth ab_text_truth(const char *text);

// Whether `text` equals the lower-case `word`, ignoring letter case, `_`, `-` and white space. For
// example, "One Way" matches "oneway".
bool ab_text_matches_word(const char *text, const char *word);

#endif
