// Builds the tree from the callbacks of Expat, a streaming (SAX) parser. Each element becomes a
// node, except for the <tile> elements that list a layer's cells.
#include "load/parse/from_xml.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/parse/add_nodes.h"

#include <expat.h>

typedef struct xml_reader {
    load_state *load;
    XML_Parser parser;
    doc_node *current;    // The innermost open element that has a node.
    load_buffer content;  // The text so far inside `current`.
    size_t lines_skipped; // The blank lines at the start of the file, which Expat is not given.
    int depth;
    int cell_depth; // How many open elements are a cell's <tile>, or inside one. They get no node.
} xml_reader;

static size_t current_line(const xml_reader *reader) {
    return reader->lines_skipped + (size_t)XML_GetCurrentLineNumber(reader->parser);
}

static doc_node current_location(const xml_reader *reader) {
    return (doc_node){.kind = "", .path = reader->current->path, .line = current_line(reader)};
}

static void stop_on_failure(const xml_reader *reader) {
    if (!load_ok(reader->load)) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

// A node for each cell would take too much memory, so <tile gid="7"/> becomes the CSV text "7,".
static void append_cell_as_csv(xml_reader *reader, const XML_Char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    ab_buffer_add_text(reader->load, &reader->content, gid);
    ab_buffer_add_text(reader->load, &reader->content, ",");
}

static void open_node(xml_reader *reader, const char *name, const XML_Char **attributes) {
    doc_node *node = ab_doc_add(reader->load, reader->current, name);
    if (node) {
        node->line = current_line(reader);
        for (; *attributes; attributes += 2) {
            ab_doc_set(reader->load, node, attributes[0], attributes[1]);
        }
        reader->current = node;
        reader->content.size = 0;
    }
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *reader = context;
    if (++reader->depth > ABUT_LOAD_MAX_DEPTH) {
        doc_node location = current_location(reader);
        ab_load_fail(reader->load, &location, ABUT_OVER_LIMIT,
                     "elements nest past the limit of %d levels", ABUT_LOAD_MAX_DEPTH);
    } else if (XML_GetSpecifiedAttributeCount(reader->parser) > 2 * DOC_MAX_ATTRIBUTES) {
        doc_node location = current_location(reader);
        ab_load_fail(reader->load, &location, ABUT_OVER_LIMIT, "past the limit of %d attributes",
                     DOC_MAX_ATTRIBUTES);
    } else if (reader->cell_depth > 0) {
        reader->cell_depth++;
    } else if (strcmp(name, "tile") == 0 &&
               (doc_is(reader->current, "data") || doc_is(reader->current, "chunk"))) {
        append_cell_as_csv(reader, attributes);
        reader->cell_depth++;
    } else {
        open_node(reader, name, attributes);
    }
    stop_on_failure(reader);
}

static void XMLCALL on_end(void *context, const XML_Char *name) {
    (void)name;
    xml_reader *reader = context;
    reader->depth--;
    if (reader->cell_depth > 0) {
        reader->cell_depth--;
    } else if (load_ok(reader->load)) {
        if (!reader->current->first) {
            ab_doc_set_content(reader->load, reader->current, reader->content.data,
                               reader->content.size);
        }
        reader->current = reader->current->parent;
        stop_on_failure(reader);
    }
}

static void XMLCALL on_text(void *context, const XML_Char *text, int size) {
    xml_reader *reader = context;
    if (!reader->current->first && reader->cell_depth == 0) {
        ab_buffer_add(reader->load, &reader->content, text, (size_t)size);
        stop_on_failure(reader);
    }
}

// Old maps name an external DTD, which is allowed but never fetched. Declarations inside the file
// are refused, because entities can expand a small file to a huge one ("billion laughs").
static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = context;
    if (has_declarations) {
        doc_node location = current_location(reader);
        ab_load_fail(reader->load, &location, ABUT_BAD_DATA,
                     "a DOCTYPE with declarations of its own is not allowed");
        stop_on_failure(reader);
    }
}

// `text` is what Expat was given.
static void report_syntax_error(const xml_reader *reader, const char *text) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    doc_node location = current_location(reader);
    if (code == XML_ERROR_NO_MEMORY) {
        ab_load_out_of_memory(reader->load);
    } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
               code == XML_ERROR_PARTIAL_CHAR) {
        ab_load_fail(reader->load, &location, ABUT_BAD_DATA, "the XML is cut off");
    } else if (code == XML_ERROR_INVALID_TOKEN &&
               text_utf8_length(text + XML_GetCurrentByteIndex(reader->parser)) == 0) {
        ab_load_fail(reader->load, &location, ABUT_BAD_DATA, NOT_UTF8);
    } else {
        ab_load_fail(reader->load, &location, ABUT_BAD_DATA, "bad XML at column %lu: %s",
                     (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                     XML_ErrorString(code));
    }
}

void ab_doc_from_xml(load_state *load, doc_node *file, const load_buffer *text) {
    // encoding.c has already converted the text from the encoding that it declares.
    xml_reader reader = {.load = load, .parser = XML_ParserCreate("UTF-8"), .current = file};
    if (!reader.parser) {
        ab_load_out_of_memory(load);
        return;
    }
    // Leading white space is skipped. XML forbids it before the declaration, but pasted files often
    // have some.
    size_t start = 0;
    for (; text_is_space(text->data[start]); start++) {
        reader.lines_skipped += text->data[start] == '\n';
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, text->data + start, (int)(text->size - start), XML_TRUE) !=
        XML_STATUS_OK) {
        report_syntax_error(&reader, text->data + start);
    }
    XML_ParserFree(reader.parser);
    ab_buffer_free(&load->desc.allocator, &reader.content);
}
