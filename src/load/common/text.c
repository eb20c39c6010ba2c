// Scans text by hand, since the C library's character tests and decimal point follow the locale.
#include "load/common/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void ab_text_make_printable(char *text) {
    while (*text) {
        size_t length = text_utf8_length(text);
        if (length == 0 || (unsigned char)*text < ' ' || *text == 0x7F) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}

enum {
    DIGITS_KEPT = 40,     // Later digits are dropped. A double holds only about 17.
    EXPONENT_KEPT = 99999 // An exponent stops growing here, far beyond a double's range.
};

// If `text` starts with an exponent such as "e-3", adds its value to `*exponent` and returns a
// pointer past it. Otherwise returns `text`.
static const char *scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *digits = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!text_is_digit(*digits)) {
        return text;
    }
    long value = 0;
    for (; text_is_digit(*digits); digits++) {
        value = value < EXPONENT_KEPT ? value * 10 + (*digits - '0') : value;
    }
    *exponent += text[1] == '-' ? -value : value;
    return digits;
}

// strtod expects the locale's decimal point, so the number is first rewritten without a point: 1.25
// becomes 125e-2.
const char *ab_text_scan_number(const char *text, double *number) {
    char plain[DIGITS_KEPT + 32] = {*text == '-' ? '-' : '+', '0'};
    size_t kept = 0;
    long exponent = 0;
    bool fraction = false, any = false;
    for (text += *text == '-' || *text == '+'; text_is_digit(*text) || *text == '.'; text++) {
        if (*text == '.') {
            if (fraction) {
                return NULL;
            }
            fraction = true;
            continue;
        }
        any = true;
        exponent -= fraction;
        if (kept == DIGITS_KEPT) {
            exponent++;
        } else if (kept > 0 || *text != '0') {
            plain[2 + kept++] = *text;
        }
    }
    text = scan_exponent(text, &exponent);
    snprintf(plain + 2 + kept, sizeof plain - 2 - kept, "e%ld", exponent);
    *number = strtod(plain, NULL) + 0; // Adding zero turns -0 into +0.
    return any && isfinite(*number) ? text : NULL;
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
