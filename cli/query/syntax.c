// Jansson parses. It gives a fault's offset alone, from which this works out the field.
#include "cli/query/syntax.h"

#include <string.h>
#include <strings.h>

enum { LEVELS_NAMED = 16, KEY_SIZE = 24 };

// The lists and objects that are open at some offset, and the member being read in each.
typedef struct trail {
    size_t depth;
    struct level {
        bool is_list, in_value;
        size_t index;
        char key[KEY_SIZE];
    } levels[LEVELS_NAMED + 1]; // The last stands for all that are deeper.
} trail;

static struct level *innermost(trail *open) {
    size_t level = open->depth > 0 ? open->depth - 1 : LEVELS_NAMED;
    return &open->levels[level < LEVELS_NAMED ? level : LEVELS_NAMED];
}

// Returns the offset of the closing quote.
static size_t pass_string(struct level *level, const char *text, size_t start, size_t end) {
    size_t i = start;
    while (i < end && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    if (!level->in_value && i < end) {
        snprintf(level->key, KEY_SIZE, "%.*s", (int)(i - start), text + start);
    }
    return i;
}

static trail trail_to(const char *text, size_t end) {
    trail open = {0};
    for (size_t i = 0; i < end; i++) {
        struct level *level = innermost(&open);
        if (text[i] == '"') {
            i = pass_string(level, text, i + 1, end);
        } else if (text[i] == '[' || text[i] == '{') {
            open.depth++;
            *innermost(&open) = (struct level){.is_list = text[i] == '['};
        } else if ((text[i] == ']' || text[i] == '}') && open.depth > 0) {
            open.depth--;
        } else if (text[i] == ',' || text[i] == ':') {
            level->in_value = text[i] == ':';
            level->index += text[i] == ',';
        }
    }
    return open;
}

static bool is_not_finite(const json_error_t *error) {
    static const char *const tokens[] = {"'NaN'", "'nan'", "'Infinity'", "'inf'", NULL};
    bool found = json_error_code(error) == json_error_numeric_overflow;
    for (size_t i = 0; tokens[i]; i++) {
        found |= strstr(error->text, tokens[i]) != NULL;
    }
    return found;
}

static void refuse_syntax(field culprit, const json_error_t *error, bool minus_infinity) {
    // Jansson leaves the error empty when an allocation fails.
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory) {
        accepted(culprit, ABUT_OUT_OF_MEMORY, NULL);
    } else if (json_error_code(error) == json_error_stack_overflow) {
        refuse(culprit, "values nest past the limit of %d levels", JSON_PARSER_MAX_DEPTH);
    } else if (minus_infinity || is_not_finite(error)) {
        accepted(culprit, ABUT_NOT_FINITE, NULL);
    } else {
        refuse(culprit, "bad JSON at column %d: %s", error->column, error->text);
    }
}

bool parse_request(field *request, const char *text, size_t length) {
    json_error_t error = {0};
    request->value = json_loadb(
        text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (request->value) {
        return true;
    }
    size_t end = error.position > 0 ? (size_t)error.position : 0;
    trail open = trail_to(text, end > 0 ? end - 1 : 0);
    field places[LEVELS_NAMED + 1] = {*request};
    size_t depth = 0;
    for (; depth < open.depth && depth < LEVELS_NAMED; depth++) {
        const struct level *level = &open.levels[depth];
        if (!level->is_list && !level->in_value) {
            break;
        }
        places[depth + 1] = level->is_list ? item(&places[depth], level->index)
                                           : member(&places[depth], level->key);
    }
    // Jansson gives up on "-Infinity" at its sign.
    bool minus_infinity =
        end > 0 && end + 3 <= length && strncasecmp(text + end - 1, "-inf", 4) == 0;
    refuse_syntax(places[depth], &error, minus_infinity);
    return false;
}
