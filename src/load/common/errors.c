// Formats messages into a fixed buffer. Nothing is allocated, so running out of memory can be
// reported too.
#include "load/common/errors.h"

#include "load/common/text.h"

#include <stdio.h>
#include <string.h>

// A longer path is shown without its start, so that the cause still fits in the message.
enum { LONGEST_PATH_SHOWN = 160 };

static void append(char *message, const char *format, ...) AB_PRINTF(2, 3);

static void append(char *message, const char *format, ...) {
    size_t used = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, LOAD_MESSAGE_SIZE - used, format, arguments);
    va_end(arguments);
}

// Appends the names of a node and its ancestors, such as `tileset "cave", tile 3, object 1 "ramp"`.
// The ancestors of a layer are left out. Returns whether anything was appended.
static bool append_node_names(char *message, const doc_node *node) {
    if (!node) {
        return false;
    }
    bool is_layer = doc_is(node, "layer") || doc_is(node, "objectgroup") || doc_is(node, "group");
    if (is_layer && doc_is(node->parent, "tile")) {
        // Inside a tile, an object group only holds the tile's shapes, so the tile is named
        // instead.
        return append_node_names(message, node->parent);
    }
    const char *name = ab_doc_text(node, "name", "");
    const char *id = is_layer && *name ? "" : ab_doc_text(node, "id", "");
    bool any = !is_layer && append_node_names(message, node->parent);
    const char *position = ab_doc_text(node, DOC_LIST_POSITION, "");
    if (!*name && !*id && !*position) {
        return any;
    }
    append(message, "%s%.20s", any ? ", " : "", is_layer ? "layer" : node->kind);
    if (*id) {
        append(message, " %.12s", id);
    } else if (*position) {
        append(message, " #%.12s", position);
    }
    if (*name) {
        append(message, " \"%.48s\"", name);
    }
    return true;
}

void ab_load_format_message(char *message, const load_state *load, const doc_node *location,
                            const char *format, va_list arguments) {
    const char *path = location ? location->path : load->path;
    size_t length = strlen(path);
    size_t skipped = length > LONGEST_PATH_SHOWN ? length - LONGEST_PATH_SHOWN : 0;
    snprintf(message, LOAD_MESSAGE_SIZE, "%s%s", skipped ? "..." : "", path + skipped);
    if (location && location->line) {
        append(message, ":%zu", location->line);
    }
    append(message, ": ");
    if (append_node_names(message, location)) {
        append(message, ": ");
    }
    size_t used = strlen(message);
    vsnprintf(message + used, LOAD_MESSAGE_SIZE - used, format, arguments);
    ab_text_make_printable(message);
}

void ab_load_fail(load_state *load, const doc_node *location, abut_status status,
                  const char *format, ...) {
    if (load_ok(load)) {
        va_list arguments;
        va_start(arguments, format);
        ab_load_format_message(load->error.message, load, location, format, arguments);
        va_end(arguments);
        load->error.status = status;
    }
}

void ab_load_out_of_memory(load_state *load) {
    ab_load_fail(load, NULL, ABUT_OUT_OF_MEMORY, "out of memory");
}
