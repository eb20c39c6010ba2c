// Makes names and messages from a level file safe to print or draw. They may hold any bytes, at any
// length.
#ifndef CLI_PRINTABLE_TEXT_H
#define CLI_PRINTABLE_TEXT_H

#include <abut/level.h>
#include <stdio.h>

enum { MAX_NAME_LENGTH = 48 }; // In characters.

typedef struct printable_name {
    char text[4 * MAX_NAME_LENGTH + 4];
    int length; // In characters.
} printable_name;

// Returns `name` as valid UTF-8 on one line, with '?' for whatever cannot be printed. A name of
// more than MAX_NAME_LENGTH characters is cut, and ends in "...".
printable_name make_printable(const char *name);

// Returns an object's name, or else its class. The result is empty if it has neither.
printable_name object_label(const abut_object *object);

// Prints all of a text, with '?' for whatever cannot be printed.
void print_plain(FILE *stream, const char *text);

// Prints JSON text with an escape for each character that cannot be printed. Outside its strings,
// the text must have no such character but newlines.
void print_escaped(FILE *stream, const char *json);

// The number of bytes in the character that starts at `text`, or 0 if it is not valid UTF-8.
size_t utf8_character_size(const char *text);

#endif
