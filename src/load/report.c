// Errors and warnings: one line that names the file, the place and the cause.
#include "load/io/text.h"
#include "load/tiled/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SIZE = sizeof((abut_error){0}).message,
    // A longer path loses its start, to leave room for the cause.
    PATH_SHOWN = 160
};

static void append(char *message, const char *format, ...) AB_PRINTF(2, 3);

static void append(char *message, const char *format, ...) {
    size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, MESSAGE_SIZE - used, format, arguments);
    va_end(arguments);
}

// Gives, say, `tileset "cave", tile 3, object 1 "ramp"`. Returns whether it gave anything.
static bool append_owners(char *message, const doc_node *node) {
    if (!node) {
        return false;
    }
    bool is_layer = doc_is(node, "layer") || doc_is(node, "objectgroup") || doc_is(node, "group");
    if (is_layer && doc_is(node->parent, "tile")) {
        return append_owners(message, node->parent); // It only holds the tile's shapes.
    }
    const char *name = ab_doc_text(node, "name", "");
    const char *id = is_layer && *name ? "" : ab_doc_text(node, "id", "");
    bool any = !is_layer && append_owners(message, node->parent);
    const char *rank = ab_doc_text(node, DOC_RANK, "");
    if (!*name && !*id && !*rank) {
        return any;
    }
    append(message, "%s%.20s", any ? ", " : "", is_layer ? "layer" : node->kind);
    if (*id) {
        append(message, " %.12s", id);
    } else if (*rank) {
        append(message, " #%.12s", rank);
    }
    if (*name) {
        append(message, " \"%.48s\"", name);
    }
    return true;
}

static void compose(char *message, const load_state *load, const doc_node *place,
                    const char *format, va_list arguments) AB_PRINTF(4, 0);

static void compose(char *message, const load_state *load, const doc_node *place,
                    const char *format, va_list arguments) {
    const char *path = place ? place->path : load->path;
    size_t length = strlen(path);
    size_t skipped = length > PATH_SHOWN ? length - PATH_SHOWN : 0;
    snprintf(message, MESSAGE_SIZE, "%s%s", skipped ? "..." : "", path + skipped);
    if (place && place->line) {
        append(message, ":%zu", place->line);
    }
    append(message, ": ");
    if (append_owners(message, place)) {
        append(message, ": ");
    }
    size_t used = strlen(message);
    vsnprintf(message + used, MESSAGE_SIZE - used, format, arguments);
    ab_text_make_printable(message);
}

void ab_load_fail(load_state *load, const doc_node *place, abut_status status, const char *format,
                  ...) {
    if (load_ok(load)) {
        va_list arguments;
        va_start(arguments, format);
        compose(load->error.message, load, place, format, arguments);
        va_end(arguments);
        load->error.status = status;
    }
}

void ab_load_warn(load_state *load, const doc_node *place, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, load, place, format, arguments);
    va_end(arguments);
    if (load->desc.strict && load_ok(load)) {
        load->error.status = ABUT_BAD_DATA;
        memcpy(load->error.message, message, sizeof message);
    }
    abut_warning warning = {.message = ab_arena_text(load, &load->kept, message, strlen(message))};
    if (warning.message) {
        ab_buffer_add(load, &load->warnings, &warning, sizeof warning);
    }
}

void ab_load_bad_shape(load_state *load, const doc_node *place, const char *cause) {
    ab_load_warn(load, place, "the shape is left out: %s", cause);
    if (load_ok(load)) {
        abut_warning *last =
            (abut_warning *)(void *)(load->warnings.data + load->warnings.size) - 1;
        load->subject.message = last->message;
        load->subject.bad_shape = true;
        *last = load->subject;
    }
}

void ab_load_out_of_memory(load_state *load) {
    ab_load_fail(load, NULL, ABUT_OUT_OF_MEMORY, "out of memory");
}
