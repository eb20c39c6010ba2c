// The size pre-check: a quick count of the cells and objects that a huge file lists, made before
// the file is held in memory or parsed. A parser would take seconds and gigabytes to find that
// there are too many.
#ifndef ABUT_LOAD_IO_SIZE_PRECHECK_H
#define ABUT_LOAD_IO_SIZE_PRECHECK_H

#include <abut/load.h>

// In every format, cells are a long list of numbers separated by commas, semicolons, tabs or line
// ends. A short list is a position, a colour or the like, and is not counted.
typedef struct cell_counter {
    uint32_t ended_cells; // The numbers in the long lists that have ended.
    uint32_t in_list;     // The numbers so far in the current list.
    bool in_number;       // The last byte was part of a number.
    bool after_separator; // A separator other than a space has come since the last number.
} cell_counter;

// An object is an <object> element in XML, and an item of "objects" or "entityInstances" in JSON.
typedef struct object_counter {
    uint32_t objects;
    char format;   // The file's first '<' or '{', or 0 until there is one.
    char word[16]; // The start of the latest tag or string, without its '<' or quotes.
    size_t length; // Of that word, up to the size of the array.
    bool in_word, escaped;
    uint32_t depth;      // How many JSON lists and objects are open.
    uint32_t list_depth; // The depth just inside the open list of objects, or 0.
} object_counter;

// The state of the count. Start with only `file_size` set.
typedef struct size_precheck {
    uint64_t file_size;
    cell_counter cells;
    object_counter objects;
} size_precheck;

// Whether a file is large enough to list too much. The shortest object is "{},".
static inline bool precheck_is_needed(uint64_t file_size) {
    return file_size / 3 >= ABUT_LOAD_MAX_OBJECTS;
}

// A limit that a file has passed. `what` is "cells" or "objects", or null if it has passed none.
typedef struct passed_limit {
    const char *what;
    int most;
} passed_limit;

// Adds the file's next bytes to the count.
passed_limit ab_precheck_bytes(size_precheck *precheck, const char *bytes, size_t size);

#endif
