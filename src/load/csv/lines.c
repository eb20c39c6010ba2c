// A tokenizer that allocates nothing. It accepts quotes, comments, decimal commas and any kind of
// line end.
#include "load/csv/lines.h"

#include "load/common/text.h"

#include <string.h>

enum { LONGEST_NUMBER = 63 }; // In characters. A longer field is a word.

// Removes a pair of quotes around the whole line. A spreadsheet writes those when it has taken the
// whole row for one value.
static void strip_row_quotes(csv_line *line) {
    size_t length = (size_t)(line->end - line->start);
    if (length > 2 && *line->start == '"' &&
        memchr(line->start + 1, '"', length - 1) == line->end - 1) {
        line->start++;
        line->end--;
    }
}

// Whether a comment starts at `at`. A comment starts with "//", or with a '#' that begins the line
// or has a space beside it. A spreadsheet error such as "#REF!" or "#N/A" is not a comment, so that
// it is reported as a bad value.
static bool starts_comment(const csv_line *line, const char *at) {
    if (at[0] != '#') {
        return at[0] == '/' && at[1] == '/';
    }
    size_t capitals = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_error = capitals > 0 && at[1 + capitals] && strchr("!?/", at[1 + capitals]);
    return !is_error && (at == line->start || text_is_space(at[-1]) || at[1] == ' ');
}

// Cuts any comment off the line, and then the spaces at its end.
static void strip_comment(csv_line *line) {
    bool quoted = false;
    for (const char *at = line->start; at < line->end; at++) {
        quoted ^= *at == '"';
        line->end = !quoted && starts_comment(line, at) ? at : line->end;
    }
    while (line->end > line->start && line->end[-1] == ' ') {
        line->end--;
    }
}

static bool has_outside_quotes(const csv_line *line, char wanted) {
    bool quoted = false;
    const char *at = line->start;
    for (; at < line->end && (quoted || *at != wanted); at++) {
        quoted ^= *at == '"';
    }
    return at < line->end;
}

char ab_csv_delimiter_in(const csv_line *line) {
    // Semicolons come first, because commas between them are decimal commas.
    const char *delimiter = ";,\t ";
    while (delimiter[1] && !has_outside_quotes(line, *delimiter)) {
        delimiter++;
    }
    return *delimiter;
}

bool ab_csv_next_line(csv_line *line) {
    while (*line->rest) {
        line->start = line->rest + strspn(line->rest, " ");
        const char *end = line->end = line->start + strcspn(line->start, "\r\n");
        line->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        line->number++;
        strip_row_quotes(line);
        strip_comment(line);
        if (line->start < line->end) {
            return true;
        }
    }
    return false;
}

// Whether a field has a digit, and nothing that cannot be part of a number.
static bool looks_like_number(const csv_field *field, char delimiter) {
    bool has_digit = false;
    for (const char *at = field->text; at < field->text + field->length; at++) {
        has_digit |= text_is_digit(*at);
        if (!text_is_digit(*at) && !strchr(delimiter == ',' ? "+-.eE" : "+-.eE,", *at)) {
            return false;
        }
    }
    return has_digit && field->length <= LONGEST_NUMBER && *field->text < 'E';
}

bool ab_csv_number(const csv_field *field, double *number) {
    char plain[LONGEST_NUMBER + 1];
    char *comma = memchr(memcpy(plain, field->text, field->length), ',', field->length);
    plain[field->length] = '\0';
    if (comma) {
        *comma = '.';
    }
    return ab_text_number(plain, number);
}

static void trim(const char **start, const char **end) {
    while (*start < *end && text_is_space(**start)) {
        ++*start;
    }
    while (*start < *end && text_is_space((*end)[-1])) {
        --*end;
    }
}

bool ab_csv_next_field(const csv_line *line, csv_field *field) {
    const char *start = field->column ? field->rest : line->start;
    if (!start) {
        return false;
    }
    while (start < line->end && *start == ' ') {
        start++;
    }
    const char *end = start;
    for (bool quoted = false; end < line->end && (quoted || *end != line->delimiter); end++) {
        quoted ^= *end == '"';
    }
    field->rest = end < line->end ? end + 1 : NULL;
    trim(&start, &end);
    if (end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start) {
        start++;
        end--;
        trim(&start, &end);
    }
    field->text = start;
    field->length = (size_t)(end - start);
    field->column++;
    field->kind = FIELD_EMPTY;
    if (field->length > 0) {
        field->kind = looks_like_number(field, line->delimiter) ? FIELD_NUMBER : FIELD_WORD;
    }
    return true;
}
