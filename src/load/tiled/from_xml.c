// The XML front end: elements become nodes as they are.
#include "load/io/text.h"
#include "load/tiled/document.h"

#include <expat.h>

typedef struct xml_reader {
    load_state *load;
    XML_Parser parser;
    doc_node *open;
    load_buffer content;
    size_t lines_skipped;
    int depth;
    int folded; // Open elements that have no node.
} xml_reader;

static size_t current_line(const xml_reader *reader) {
    return reader->lines_skipped + (size_t)XML_GetCurrentLineNumber(reader->parser);
}

static doc_node here(const xml_reader *reader) {
    return (doc_node){.kind = "", .path = reader->open->path, .line = current_line(reader)};
}

static void stop_on_failure(const xml_reader *reader) {
    if (!load_ok(reader->load)) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

// A node for each cell would be huge, so <tile gid="7"/> is respelled as the CSV text "7,".
static void fold_cell(xml_reader *reader, const XML_Char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    ab_buffer_add_text(reader->load, &reader->content, gid);
    ab_buffer_add_text(reader->load, &reader->content, ",");
}

static void open_node(xml_reader *reader, const char *name, const XML_Char **attributes) {
    doc_node *node = ab_doc_add(reader->load, reader->open, name);
    if (node) {
        node->line = current_line(reader);
        for (; *attributes; attributes += 2) {
            ab_doc_set(reader->load, node, attributes[0], attributes[1]);
        }
        reader->open = node;
        reader->content.size = 0;
    }
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *reader = context;
    if (++reader->depth > ABUT_LOAD_MAX_DEPTH) {
        doc_node place = here(reader);
        ab_load_fail(reader->load, &place, ABUT_OVER_LIMIT,
                     "elements nest past the limit of %d levels", ABUT_LOAD_MAX_DEPTH);
    } else if (XML_GetSpecifiedAttributeCount(reader->parser) > 2 * DOC_MAX_ATTRIBUTES) {
        doc_node place = here(reader);
        ab_load_fail(reader->load, &place, ABUT_OVER_LIMIT, "past the limit of %d attributes",
                     DOC_MAX_ATTRIBUTES);
    } else if (reader->folded > 0) {
        reader->folded++;
    } else if (strcmp(name, "tile") == 0 &&
               (doc_is(reader->open, "data") || doc_is(reader->open, "chunk"))) {
        fold_cell(reader, attributes);
        reader->folded++;
    } else {
        open_node(reader, name, attributes);
    }
    stop_on_failure(reader);
}

static void XMLCALL on_end(void *context, const XML_Char *name) {
    (void)name;
    xml_reader *reader = context;
    reader->depth--;
    if (reader->folded > 0) {
        reader->folded--;
    } else if (load_ok(reader->load)) {
        if (!reader->open->first) {
            ab_doc_set_content(reader->load, reader->open, reader->content.data,
                               reader->content.size);
        }
        reader->open = reader->open->parent;
        stop_on_failure(reader);
    }
}

static void XMLCALL on_text(void *context, const XML_Char *text, int size) {
    xml_reader *reader = context;
    if (!reader->open->first && reader->folded == 0) {
        ab_buffer_add(reader->load, &reader->content, text, (size_t)size);
        stop_on_failure(reader);
    }
}

// Old maps name a DTD, which is never fetched. Declarations in the file could blow up its size.
static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = context;
    if (has_declarations) {
        doc_node place = here(reader);
        ab_load_fail(reader->load, &place, ABUT_BAD_DATA,
                     "a DOCTYPE with declarations of its own is not allowed");
        stop_on_failure(reader);
    }
}

static void report_syntax(const xml_reader *reader) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    doc_node place = here(reader);
    if (code == XML_ERROR_NO_MEMORY) {
        ab_load_out_of_memory(reader->load);
    } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
               code == XML_ERROR_PARTIAL_CHAR) {
        ab_load_fail(reader->load, &place, ABUT_BAD_DATA, "the XML is cut off");
    } else {
        ab_load_fail(reader->load, &place, ABUT_BAD_DATA, "bad XML at column %lu: %s",
                     (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                     XML_ErrorString(code));
    }
}

void ab_doc_from_xml(load_state *load, doc_node *file, const load_buffer *text) {
    // The text is UTF-8 by now, whatever its declaration says.
    xml_reader reader = {.load = load, .parser = XML_ParserCreate("UTF-8"), .open = file};
    if (!reader.parser) {
        ab_load_out_of_memory(load);
        return;
    }
    // XML allows no space before its declaration, but pasted files have some.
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
        report_syntax(&reader);
    }
    XML_ParserFree(reader.parser);
    ab_buffer_free(&load->desc.allocator, &reader.content);
}
