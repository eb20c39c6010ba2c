// State machines that take one byte at a time, so that a file can be counted block by block.
#include "load/io/size_precheck.h"

#include "load/common/text.h"

#include <string.h>

// A shorter list of numbers is not taken for cells. A chunk of an infinite Tiled map has 256.
enum { SHORTEST_LIST = 128 };

static uint32_t total_cells(cell_counter state) {
    return state.ended_cells + (state.in_list >= SHORTEST_LIST ? state.in_list : 0);
}

static bool is_separator(char c) {
    return c == ',' || c == '\n' || c == '\r' || c == ';' || c == '\t';
}

static cell_counter count_cells(cell_counter state, const char *bytes, size_t size) {
    for (const char *at = bytes; at < bytes + size; at++) {
        if (text_is_digit(*at) || *at == '-') {
            // A number with no separator before it starts a new list. Spaces alone separate the
            // points of a polygon, which are not cells.
            if (!state.in_number && !state.after_separator) {
                state = (cell_counter){.ended_cells = total_cells(state)};
            }
            state.in_list += !state.in_number;
            state.in_number = true;
            state.after_separator = false;
        } else if (is_separator(*at) || *at == ' ') {
            state.in_number = false;
            state.after_separator |= *at != ' ';
        } else {
            state = (cell_counter){.ended_cells = total_cells(state)};
        }
    }
    return state;
}

static void add_to_word(object_counter *state, char c) {
    if (state->length < sizeof state->word) {
        state->word[state->length++] = c;
    }
}

static bool word_is(const object_counter *state, const char *word) {
    return state->length == strlen(word) && memcmp(state->word, word, state->length) == 0;
}

static void count_in_xml(object_counter *state, char c) {
    if (c == '<') {
        state->in_word = true;
        state->length = 0;
    } else if (state->in_word && c >= 'a') {
        add_to_word(state, c);
    } else if (state->in_word) {
        state->in_word = false;
        state->objects += word_is(state, "object");
    }
}

static void count_in_json(object_counter *state, char c) {
    if (state->in_word) {
        state->in_word = state->escaped || c != '"';
        state->escaped = !state->escaped && c == '\\';
        if (state->in_word) {
            add_to_word(state, c);
        }
    } else if (c == '"') {
        state->in_word = true;
        state->length = 0;
    } else if (c == '{') {
        state->objects += state->list_depth > 0 && state->depth == state->list_depth;
        state->depth++;
    } else if (c == '[') {
        state->depth++;
        if (!state->list_depth &&
            (word_is(state, "objects") || word_is(state, "entityInstances"))) {
            state->list_depth = state->depth;
        }
    } else if (c == '}' || c == ']') {
        state->list_depth = state->depth == state->list_depth ? 0 : state->list_depth;
        state->depth--;
    }
}

static object_counter count_objects(object_counter state, const char *bytes, size_t size) {
    for (const char *at = bytes; at < bytes + size; at++) {
        // Most bytes are digits and spaces between words. NUL is the other half of a UTF-16 letter.
        if (state.in_word ? *at == '\0' : *at < '<' && *at != '"') {
            continue;
        }
        if (!state.format && (*at == '<' || *at == '{')) {
            state.format = *at;
        }
        if (state.format == '<') {
            count_in_xml(&state, *at);
        } else if (state.format == '{') {
            count_in_json(&state, *at);
        }
    }
    return state;
}

passed_limit ab_precheck_bytes(size_precheck *precheck, const char *bytes, size_t size) {
    // Each cell takes at least two bytes: a digit and a separator.
    if (precheck->file_size / 2 >= ABUT_LOAD_MAX_CELLS) {
        precheck->cells = count_cells(precheck->cells, bytes, size);
    }
    if (total_cells(precheck->cells) > ABUT_LOAD_MAX_CELLS) {
        return (passed_limit){"cells", ABUT_LOAD_MAX_CELLS};
    }
    precheck->objects = count_objects(precheck->objects, bytes, size);
    return (passed_limit){precheck->objects.objects > ABUT_LOAD_MAX_OBJECTS ? "objects" : NULL,
                          ABUT_LOAD_MAX_OBJECTS};
}
