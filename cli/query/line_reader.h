// Reads lines as editors save them: with or without a byte-order mark, in UTF-8 or UTF-16, and
// ended by LF, CRLF, CR or nothing. It never waits for input past a line's end, so a program at the
// other end of a pipe can wait for the answer.
#ifndef CLI_QUERY_LINE_READER_H
#define CLI_QUERY_LINE_READER_H

#include <stdbool.h>
#include <stdio.h>

// The limit on a line's length, which leaves room for the largest shape at full precision.
enum { MAX_LINE_MIB = 64 };

typedef enum line_encoding { LINES_UTF8, LINES_UTF16_LITTLE, LINES_UTF16_BIG } line_encoding;

// Set `stream`, and leave the rest zero.
typedef struct line_reader {
    FILE *stream;
    line_encoding encoding;
    // The last line ended in CR, so an LF that follows is part of that ending.
    bool after_return;
    size_t number; // The number of the current line, from 1.
    char *text;    // The current line, with no null at its end.
    size_t length, capacity;
} line_reader;

typedef enum line_status { LINE_READ, LINE_TOO_LONG, LINE_OUT_OF_MEMORY, LINE_END } line_status;

// Reads the next line that is not blank. A line that is too long for the limit or for memory is
// skipped to its end.
line_status lines_next(line_reader *lines);

void lines_release(line_reader *lines);

#endif
