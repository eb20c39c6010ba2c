// Reads one code unit at a time. getline() would not do: it has no limit on a line's length, and
// knows neither UTF-16 nor a lone CR.
#include "cli/query/line_reader.h"

#include <stdlib.h>
#include <string.h>

static line_status append(line_reader *lines, int byte) {
    if (lines->length == lines->capacity) {
        if (lines->capacity >= (size_t)MAX_LINE_MIB << 20) {
            return LINE_TOO_LONG;
        }
        size_t capacity = lines->capacity ? 2 * lines->capacity : 1024;
        char *text = realloc(lines->text, capacity);
        if (!text) {
            return LINE_OUT_OF_MEMORY;
        }
        lines->text = text;
        lines->capacity = capacity;
    }
    lines->text[lines->length++] = (char)byte;
    return LINE_READ;
}

// Appends a byte of UTF-8, or a code unit of UTF-16. A UTF-16 unit beyond ASCII is appended as a
// JSON \u escape, which Jansson then decodes.
static line_status append_unit(line_reader *lines, int unit) {
    if (lines->encoding == LINES_UTF8 || unit < 0x80) {
        return append(lines, unit);
    }
    char escape[16];
    snprintf(escape, sizeof escape, "\\u%04x", (unsigned)unit);
    line_status status = LINE_READ;
    for (const char *c = escape; *c && status == LINE_READ; c++) {
        status = append(lines, *c);
    }
    return status;
}

static int next_unit(const line_reader *lines) {
    int first = getc_unlocked(lines->stream);
    if (lines->encoding == LINES_UTF8 || first == EOF) {
        return first;
    }
    int second = getc_unlocked(lines->stream);
    if (second == EOF) {
        return first;
    }
    return lines->encoding == LINES_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

// If the line so far is exactly `mark`, empties it and returns true.
static bool drop_if_mark(line_reader *lines, const char *mark) {
    bool found = lines->length == strlen(mark) && memcmp(lines->text, mark, lines->length) == 0;
    if (found) {
        lines->length = 0;
    }
    return found;
}

// Drops a byte-order mark. A UTF-16 mark counts only on the first line. A UTF-8 mark may start any
// line, since files get joined end to end.
static void drop_byte_order_mark(line_reader *lines) {
    drop_if_mark(lines, "\xEF\xBB\xBF");
    if (lines->number == 1 && drop_if_mark(lines, "\xFF\xFE")) {
        lines->encoding = LINES_UTF16_LITTLE;
    } else if (lines->number == 1 && drop_if_mark(lines, "\xFE\xFF")) {
        lines->encoding = LINES_UTF16_BIG;
    }
}

static line_status read_line(line_reader *lines) {
    lines->length = 0;
    lines->number++;
    int unit = next_unit(lines);
    if (unit == '\n' && lines->after_return) {
        unit = next_unit(lines);
    }
    if (unit == EOF) {
        return LINE_END;
    }
    line_status status = LINE_READ;
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit(lines)) {
        if (status == LINE_READ) {
            status = append_unit(lines, unit);
        }
        if (lines->length == 2 || lines->length == 3) {
            drop_byte_order_mark(lines);
        }
    }
    lines->after_return = unit == '\r';
    return status;
}

static bool is_blank(const line_reader *lines) {
    size_t i = 0;
    while (i < lines->length && (lines->text[i] == ' ' || lines->text[i] == '\t')) {
        i++;
    }
    return i == lines->length;
}

line_status lines_next(line_reader *lines) {
    line_status status = read_line(lines);
    while (status == LINE_READ && is_blank(lines)) {
        status = read_line(lines);
    }
    return status;
}

void lines_release(line_reader *lines) { free(lines->text); }
