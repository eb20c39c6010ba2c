// Decodes CSV and base64 by hand, and decompresses with zlib and zstd straight into the cells. Each
// cell is a gid: a global tile id with flip flags in its top bits.
#include "load/tiled/cells.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"

#include <math.h>
#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    CELL_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32 // Makes inflate detect the format from the data's header.
};

static const uint32_t flip_flags = ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL;

static bool allocate_cells(load_state *load, model_chunk *chunk) {
    chunk->cells =
        ab_arena_take(load, &load->scratch, chunk_cell_count(chunk), sizeof *chunk->cells);
    return chunk->cells;
}

// Reports that the data has the wrong number of cells. `prefix` goes before the number found.
static void fail_wrong_count(load_state *load, const model_chunk *chunk, const char *prefix,
                             size_t found) {
    ab_load_fail(load, chunk->location, ABUT_BAD_DATA,
                 "the data has %s%zu cells, but %d x %d is %zu", prefix, found,
                 (int)chunk->range.width, (int)chunk->range.height, chunk_cell_count(chunk));
}

static void fail_at_cell(load_state *load, const model_chunk *chunk, size_t index,
                         abut_status status, const char *cause) {
    size_t width = (size_t)chunk->range.width;
    ab_load_fail(load, chunk->location, status, "cell (%ld, %ld): %s",
                 chunk->range.x + (long)(index % width), chunk->range.y + (long)(index / width),
                 cause);
}

// Quotes count too, since some scripts write the cells of a JSON map as strings.
static bool is_separator(char c) { return c == ',' || c == '"' || text_is_space(c); }

// Reads one CSV value. Returns a pointer past it, or null if it is not an unsigned 32-bit integer.
static const char *scan_gid(const char *text, uint32_t *gid) {
    uint64_t whole = 0;
    const char *end = text;
    for (; text_is_digit(*end) && whole <= UINT32_MAX; end++) {
        whole = whole * 10 + (uint64_t)(*end - '0');
    }
    if (*end && !is_separator(*end)) {
        // Some scripts write whole numbers as reals, such as 7.0.
        double number = 0;
        end = ab_text_scan_number(text, &number);
        if (!end || (*end && !is_separator(*end)) || number != floor(number) || number < 0 ||
            number > UINT32_MAX) {
            return NULL;
        }
        whole = (uint64_t)number;
    }
    *gid = (uint32_t)whole;
    return whole <= UINT32_MAX ? end : NULL;
}

static void read_csv(load_state *load, model_chunk *chunk, const char *text) {
    // The values are counted first, so that a layer that overstates its size allocates nothing.
    size_t found = 0;
    for (const char *at = text; *at; at++) {
        found += !is_separator(at[0]) && (!at[1] || is_separator(at[1]));
    }
    if (found != chunk_cell_count(chunk)) {
        fail_wrong_count(load, chunk, "", found);
        return;
    }
    if (!allocate_cells(load, chunk)) {
        return;
    }
    for (size_t i = 0; i < found; i++) {
        while (is_separator(*text)) {
            text++;
        }
        const char *end = scan_gid(text, &chunk->cells[i]);
        if (!end) {
            char cause[64];
            size_t length = strcspn(text, ", \t\r\n");
            snprintf(cause, sizeof cause, "\"%.*s\" is not a tile id",
                     length < 24 ? (int)length : 24, text);
            fail_at_cell(load, chunk, i, ABUT_BAD_DATA, cause);
            return;
        }
        text = end;
    }
}

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (text_is_digit(c)) {
        return c - '0' + 52;
    }
    if (c == '+') {
        return 62;
    }
    return c == '/' ? 63 : -1;
}

static bool from_base64(load_state *load, const doc_node *location, const char *text,
                        load_buffer *bytes) {
    if (!ab_buffer_reserve(load, bytes, strlen(text) / 4 * 3 + 3)) {
        return false;
    }
    unsigned char *out = (unsigned char *)bytes->data;
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    for (const char *at = text; *at; at++) {
        int digit = base64_digit(*at);
        if (digit >= 0 && !padded) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                out[bytes->size++] = (unsigned char)(bits >> bit_count);
            }
        } else if (*at == '=') {
            padded = true;
        } else if (!text_is_space(*at)) {
            ab_load_fail(load, location, ABUT_BAD_DATA, "the data is not base64 at character %zu",
                         (size_t)(at - text) + 1);
            return false;
        }
    }
    return true;
}

// Decompresses zlib or gzip data into the chunk's cells, never past their end. Returns the number
// of bytes written.
static size_t decompress_zlib(load_state *load, model_chunk *chunk, const load_buffer *compressed) {
    z_stream stream = {.next_in = (const Bytef *)compressed->data,
                       .avail_in = (uInt)compressed->size,
                       .next_out = (Bytef *)chunk->cells,
                       .avail_out = (uInt)(chunk_cell_count(chunk) * CELL_BYTES)};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (result == Z_OK) {
        result = inflate(&stream, Z_FINISH);
    }
    if (result == Z_MEM_ERROR) {
        ab_load_out_of_memory(load);
    } else if (result == Z_BUF_ERROR && stream.avail_in > 0) {
        fail_wrong_count(load, chunk, "more than ", chunk_cell_count(chunk));
    } else if (result != Z_STREAM_END) {
        ab_load_fail(load, chunk->location, ABUT_BAD_DATA, "the compressed data is corrupt: %s",
                     stream.msg ? stream.msg : "it is cut off");
    }
    size_t size = stream.total_out;
    inflateEnd(&stream);
    return size;
}

// Decompresses zstd data into the chunk's cells, never past their end. Returns the number of bytes
// written, unless the load fails.
static size_t decompress_zstd(load_state *load, model_chunk *chunk, const load_buffer *compressed) {
    size_t size = ZSTD_decompress(chunk->cells, chunk_cell_count(chunk) * CELL_BYTES,
                                  compressed->data, compressed->size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) {
        ab_load_out_of_memory(load);
    } else if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        fail_wrong_count(load, chunk, "more than ", chunk_cell_count(chunk));
    } else if (ZSTD_isError(size)) {
        ab_load_fail(load, chunk->location, ABUT_BAD_DATA, "the compressed data is corrupt: %s",
                     ZSTD_getErrorName(size));
    }
    return size;
}

// Fills the chunk's cells from `bytes`, which may also be uncompressed. Returns the data's size.
static size_t decompress(load_state *load, model_chunk *chunk, const char *compression,
                         const load_buffer *bytes) {
    if (ab_text_matches_word(compression, "zlib") || ab_text_matches_word(compression, "gzip")) {
        return allocate_cells(load, chunk) ? decompress_zlib(load, chunk, bytes) : 0;
    }
    if (ab_text_matches_word(compression, "zstd")) {
        return allocate_cells(load, chunk) ? decompress_zstd(load, chunk, bytes) : 0;
    }
    if (*compression) {
        ab_load_fail(load, chunk->location, ABUT_BAD_DATA, "unknown compression \"%.40s\"",
                     compression);
    } else if (bytes->size == chunk_cell_count(chunk) * CELL_BYTES && allocate_cells(load, chunk)) {
        memcpy(chunk->cells, bytes->data, bytes->size);
    }
    return bytes->size;
}

static void read_base64(load_state *load, model_chunk *chunk, const char *text,
                        const char *compression) {
    load_buffer bytes = {0};
    if (from_base64(load, chunk->location, text, &bytes)) {
        size_t size = decompress(load, chunk, compression, &bytes);
        if (size != chunk_cell_count(chunk) * CELL_BYTES) {
            fail_wrong_count(load, chunk, size % CELL_BYTES ? "a broken cell after " : "",
                             size / CELL_BYTES);
        }
    }
    ab_buffer_free(&load->desc.allocator, &bytes);
    // The file's cells are little-endian, whatever the machine's byte order.
    size_t count = load_ok(load) ? chunk_cell_count(chunk) : 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *word = (const unsigned char *)&chunk->cells[i];
        chunk->cells[i] =
            word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24;
    }
}

// Checks that every id belongs to a tileset, and raises the palette's highest id. Also clears two
// kinds of stale flag that Tiled can leave: the 120-degree turn on a map that is not hexagonal, and
// any flag on an empty cell.
static void check_ids(load_state *load, bool hex_turns, model_palette *palette,
                      model_chunk *chunk) {
    uint32_t kept_flags = flip_flags | (hex_turns ? ABUT_CELL_TURN_120 : 0);
    size_t count = chunk_cell_count(chunk);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = chunk->cells[i] & ~(flip_flags | ABUT_CELL_TURN_120);
        chunk->cells[i] = id ? id | (chunk->cells[i] & kept_flags) : 0;
        if (id > ABUT_CELL_ID || (id > 0 && (id < palette->lowest_id || palette->lowest_id == 0))) {
            char cause[64];
            bool too_high = id > ABUT_CELL_ID;
            snprintf(cause, sizeof cause, "tile id %u %s", (unsigned)id,
                     too_high ? "is past the limit" : "is in no tileset");
            fail_at_cell(load, chunk, i, too_high ? ABUT_OVER_LIMIT : ABUT_BAD_DATA, cause);
            return;
        }
        palette->highest_id = id > palette->highest_id ? id : palette->highest_id;
    }
}

void ab_tiled_decode_chunk(load_state *load, const tiled_grid *grid, model_palette *palette,
                           model_chunk *chunk) {
    const doc_node *node = chunk->location, *data = doc_is(node, "chunk") ? node->parent : node;
    const char *encoding = ab_doc_text(node, "encoding", ab_doc_text(data, "encoding", "csv"));
    const char *text = node->content ? node->content : "";
    if (ab_text_matches_word(encoding, "csv")) {
        read_csv(load, chunk, text);
    } else if (ab_text_matches_word(encoding, "base64")) {
        read_base64(load, chunk, text, ab_doc_text(data, "compression", ""));
    } else {
        ab_load_fail(load, node, ABUT_BAD_DATA, "unknown encoding \"%.40s\"", encoding);
    }
    if (load_ok(load)) {
        check_ids(load, grid->transform.hex_turns, palette, chunk);
    }
}
