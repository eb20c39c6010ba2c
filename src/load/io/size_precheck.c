// The size pre-check: a quick count of the cells that a huge file lists as text, made before the
// file is held in memory or parsed.
//
// A state machine that counts the numbers in long lists, one byte at a time.
#include "load/io/size_precheck.h"

#include "load/common/text.h"

// A shorter list of numbers is not taken for cells. A chunk of an infinite Tiled map has 256.
enum { SHORTEST_LIST = 128 };

static uint32_t total_cells(size_precheck precheck) {
    return precheck.ended_cells + (precheck.in_list >= SHORTEST_LIST ? precheck.in_list : 0);
}

static bool is_separator(char c) {
    return c == ',' || c == '\n' || c == '\r' || c == ';' || c == '\t';
}

bool ab_precheck_bytes(size_precheck *precheck, const char *bytes, size_t size) {
    size_precheck state = *precheck;
    for (const char *at = bytes; at < bytes + size; at++) {
        if (text_is_digit(*at) || *at == '-') {
            // A number with no separator before it starts a new list. Spaces alone separate the
            // points of a polygon, which are not cells.
            if (!state.in_number && !state.after_separator) {
                state = (size_precheck){.ended_cells = total_cells(state)};
            }
            state.in_list += !state.in_number;
            state.in_number = true;
            state.after_separator = false;
        } else if (is_separator(*at) || *at == ' ') {
            state.in_number = false;
            state.after_separator |= *at != ' ';
        } else {
            state = (size_precheck){.ended_cells = total_cells(state)};
        }
    }
    *precheck = state;
    return total_cells(state) <= ABUT_LOAD_MAX_CELLS;
}
