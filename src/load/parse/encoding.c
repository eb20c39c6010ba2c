// Detects UTF-16 from the first two bytes, and UTF-8 by checking every character.
#include "load/parse/encoding.h"

#include "load/common/memory.h"
#include "load/common/text.h"

#include <string.h>

static bool is_utf8(const load_buffer *text) {
    size_t length = 1;
    for (size_t i = 0; i < text->size && length > 0; i += length) {
        length = text_utf8_length(text->data + i);
    }
    return length > 0;
}

// Appends the UTF-8 encoding of a Unicode code point.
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

// Returns the 16-bit code unit at byte `at`, or 0 past the end of the text. `high_byte` is 0 for
// big-endian text and 1 for little-endian text.
static uint32_t utf16_unit(const load_buffer *text, size_t at, size_t high_byte) {
    const unsigned char *bytes = (const unsigned char *)text->data + at;
    return at + 2 <= text->size ? (uint32_t)(bytes[high_byte] << 8 | bytes[1 - high_byte]) : 0;
}

static void from_utf16(load_state *load, const load_buffer *text, size_t high_byte,
                       load_buffer *out) {
    for (size_t at = 0; at + 2 <= text->size && load_ok(load); at += 2) {
        uint32_t code = utf16_unit(text, at, high_byte);
        uint32_t next = utf16_unit(text, at + 2, high_byte);
        // A surrogate pair encodes one code point above 0xFFFF.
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

// Whether a file's first code unit shows it to be UTF-16. Every supported format starts with an
// ASCII character, so UTF-16 can be recognised even without a byte-order mark.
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
