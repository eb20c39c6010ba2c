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

static uint32_t code_of(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t code = size == 1 ? bytes[0] : bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code;
}

// Rejects what a terminal would obey: control characters, line separators and the marks that change
// the direction of text. Also rejects Unicode's non-characters, which cannot be drawn.
static bool is_printable(const char *text, size_t size) {
    static const uint32_t rejected[][2] = {{0, 0x1F},        {0x7F, 0x9F},     {0x061C, 0x061C},
                                           {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069},
                                           {0xFDD0, 0xFDEF}};
    uint32_t code = size > 0 ? code_of(text, size) : 0;
    for (size_t i = 0; i < sizeof rejected / sizeof *rejected; i++) {
        if (code >= rejected[i][0] && code <= rejected[i][1]) {
            return false;
        }
    }
    return (code & 0xFFFE) != 0xFFFE;
}

printable_name make_printable(const char *name) {
    printable_name shown = {.length = 0};
    char *next = shown.text;
    for (; *name && shown.length < MAX_NAME_LENGTH; shown.length++) {
        size_t size = utf8_character_size(name);
        if (is_printable(name, size)) {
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

void print_plain(FILE *stream, const char *text) {
    while (*text) {
        size_t size = utf8_character_size(text);
        if (is_printable(text, size)) {
            fwrite(text, 1, size, stream);
        } else {
            fputc('?', stream);
        }
        text += size > 0 ? size : 1;
    }
}

void print_escaped(FILE *stream, const char *json) {
    while (*json) {
        size_t size = utf8_character_size(json);
        // Only non-characters take four bytes, and a terminal does not obey those.
        if (is_printable(json, size) || *json == '\n' || size == 4) {
            fwrite(json, 1, size, stream);
        } else {
            fprintf(stream, "\\u%04X", (unsigned)(size > 0 ? code_of(json, size) : '?'));
        }
        json += size > 0 ? size : 1;
    }
}
