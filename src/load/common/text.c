// The C library's character tests and decimal point follow the program's locale. So characters are
// tested as ASCII here, and numbers are read in the "C" locale.
#define _GNU_SOURCE // NOLINT: makes the C library declare strtod_l.

#include "load/common/text.h"

#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define locale_t _locale_t
#define newlocale(mask, name, base) _create_locale(LC_ALL, name)
#define freelocale _free_locale
#define strtod_l _strtod_l
#elif defined(__APPLE__)
#include <xlocale.h>
#endif

// Whether a terminal would obey the character: a control, a line separator, or one of the marks
// that change the direction of text.
static bool is_control(const char *character, size_t length) {
    const unsigned char *bytes = (const unsigned char *)character;
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x061C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void ab_text_make_printable(char *text) {
    char *out = text;
    while (*text) {
        size_t length = text_utf8_length(text);
        if (length == 0 || is_control(text, length)) {
            *out++ = '?';
        } else {
            out = (char *)memmove(out, text, length) + length;
        }
        text += length > 0 ? length : 1;
    }
    *out = '\0';
}

const char *ab_text_scan_number(const char *text, double *number) {
    char *end = NULL;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return NULL;
    }
    *number = strtod_l(text, &end, plain) + 0; // Adding zero turns -0 into +0.
    freelocale(plain);
    // strtod also reads hexadecimal, "inf" and "nan", which no editor means as numbers.
    bool is_decimal = end > text && strspn(text, "0123456789+-.eE") >= (size_t)(end - text);
    return is_decimal && isfinite(*number) ? end : NULL;
}

bool ab_text_number(const char *text, double *number) {
    const char *end = ab_text_scan_number(text_skip_space(text), number);
    return end && !*text_skip_space(end);
}

text_truth ab_text_truth(const char *text) {
    double number = 0;
    if (!text) {
        return TRUTH_UNKNOWN;
    }
    bool numeric = ab_text_number(text, &number);
    if (ab_text_matches_word(text, "true") || ab_text_matches_word(text, "yes") ||
        (numeric && number == 1)) {
        return TRUTH_YES;
    }
    if (ab_text_matches_word(text, "false") || ab_text_matches_word(text, "no") ||
        (numeric && number == 0)) {
        return TRUTH_NO;
    }
    return TRUTH_UNKNOWN;
}

bool ab_text_matches_word(const char *text, const char *word) {
    for (; *text; text++) {
        if (*text == '_' || *text == '-' || text_is_space(*text)) {
            continue;
        }
        int lower = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if (lower != *word++) {
            return false;
        }
    }
    return !*word;
}
