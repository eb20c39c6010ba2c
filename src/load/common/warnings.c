// Collects warnings in the load's state, with their text in the memory that the level will keep.
#include "load/common/warnings.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"

#include <stdio.h>
#include <string.h>

static void add_warning(load_state *load, const char message[LOAD_MESSAGE_SIZE]) {
    if (load->desc.strict && load_ok(load)) {
        load->error.status = ABUT_BAD_DATA;
        memcpy(load->error.message, message, LOAD_MESSAGE_SIZE);
    }
    abut_warning warning = {
        .message = ab_arena_copy_text(load, &load->level_arena, message, strlen(message))};
    if (warning.message) {
        ab_buffer_add(load, &load->warnings, &warning, sizeof warning);
    }
}

void ab_load_warn(load_state *load, const doc_node *location, const char *format, ...) {
    char message[LOAD_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    ab_load_format_message(message, load, location, format, arguments);
    va_end(arguments);
    add_warning(load, message);
}

void ab_skip_failed_file(load_state *load) {
    abut_status status = load->error.status;
    // A file outside the `folder` option cannot be told from a missing one, and must fail the load.
    if (status == ABUT_BAD_DATA || (status == ABUT_CANNOT_READ && !load->desc.folder)) {
        char message[LOAD_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%.480s; the file is skipped", load->error.message);
        ab_text_make_printable(message);
        load->error.status = ABUT_OK;
        add_warning(load, message);
    }
}

void ab_warn_bad_shape(load_state *load, const doc_node *location, const char *cause) {
    ab_load_warn(load, location, "the shape is left out: %s", cause);
    if (load_ok(load)) {
        abut_warning *last =
            (abut_warning *)(void *)(load->warnings.data + load->warnings.size) - 1;
        load->shape_owner.message = last->message;
        load->shape_owner.bad_shape = true;
        *last = load->shape_owner;
    }
}
