// Cutting the text of a grid into lines and fields.
#ifndef ABUT_LOAD_CSV_LINES_H
#define ABUT_LOAD_CSV_LINES_H

#include <stdbool.h>
#include <stddef.h>

// Start with just `rest`, the whole text.
typedef struct csv_line {
    const char *start, *end; // Without a comment.
    const char *rest;
    size_t number;  // From 1.
    char delimiter; // A space stands for any run of spaces.
} csv_line;

typedef enum csv_field_kind { FIELD_EMPTY, FIELD_NUMBER, FIELD_WORD } csv_field_kind;

// Start with zero.
typedef struct csv_field {
    csv_field_kind kind;
    const char *text; // Without quotes and spaces.
    size_t length;
    double value;
    size_t column; // From 1.
    const char *rest;
} csv_field;

// Each moves to the next, and returns false if there is none. Blank lines are passed over.
bool ab_csv_next_line(csv_line *line);
bool ab_csv_next_field(const csv_line *line, csv_field *field);

#endif
