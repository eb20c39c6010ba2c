#include "load/io/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The length of the character at the start of NUL-ended text, or 0 if it is not UTF-8.
static size_t utf8_length(const char *text) {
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

static bool is_utf8(const load_buffer *text) {
    size_t step = 1;
    for (size_t i = 0; i < text->size && step > 0; i += step) {
        step = utf8_length(text->data + i);
    }
    return step > 0;
}

static bool add_character(load_state *load, load_buffer *out, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned char bytes[4];
    size_t tail = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = tail; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(leads[tail] | code);
    return ab_buffer_add(load, out, bytes, tail + 1);
}

static uint32_t utf16_unit(const load_buffer *text, size_t at, size_t high_byte) {
    const unsigned char *bytes = (const unsigned char *)text->data + at;
    return at + 2 <= text->size ? (uint32_t)(bytes[high_byte] << 8 | bytes[1 - high_byte]) : 0;
}

static void from_utf16(load_state *load, const load_buffer *text, size_t high_byte,
                       load_buffer *out) {
    for (size_t at = 0; at + 2 <= text->size && load_ok(load); at += 2) {
        uint32_t code = utf16_unit(text, at, high_byte);
        uint32_t next = utf16_unit(text, at + 2, high_byte);
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        add_character(load, out, code);
    }
}

static void from_windows_1252(load_state *load, const load_buffer *text, load_buffer *out) {
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    for (size_t i = 0; i < text->size && load_ok(load); i++) {
        unsigned char byte = (unsigned char)text->data[i];
        add_character(load, out, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
}

// Every format read here starts with an ASCII character, so UTF-16 shows even without its mark.
static bool starts_utf16(uint32_t unit) { return unit == 0xFEFF || (unit > 0 && unit < 0x80); }

bool ab_text_to_utf8(load_state *load, load_buffer *text) {
    load_buffer converted = {0};
    bool known = true;
    if (starts_utf16(utf16_unit(text, 0, 0))) {
        from_utf16(load, text, 0, &converted);
    } else if (starts_utf16(utf16_unit(text, 0, 1))) {
        from_utf16(load, text, 1, &converted);
    } else if (!is_utf8(text)) {
        from_windows_1252(load, text, &converted);
        known = false;
    }
    if (converted.data) {
        ab_buffer_free(&load->desc.allocator, text);
        *text = converted;
    }
    if (text->size >= 3 && memcmp(text->data, "\xEF\xBB\xBF", 3) == 0) {
        text->size -= 3;
        memmove(text->data, text->data + 3, text->size + 1);
    }
    return known;
}

void ab_text_make_printable(char *text) {
    while (*text) {
        size_t length = utf8_length(text);
        if (length == 0 || (unsigned char)*text < ' ' || *text == 0x7F) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}

enum {
    DIGITS_KEPT = 40,     // Far more than a double holds.
    EXPONENT_KEPT = 99999 // Far beyond a double's range.
};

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

// strtod takes its decimal point from the locale, so it is handed 1.25 as 125e-2.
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
    *number = strtod(plain, NULL) + 0; // Adding zero drops the sign of -0.
    return any && isfinite(*number) ? text : NULL;
}

bool ab_text_number(const char *text, double *number) {
    const char *end = ab_text_scan_number(text_skip_space(text), number);
    return end && !*text_skip_space(end);
}

text_truth ab_text_truth(const char *text) {
    double number = 0;
    if (!text) {
        return TRUTH_UNSAID;
    }
    bool numeric = ab_text_number(text, &number);
    if (ab_text_spells(text, "true") || ab_text_spells(text, "yes") || (numeric && number == 1)) {
        return TRUTH_YES;
    }
    if (ab_text_spells(text, "false") || ab_text_spells(text, "no") || (numeric && number == 0)) {
        return TRUTH_NO;
    }
    return TRUTH_UNSAID;
}

bool ab_text_spells(const char *text, const char *word) {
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
