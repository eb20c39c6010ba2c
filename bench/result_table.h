// Tables of results. They are printed as Markdown, and saved for the plots and the manual.
#ifndef BENCH_RESULT_TABLE_H
#define BENCH_RESULT_TABLE_H

#include <stdbool.h>
#include <stdio.h>

enum { CELL_TEXT_SIZE = 128 };

// No text holds a bar, a tab or a quote, so none needs escaping.
typedef struct table_cell {
    char text[CELL_TEXT_SIZE];
    double value; // The number that TSV and JSON give in place of the text. NaN if there is none.
} table_cell;

typedef struct result_table {
    const char *name;  // Names the table's files, and its place in the manual.
    const char *title; // Null for a table that is saved but never printed.
    table_cell *cells; // Row by row, from the headings on.
    size_t count, capacity, columns;
    size_t target_columns; // How many of the last columns came from table_target_headings().
    struct result_table *next;
} result_table;

// Adds a table to the end of a list, which may be empty.
result_table *table_start(result_table **list, const char *name, const char *title);
void tables_release(result_table *list);

// Each of these adds one cell.
void table_text(result_table *table, const char *text);
void table_count(result_table *table, size_t count);
// Adds a number to three significant digits, or whole from 100 up, with a suffix such as " ms". NaN
// leaves the cell empty.
void table_number(result_table *table, double value, const char *suffix);

// Adds headings, given with bars between them. Call it before any other row.
void table_headings(result_table *table, const char *headings);

// Adds the last headings: those of the project's speed targets, and of whether they were met.
// These columns are for developers, so the manual leaves them out.
void table_target_headings(result_table *table, const char *headings);

// Appends a number, as table_number() shows it, to the text of the last cell.
void table_append(result_table *table, const char *prefix, double value, const char *suffix);

void table_write_markdown(const result_table *table, FILE *file);
// Writes Markdown without the target columns.
void table_write_for_manual(const result_table *table, FILE *file);
void table_write_tsv(const result_table *table, FILE *file);
void table_write_json(const result_table *table, FILE *file);

#endif
