// Names from a level file, made fit to show. They may hold any bytes, at any length.
#ifndef CLI_NAMES_H
#define CLI_NAMES_H

#include <abut/level.h>
#include <jansson.h>

enum { SHOWN_LENGTH = 48 }; // Characters.

typedef struct shown_name {
    char text[4 * SHOWN_LENGTH + 4];
    int length; // In characters.
} shown_name;

// Valid UTF-8 on one line. A longer name is cut, and ends in "...".
shown_name show_name(const char *name);

// Its name, or else its class. Empty if it has neither.
shown_name object_label(const abut_object *object);

// Prints all of a text, with '?' for each control character.
void print_plain(const char *text);

// The whole of a text. Bytes that are not UTF-8 become '?'. Null if memory ran out.
json_t *json_text(const char *text);

// A whole number has no ".0".
json_t *json_measure(double number);

// [left, top, width, height]
json_t *json_box(abut_bounds bounds);

// Adds `item` to `list` and returns it. If either is null, releases the other and returns null.
json_t *json_with(json_t *list, json_t *item);

// "s", unless `count` is 1.
const char *plural(uint64_t count);

#endif
