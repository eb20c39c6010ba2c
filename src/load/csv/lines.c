// Splitting the text of a CSV grid into lines and fields.
//
// A tolerant tokenizer that allocates nothing. It detects each line's delimiter, and accepts
// quotes, comments, decimal commas and any kind of line end.
#include "load/csv/lines.h"

#include "load/common/text.h"

#include <stdint.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 63, // In characters. A longer field is a word.
    SHORT_NUMBER = 9     // An integer of up to this many characters fits in an int32_t.
};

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

// Whether a comment starts at `at`. A comment starts with "//", with a Markdown code fence, or with
// a '#' that begins the line or has a space beside it. A spreadsheet error such as "#REF!" or
// "#N/A" is not a comment, so that it is reported as a bad value.
static bool starts_comment(const csv_line *line, const char *at) {
    if (at[0] != '#') {
        return (at[0] == '/' && at[1] == '/') || (at == line->start && strncmp(at, "```", 3) == 0);
    }
    size_t capitals = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_error = capitals > 0 && at[1 + capitals] && strchr("!?/", at[1 + capitals]);
    return !is_error && (at == line->start || text_is_space(at[-1]) || at[1] == ' ');
}

// Cuts any comment off the line, and sets the line's delimiter to the first of semicolon, comma,
// tab and space that the line has outside quotes. Semicolons come first because commas between them
// are decimal commas. A lone semicolon that ends a line of commas is dropped instead.
static void find_delimiter(csv_line *line) {
    bool quoted = false, comma = false, tab = false;
    const char *semicolon = NULL;
    for (const char *at = line->start; at < line->end; at++) {
        quoted ^= *at == '"';
        if (quoted || text_is_digit(*at)) {
            continue;
        }
        if (starts_comment(line, at)) {
            line->end = at;
            break;
        }
        comma |= *at == ',';
        tab |= *at == '\t';
        semicolon = *at == ';' && !semicolon ? at : semicolon;
    }
    while (line->end > line->start && line->end[-1] == ' ') {
        line->end--;
    }
    if (semicolon && comma && semicolon == line->end - 1) {
        line->end--;
        semicolon = NULL;
    }
    line->delimiter = ";,\t "[!semicolon + (!semicolon && !comma) + (!semicolon && !comma && !tab)];
}

bool ab_csv_next_line(csv_line *line) {
    while (*line->rest) {
        line->start = line->rest + strspn(line->rest, " ");
        // 0x1A is Ctrl-Z, which DOS puts at the end of a text file. It is treated as a line end.
        const char *end = line->end = line->start + strcspn(line->start, "\r\n\x1A");
        line->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        line->number++;
        strip_row_quotes(line);
        find_delimiter(line);
        if (line->start < line->end) {
            return true;
        }
    }
    return false;
}

// Sets the field's value, and returns whether the field is a number. Short integers, which most
// fields are, skip the general conversion.
static bool read_number(csv_field *field, char delimiter) {
    const char *text = field->text;
    size_t sign = *text == '-', at = sign;
    int32_t whole = 0;
    for (; at < field->length && at < SHORT_NUMBER && text_is_digit(text[at]); at++) {
        whole = whole * 10 + (text[at] - '0');
    }
    if (at == field->length && at > sign) {
        field->value = sign ? -whole : whole;
        return true;
    }
    if (field->length > LONGEST_NUMBER) {
        return false;
    }
    char plain[LONGEST_NUMBER + 1] = "";
    char *comma = memchr(memcpy(plain, text, field->length), ',', field->length);
    if (comma && delimiter != ',') {
        *comma = '.';
    }
    return ab_text_number(plain, &field->value);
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
        field->kind = read_number(field, line->delimiter) ? FIELD_NUMBER : FIELD_WORD;
    }
    return true;
}
