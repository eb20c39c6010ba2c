// Goes through a text one character at a time, and lets Jansson judge whether each is valid UTF-8.
#include "cli/printable_text.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

size_t utf8_character_size(const char *text) {
    unsigned char first = (unsigned char)*text;
    if (first < 0x80) {
        return 1;
    }
    size_t size = strnlen(text, 2U + (first >= 0xE0) + (first >= 0xF0));
    json_t *checked = json_stringn(text, size);
    size = checked ? size : 0;
    json_decref(checked);
    return size;
}

// Rejects control characters, which a terminal would obey, and Unicode's non-characters, which
// cairo refuses to draw.
static bool is_printable(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t code = size == 1 ? bytes[0] : bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code >= ' ' && (code < 0x7F || code > 0x9F) && (code < 0xFDD0 || code > 0xFDEF) &&
           (code & 0xFFFE) != 0xFFFE;
}

printable_name make_printable(const char *name) {
    printable_name shown = {.length = 0};
    char *next = shown.text;
    for (; *name && shown.length < MAX_NAME_LENGTH; shown.length++) {
        size_t size = utf8_character_size(name);
        if (size > 0 && is_printable(name, size)) {
            next = (char *)memcpy(next, name, size) + size;
        } else {
            *next++ = '?';
        }
        name += size > 0 ? size : 1;
    }
    if (*name) {
        memset(next, '.', 3);
        shown.length += 3;
    }
    return shown;
}

printable_name object_label(const abut_object *object) {
    return make_printable(*object->name ? object->name : object->class_name);
}

void print_plain(const char *text) {
    for (const char *c = text; *c; c++) {
        putchar((unsigned char)*c < ' ' ? '?' : *c);
    }
}
