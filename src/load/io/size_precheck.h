// A quick count of the cells that a huge file spells out, taken before it is kept or parsed: a
// parser would spend seconds and gigabytes on finding that there are too many.
//
// In every format such cells are a long list of numbers between commas, semicolons, tabs or line
// ends. A shorter list is a position, a colour or the like, and does not count.
#ifndef ABUT_LOAD_IO_SIZE_PRECHECK_H
#define ABUT_LOAD_IO_SIZE_PRECHECK_H

#include <abut/load.h>

// Zero is the start of a file.
typedef struct cell_census {
    uint32_t before;  // In the lists that have ended.
    uint32_t in_list; // In the one that is open.
    bool in_number, parted;
} cell_census;

// A cell takes a digit and a separator, so a smaller file cannot have too many.
static inline bool census_is_due(uint64_t file_size) {
    return file_size / 2 >= ABUT_LOAD_MAX_CELLS;
}

// Counts the file's next bytes. Returns whether it is still within the limit of cells.
bool ab_census_add(cell_census *census, const char *bytes, size_t size);

#endif
