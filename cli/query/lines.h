// Reads lines as editors save them: with or without a byte-order mark, in UTF-8 or UTF-16, ended
// by LF, CRLF, CR or nothing. It never reads past a line's end, so a pipe's writer can wait.
#ifndef CLI_QUERY_LINES_H
#define CLI_QUERY_LINES_H

#include <stdbool.h>
#include <stdio.h>

// Room for a shape with the most vertices, at full precision.
enum { MAX_LINE_MIB = 64 };

typedef enum line_encoding { LINES_UTF8, LINES_UTF16_LITTLE, LINES_UTF16_BIG } line_encoding;

// Set `stream`, and leave the rest zero.
typedef struct line_reader {
    FILE *stream;
    line_encoding encoding;
    bool after_return;
    size_t number; // Of the current line, from 1.
    char *text;    // Not terminated.
    size_t length, capacity;
} line_reader;

typedef enum line_status { LINE_READ, LINE_TOO_LONG, LINE_OUT_OF_MEMORY, LINE_END } line_status;

// Reads the next line that is not blank. One that cannot be kept is skipped to its end.
line_status lines_next(line_reader *lines);

void lines_release(line_reader *lines);

#endif
