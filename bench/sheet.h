// Tables of results. They are printed as Markdown, and saved for the plots and the manual.
#ifndef BENCH_SHEET_H
#define BENCH_SHEET_H

#include <stdbool.h>
#include <stdio.h>

enum { CELL_TEXT_SIZE = 128 };

// No text holds a bar, a tab or a quote, so none needs escaping.
typedef struct sheet_cell {
    char text[CELL_TEXT_SIZE];
    double value; // What a plot takes in place of the text. NaN if there is none.
} sheet_cell;

typedef struct sheet {
    const char *name;  // Of its files, and of its place in the manual.
    const char *title; // Null if it is saved, but never printed.
    sheet_cell *cells; // Row by row, from the headings on.
    size_t count, capacity, columns;
    struct sheet *next;
} sheet;

// Adds a sheet to the end of a list, which may be empty.
sheet *sheet_start(sheet **list, const char *name, const char *title);
void sheets_release(sheet *list);

// Each of these adds one cell.
void sheet_text(sheet *table, const char *text);
void sheet_count(sheet *table, size_t count);
// To three digits, with a suffix such as " ms". NaN leaves the cell empty.
void sheet_number(sheet *table, double value, const char *suffix);

// Adds headings, given with bars between them. Call it before any other row.
void sheet_headings(sheet *table, const char *headings);

// Appends a number, as sheet_number() shows it, to the text of the last cell.
void sheet_append(sheet *table, const char *prefix, double value, const char *suffix);

void sheet_write_markdown(const sheet *table, FILE *file);
void sheet_write_tsv(const sheet *table, FILE *file);
void sheet_write_json(const sheet *table, FILE *file);

#endif
