// Splitting the text of a CSV grid into lines and fields.
#ifndef ABUT_LOAD_CSV_LINES_H
#define ABUT_LOAD_CSV_LINES_H

#include <stdbool.h>
#include <stddef.h>

// An iterator over lines. To start, set `rest` to the whole text, and set `delimiter`.
typedef struct csv_line {
    const char *start, *end; // The line's text, without any comment.
    const char *rest;        // The text after the line.
    size_t number;           // From 1.
    char delimiter;          // Between fields. A space stands for any run of spaces.
} csv_line;

typedef enum csv_field_kind { FIELD_EMPTY, FIELD_NUMBER, FIELD_WORD } csv_field_kind;

// An iterator over the fields of a line. To start, set it to zero.
typedef struct csv_field {
    csv_field_kind kind;
    const char *text; // Without the quotes and spaces around it.
    size_t length;
    size_t column;    // From 1.
    const char *rest; // Where the next field starts. Null after the last field.
} csv_field;

// Advances to the next line that is neither blank nor only a comment. Returns false at the end.
bool ab_csv_next_line(csv_line *line);

// Returns the first of semicolon, comma and tab that the line has outside quotes, or else a space.
char ab_csv_delimiter_in(const csv_line *line);

// Advances to the line's next field. Returns false at the end of the line.
bool ab_csv_next_field(const csv_line *line, csv_field *field);

// Reads a FIELD_NUMBER, which may have a decimal comma. Returns false if it only looks like a
// number.
bool ab_csv_number(const csv_field *field, double *number);

#endif
