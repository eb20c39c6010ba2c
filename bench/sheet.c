#include "sheet.h"

#include "allocate.h"

#include <math.h>
#include <string.h>

sheet *sheet_start(sheet **list, const char *name, const char *title) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = allocate(1, sizeof(sheet));
    **list = (sheet){.name = name, .title = title};
    return *list;
}

void sheets_release(sheet *list) {
    while (list) {
        sheet *next = list->next;
        free(list->cells);
        free(list);
        list = next;
    }
}

static sheet_cell *add_cell(sheet *table, double value) {
    table->cells = reserve(table->cells, &table->capacity, table->count + 1, sizeof(sheet_cell));
    table->cells[table->count] = (sheet_cell){.value = value};
    return &table->cells[table->count++];
}

void sheet_text(sheet *table, const char *text) {
    snprintf(add_cell(table, NAN)->text, CELL_TEXT_SIZE, "%s", text);
}

void sheet_headings(sheet *table, const char *headings) {
    while (*headings) {
        size_t length = strcspn(headings, "|");
        snprintf(add_cell(table, NAN)->text, CELL_TEXT_SIZE, "%.*s", (int)length, headings);
        headings += length + (headings[length] == '|');
    }
    table->columns = table->count;
}

static void append_text(sheet_cell *cell, const char *text) {
    size_t used = strlen(cell->text);
    snprintf(cell->text + used, CELL_TEXT_SIZE - used, "%s", text);
}

// With commas between the thousands.
static void append_digits(sheet_cell *cell, double value, int decimals) {
    char digits[CELL_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        append_text(cell, i > 0 && i < whole && (whole - i) % 3 == 0 ? "," : "");
        append_text(cell, (char[]){digits[i], 0});
    }
}

void sheet_count(sheet *table, size_t count) {
    append_digits(add_cell(table, (double)count), (double)count, 0);
}

void sheet_append(sheet *table, const char *prefix, double value, const char *suffix) {
    sheet_cell *cell = &table->cells[table->count - 1];
    bool whole = value >= 100 || value == floor(value);
    append_text(cell, prefix);
    append_digits(cell, value, whole ? 0 : 2 - (int)floor(log10(fabs(value))));
    append_text(cell, suffix);
}

void sheet_number(sheet *table, double value, const char *suffix) {
    add_cell(table, value);
    if (!isnan(value)) {
        sheet_append(table, "", value, suffix);
    }
}

// Negative for a column with no numbers, which printf then sets to the left.
static int column_width(const sheet *table, size_t column) {
    size_t width = 3;
    bool numbers = false;
    for (size_t i = column; i < table->count; i += table->columns) {
        size_t length = strlen(table->cells[i].text);
        width = length > width ? length : width;
        numbers |= !isnan(table->cells[i].value);
    }
    return numbers ? (int)width : -(int)width;
}

static void write_rule(const sheet *table, FILE *file) {
    for (size_t column = 0; column < table->columns; column++) {
        int width = column_width(table, column);
        fputc('|', file);
        for (int i = 0; i <= abs(width); i++) {
            fputc('-', file);
        }
        fputc(width > 0 ? ':' : '-', file);
    }
    fputs("|\n", file);
}

void sheet_write_markdown(const sheet *table, FILE *file) {
    for (size_t row = 0; row < table->count; row += table->columns) {
        for (size_t column = 0; column < table->columns; column++) {
            fprintf(file, "| %*s ", column_width(table, column), table->cells[row + column].text);
        }
        fputs("|\n", file);
        if (row == 0) {
            write_rule(table, file);
        }
    }
}

static void write_value(const sheet_cell *cell, const char *if_empty, FILE *file) {
    if (!isnan(cell->value)) {
        fprintf(file, "%.7g", cell->value);
    } else if (cell->text[0]) {
        fprintf(file, "\"%s\"", cell->text);
    } else {
        fputs(if_empty, file);
    }
}

void sheet_write_tsv(const sheet *table, FILE *file) {
    for (size_t i = 0; i < table->count; i++) {
        write_value(&table->cells[i], "NaN", file);
        fputc((i + 1) % table->columns ? '\t' : '\n', file);
    }
}

void sheet_write_json(const sheet *table, FILE *file) {
    fprintf(file, "\"%s\":[[", table->name);
    for (size_t i = 0; i < table->count; i++) {
        if (i > 0) {
            fputs(i % table->columns ? "," : "],[", file);
        }
        write_value(&table->cells[i], "null", file);
    }
    fputs("]]", file);
}
