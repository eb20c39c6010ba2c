// Keeps the cells of a Tiled JSON map away from the JSON parser, which would allocate a value for
// each of them. The inside of a list such as [1, 0, 7] is already the CSV text that an XML map
// holds, so it is cut out, and tiled/cells.c reads it later.
#ifndef ABUT_LOAD_PARSE_CELL_LISTS_H
#define ABUT_LOAD_PARSE_CELL_LISTS_H

#include "load/loader.h"

// The text between the brackets of one list of cells.
typedef struct cell_list {
    const char *text;
    size_t size;
    size_t resumes_at; // The position of the list's closing bracket in the skeleton.
} cell_list;

typedef struct split_json {
    load_buffer skeleton; // The file's text, with the nth list of cells replaced by [n].
    load_buffer lists;    // An array of cell_list, which point into the file's text.
} split_json;

// Cuts out each list called "data" that belongs to a layer or a chunk, and holds only plain values.
// The caller frees both buffers.
split_json ab_cut_out_cell_lists(load_state *load, const char *text);

// Returns the list with this index, or null if there is none.
const cell_list *ab_cell_list(const split_json *split, size_t index);

// Returns the place in the file's `text` that a position in the skeleton stands for.
const char *ab_place_in_file(const split_json *split, const char *text, size_t position);

#endif
