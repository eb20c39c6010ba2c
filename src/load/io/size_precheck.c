#include "load/io/size_precheck.h"

#include "load/io/text.h"

enum { SHORTEST_LIST = 128 }; // A chunk of an infinite map has 256 cells.

static uint32_t counted(cell_census census) {
    return census.before + (census.in_list >= SHORTEST_LIST ? census.in_list : 0);
}

static bool is_separator(char c) {
    return c == ',' || c == '\n' || c == '\r' || c == ';' || c == '\t';
}

bool ab_census_add(cell_census *census, const char *bytes, size_t size) {
    cell_census now = *census;
    for (const char *at = bytes; at < bytes + size; at++) {
        if (text_is_digit(*at) || *at == '-') {
            // A space alone parts the points of a polygon, which are no cells.
            if (!now.in_number && !now.parted) {
                now = (cell_census){.before = counted(now)};
            }
            now.in_list += !now.in_number;
            now.in_number = true;
            now.parted = false;
        } else if (is_separator(*at) || *at == ' ') {
            now.in_number = false;
            now.parted |= *at != ' ';
        } else {
            now = (cell_census){.before = counted(now)};
        }
    }
    *census = now;
    return counted(now) <= ABUT_LOAD_MAX_CELLS;
}
