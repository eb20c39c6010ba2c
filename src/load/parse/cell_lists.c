// One pass over the text, which stops only at quotes and brackets. It does not check the syntax:
// the parser checks the skeleton's, and tiled/cells.c each cell and their number.
#include "load/parse/cell_lists.h"

#include "load/common/memory.h"

#include <stdio.h>
#include <string.h>

// Each level of a map's groups is an object in a list. Text that nests deeper is refused later.
enum { DEEPEST = 2 * ABUT_LOAD_MAX_DEPTH + 4 };

// Takes a string's opening quote, and returns its closing quote, or the end of the text.
static const char *end_of_string(const char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return at;
}

static bool is_key(const char *key, const char *quoted_name) {
    return strncmp(key, quoted_name, strlen(quoted_name)) == 0;
}

// Appends the text from `from` up to the list, and then the list's index, to the skeleton.
static void cut_out(load_state *load, split_json *split, const char *from, cell_list list) {
    char index[24];
    snprintf(index, sizeof index, "%zu", split->lists.size / sizeof list);
    ab_buffer_add(load, &split->skeleton, from, (size_t)(list.text - from));
    ab_buffer_add_text(load, &split->skeleton, index);
    list.resumes_at = split->skeleton.size;
    ab_buffer_add(load, &split->lists, &list, sizeof list);
}

split_json ab_cut_out_cell_lists(load_state *load, const char *text) {
    split_json split = {0};
    // For each open bracket: whether it is a list of layers or chunks, or an object in such a list.
    bool holds_cells[DEEPEST + 1] = {false};
    size_t depth = 0;
    const char *key = "", *copied = text;
    for (const char *at = strpbrk(text, "\"[]{}"); at && depth < DEEPEST && load_ok(load);
         at = *at ? strpbrk(at + 1, "\"[]{}") : NULL) {
        if (*at == '"') {
            key = at;
            at = end_of_string(at);
        } else if (*at == ']' || *at == '}') {
            depth -= depth > 0;
        } else if (*at == '{') {
            holds_cells[depth + 1] = holds_cells[depth] && !*key;
            depth++;
        } else {
            size_t size =
                holds_cells[depth] && is_key(key, "\"data\"") ? strcspn(at + 1, "[]{}:") : SIZE_MAX;
            holds_cells[++depth] = is_key(key, "\"layers\"") || is_key(key, "\"chunks\"");
            if (size != SIZE_MAX && at[1 + size] == ']') {
                cut_out(load, &split, copied, (cell_list){at + 1, size, 0});
                at += size;
                copied = at + 1;
            }
        }
        key = *at == '"' ? key : "";
    }
    ab_buffer_add_text(load, &split.skeleton, copied);
    return split;
}

const cell_list *ab_cell_list(const split_json *split, size_t index) {
    const cell_list *lists = (const cell_list *)(const void *)split->lists.data;
    return index < split->lists.size / sizeof *lists ? &lists[index] : NULL;
}

const char *ab_place_in_file(const split_json *split, const char *text, size_t position) {
    const char *place = text + position;
    const cell_list *list = NULL;
    for (size_t i = 0; (list = ab_cell_list(split, i)) && list->resumes_at <= position; i++) {
        place = list->text + list->size + (position - list->resumes_at);
    }
    return place;
}
