// Keeps each cell both as text and as a number, and writes a table as Markdown, TSV or JSON.
#include "result_table.h"

#include "allocate.h"

#include <math.h>
#include <string.h>

result_table *table_start(result_table **list, const char *name, const char *title) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = allocate(1, sizeof(result_table));
    **list = (result_table){.name = name, .title = title};
    return *list;
}

void tables_release(result_table *list) {
    while (list) {
        result_table *next = list->next;
        free(list->cells);
        free(list);
        list = next;
    }
}

static table_cell *add_cell(result_table *table, double value) {
    table->cells = reserve(table->cells, &table->capacity, table->count + 1, sizeof(table_cell));
    table->cells[table->count] = (table_cell){.value = value};
    return &table->cells[table->count++];
}

void table_text(result_table *table, const char *text) {
    snprintf(add_cell(table, NAN)->text, CELL_TEXT_SIZE, "%s", text);
}

void table_headings(result_table *table, const char *headings) {
    while (*headings) {
        size_t length = strcspn(headings, "|");
        snprintf(add_cell(table, NAN)->text, CELL_TEXT_SIZE, "%.*s", (int)length, headings);
        headings += length + (headings[length] == '|');
    }
    table->columns = table->count;
}

void table_target_headings(result_table *table, const char *headings) {
    size_t first = table->columns;
    table_headings(table, headings);
    table->target_columns = table->columns - first;
}

static void append_text(table_cell *cell, const char *text) {
    size_t used = strlen(cell->text);
    snprintf(cell->text + used, CELL_TEXT_SIZE - used, "%s", text);
}

// Appends a number with commas between the thousands.
static void append_digits(table_cell *cell, double value, int decimals) {
    char digits[CELL_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        append_text(cell, i > 0 && i < whole && (whole - i) % 3 == 0 ? "," : "");
        append_text(cell, (char[]){digits[i], 0});
    }
}

void table_count(result_table *table, size_t count) {
    append_digits(add_cell(table, (double)count), (double)count, 0);
}

void table_append(result_table *table, const char *prefix, double value, const char *suffix) {
    table_cell *cell = &table->cells[table->count - 1];
    bool whole = value >= 100 || value == floor(value);
    append_text(cell, prefix);
    append_digits(cell, value, whole ? 0 : 2 - (int)floor(log10(fabs(value))));
    append_text(cell, suffix);
}

void table_number(result_table *table, double value, const char *suffix) {
    add_cell(table, value);
    if (!isnan(value)) {
        table_append(table, "", value, suffix);
    }
}

// Returns a column's width for printf(). It is negative for a column with no numbers, which aligns
// the column to the left.
static int column_width(const result_table *table, size_t column) {
    size_t width = 3;
    bool numbers = false;
    for (size_t i = column; i < table->count; i += table->columns) {
        size_t length = strlen(table->cells[i].text);
        width = length > width ? length : width;
        numbers |= !isnan(table->cells[i].value);
    }
    return numbers ? (int)width : -(int)width;
}

static void write_rule(const result_table *table, size_t columns, FILE *file) {
    for (size_t column = 0; column < columns; column++) {
        int width = column_width(table, column);
        fputc('|', file);
        for (int i = 0; i <= abs(width); i++) {
            fputc('-', file);
        }
        fputc(width > 0 ? ':' : '-', file);
    }
    fputs("|\n", file);
}

static void write_first_columns(const result_table *table, size_t columns, FILE *file) {
    for (size_t row = 0; row < table->count; row += table->columns) {
        for (size_t column = 0; column < columns; column++) {
            fprintf(file, "| %*s ", column_width(table, column), table->cells[row + column].text);
        }
        fputs("|\n", file);
        if (row == 0) {
            write_rule(table, columns, file);
        }
    }
}

void table_write_markdown(const result_table *table, FILE *file) {
    write_first_columns(table, table->columns, file);
}

void table_write_for_manual(const result_table *table, FILE *file) {
    write_first_columns(table, table->columns - table->target_columns, file);
}

static void write_value(const table_cell *cell, const char *if_empty, FILE *file) {
    if (!isnan(cell->value)) {
        fprintf(file, "%.7g", cell->value);
    } else if (cell->text[0]) {
        fprintf(file, "\"%s\"", cell->text);
    } else {
        fputs(if_empty, file);
    }
}

void table_write_tsv(const result_table *table, FILE *file) {
    for (size_t i = 0; i < table->count; i++) {
        write_value(&table->cells[i], "NaN", file);
        fputc((i + 1) % table->columns ? '\t' : '\n', file);
    }
}

void table_write_json(const result_table *table, FILE *file) {
    fprintf(file, "\"%s\":[[", table->name);
    for (size_t i = 0; i < table->count; i++) {
        if (i > 0) {
            fputs(i % table->columns ? "," : "],[", file);
        }
        write_value(&table->cells[i], "null", file);
    }
    fputs("]]", file);
}
