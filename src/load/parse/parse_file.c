// Chooses a parser by the first character that is not white space: '<' is XML and '{' is JSON. A
// level's own file that starts with anything else is taken to be a CSV grid.
#include "load/parse/parse_file.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/io/paths.h"
#include "load/parse/add_nodes.h"
#include "load/parse/encoding.h"
#include "load/parse/from_json.h"
#include "load/parse/from_xml.h"

#include <string.h>

// Returns the words that go before the file's kind in a message: "an LDtk level", "a Tiled map".
static const char *article_for(const input_file *file) {
    return strcmp(file->kind, DOC_LDTK_LEVEL) == 0 ? "an" : "a Tiled";
}

static void run_parser(load_state *load, const input_file *file, doc_node *file_node) {
    const char *start = text_skip_space(file->text.data);
    size_t length = strlen(file->text.data);
    if (length < file->text.size) {
        ab_load_fail(load, file_node, ABUT_BAD_DATA, "%s, for byte %zu is NUL",
                     length < 2 ? "not text, or UTF-16 with no byte-order mark" : "not text",
                     length + 1);
    } else if (*start == '<') {
        ab_doc_from_xml(load, file_node, &file->text);
    } else if (*start == '{') {
        ab_doc_from_json(load, file_node, &file->text, file->kind);
    } else if (!*start) {
        ab_load_fail(load, file_node, ABUT_BAD_DATA, "the file is empty");
    } else if (file->referrer) {
        ab_load_fail(load, file_node, ABUT_BAD_DATA, "not %s %s: it starts with neither < nor {",
                     article_for(file), file->kind);
    } else {
        ab_doc_set_content(load, ab_doc_add(load, file_node, DOC_CSV), file->text.data,
                           file->text.size);
    }
}

const doc_node *ab_parse_file(load_state *load, input_file *file) {
    doc_node *file_node = ab_scratch_new(load, 1, sizeof *file_node);
    if (file_node && load_ok(load)) {
        *file_node = (doc_node){.kind = "file", .path = file->path};
        load->bytes_read += file->text.size;
        ab_decode_text(load, file_node, &file->text);
    }
    if (file_node && load_ok(load)) {
        run_parser(load, file, file_node);
    }
    ab_buffer_free(&load->desc.allocator, &file->text);
    const doc_node *root = file_node && load_ok(load) ? file_node->first : NULL;
    if (root && file->referrer && !doc_is(root, file->kind)) {
        ab_load_fail(load, file_node, ABUT_BAD_DATA, "not %s %s: it holds a \"%.40s\"",
                     article_for(file), file->kind, root->kind);
        return NULL;
    }
    return root;
}

const doc_node *ab_parse_referenced_file(load_state *load, const doc_node *referrer,
                                         const char *reference, const char *kind) {
    input_file file = {ab_resolve_reference(load, referrer->path, reference), referrer, kind, {0}};
    if (!file.path || !load_ok(load)) {
        return NULL;
    }
    ab_read_file(load, &file);
    return ab_parse_file(load, &file);
}

const doc_node *ab_parse_settings_file(load_state *load, const char *path, const char *kind) {
    const char *level_path = load->path;
    load->path = path; // For messages.
    input_file file = {.path = path, .kind = kind};
    ab_read_file(load, &file);
    const doc_node *root = ab_parse_file(load, &file);
    if (root && !root->json) {
        ab_load_fail(load, NULL, ABUT_BAD_DATA, "not a %s: it is not a JSON object", kind);
    }
    load->path = level_path;
    return load_ok(load) ? root : NULL;
}
