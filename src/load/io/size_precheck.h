// The size pre-check: a quick count of the cells that a huge file lists as text, made before the
// file is held in memory or parsed. A parser would take seconds and gigabytes to find that there
// are too many cells.
//
// In every format, such cells are a long list of numbers separated by commas, semicolons, tabs or
// line ends. A short list is a position, a colour or the like, and is not counted.
#ifndef ABUT_LOAD_IO_SIZE_PRECHECK_H
#define ABUT_LOAD_IO_SIZE_PRECHECK_H

#include <abut/load.h>

// The state of the count. Zero it at the start of a file.
typedef struct size_precheck {
    uint32_t ended_cells; // The numbers in the long lists that have ended.
    uint32_t in_list;     // The numbers so far in the current list.
    bool in_number;       // The last byte was part of a number.
    bool after_separator; // A separator other than a space has come since the last number.
} size_precheck;

// Whether a file is large enough to list too many cells. Each cell takes at least two bytes: a
// digit and a separator.
static inline bool precheck_is_needed(uint64_t file_size) {
    return file_size / 2 >= ABUT_LOAD_MAX_CELLS;
}

// Counts the cells in the file's next bytes. Returns whether the total is still within
// ABUT_LOAD_MAX_CELLS.
bool ab_precheck_bytes(size_precheck *precheck, const char *bytes, size_t size);

#endif
