// The C library's iconv() does the conversion.
#include "load/parse/encoding.h"

#include "load/common/errors.h"
#include "load/common/memory.h"

#include <iconv.h>
#include <stdio.h>

// No encoding needs more bytes of UTF-8 than this for each byte of its own.
enum { MOST_GROWTH = 3 };

static bool starts_with(const load_buffer *text, const char *mark) {
    return strncmp(text->data, mark, strlen(mark)) == 0;
}

static void convert(load_state *load, const doc_node *file, const char *encoding,
                    load_buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        ab_load_fail(load, file, ABUT_UNSUPPORTED, "it declares an unknown encoding, \"%s\"",
                     encoding);
        return;
    }
    load_buffer utf8 = {0};
    size_t unread = text->size, room = MOST_GROWTH * text->size;
    if (ab_buffer_reserve(load, &utf8, room)) {
        char *in = text->data, *out = utf8.data;
        if (iconv(converter, &in, &unread, &out, &room) == (size_t)-1) {
            ab_load_fail(load, file, ABUT_BAD_DATA, "it says that it is in %s, but byte %zu is not",
                         encoding, text->size - unread + 1);
        }
        *out = '\0';
        utf8.size = (size_t)(out - utf8.data);
        ab_buffer_free(&load->desc.allocator, text);
        *text = utf8;
    }
    iconv_close(converter);
}

void ab_decode_text(load_state *load, const doc_node *file, load_buffer *text) {
    char declared[40] = "", quote[2];
    if (starts_with(text, "\xEF\xBB\xBF")) {
        text->size -= 3;
        memmove(text->data, text->data + 3, text->size + 1);
    } else if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        convert(load, file, "UTF-16", text);
    } else if (sscanf(text->data,
                      " <?xml version %*[=\"' .0-9] encoding %*[=\"' ]%39[-_a-zA-Z0-9]%1[\"']",
                      declared, quote) == 2 &&
               strspn(declared, "UTFutf") < 3) {
        // Of the UTF encodings, only UTF-8 has a declaration that can be read as ASCII.
        convert(load, file, declared, text);
    }
}
