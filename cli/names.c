#include "cli/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The bytes of the character at `text`, or 0 if it is not UTF-8.
static size_t character_size(const char *text) {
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

// Control characters steer a terminal, and cairo refuses Unicode's non-characters.
static bool is_printable(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t code = size == 1 ? bytes[0] : bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code >= ' ' && (code < 0x7F || code > 0x9F) && (code < 0xFDD0 || code > 0xFDEF) &&
           (code & 0xFFFE) != 0xFFFE;
}

shown_name show_name(const char *name) {
    shown_name shown = {.length = 0};
    char *next = shown.text;
    for (; *name && shown.length < SHOWN_LENGTH; shown.length++) {
        size_t size = character_size(name);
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

shown_name object_label(const abut_object *object) {
    return show_name(*object->name ? object->name : object->class_name);
}

void print_plain(const char *text) {
    for (const char *c = text; *c; c++) {
        putchar((unsigned char)*c < ' ' ? '?' : *c);
    }
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    char *mended = string ? NULL : strdup(text);
    for (char *c = mended; c && *c;) {
        size_t size = character_size(c);
        if (size == 0) {
            *c++ = '?';
        }
        c += size;
    }
    string = mended ? json_string(mended) : string;
    free(mended);
    return string;
}

json_t *json_measure(double number) {
    bool whole = number == floor(number) && fabs(number) < 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *json_box(abut_bounds bounds) {
    return json_pack("[oooo]", json_measure(bounds.min.x), json_measure(bounds.min.y),
                     json_measure(bounds.max.x - bounds.min.x),
                     json_measure(bounds.max.y - bounds.min.y));
}

json_t *json_with(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }
