// Writing, hashing and reading values as little-endian bytes. See docs/snapshots.md for the format.
#ifndef ABUT_BASE_BYTES_BYTES_H
#define ABUT_BASE_BYTES_BYTES_H

#include "base/error.h"

#include <string.h>

// Stored checksums depend on this, so it can never change. For any one word it is one to one.
AB_INLINE uint64_t absorb(uint64_t hash, uint64_t word) {
    word *= 0x9E3779B97F4A7C15U;
    hash ^= word ^ word >> 32;
    return (hash << 27 | hash >> 37) * 0xC13FA9A902A6328FU + 1;
}

// Zero only counts bytes.
typedef struct ab_writer {
    uint8_t *bytes; // With room for all that will be written, or null.
    uint64_t size;
    bool hashing; // Values go into `hash` instead, and what only records history is left out.
    uint64_t hash;
} ab_writer;

AB_INLINE void put_bytes(ab_writer *out, uint64_t value, size_t width) {
    if (out->hashing) {
        out->hash = absorb(out->hash, value);
        return;
    }
    uint8_t *at = out->bytes ? out->bytes + out->size : NULL;
    for (size_t i = 0; at && i < width; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
    out->size += width;
}

AB_INLINE void put_u8(ab_writer *out, uint32_t value) { put_bytes(out, value, 1); }
AB_INLINE void put_u32(ab_writer *out, uint32_t value) { put_bytes(out, value, 4); }
AB_INLINE void put_i32(ab_writer *out, int32_t value) { put_u32(out, (uint32_t)value); }
AB_INLINE void put_u64(ab_writer *out, uint64_t value) { put_bytes(out, value, 8); }
AB_INLINE void put_count(ab_writer *out, size_t count) { put_u32(out, (uint32_t)count); }

AB_INLINE void put_f64(ab_writer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_u64(out, bits);
}

AB_INLINE void put_vec(ab_writer *out, abut_vec v) {
    put_f64(out, v.x);
    put_f64(out, v.y);
}

// After the first failure every value reads as zero, so a caller need only check before it indexes.
typedef struct ab_reader {
    const uint8_t *bytes;
    size_t at, end;
    const char *subject;
    uint32_t version; // Of the format that the file is in.
    abut_status status;
    abut_error *error;
} ab_reader;

// Fails with ABUT_BAD_DATA and the place, unless the reader has failed already.
void ab_reader_refuse(ab_reader *in, const char *fault);

// Takes on the failure of a call that was given what was read. Returns whether all is still well.
bool ab_reader_adopt(ab_reader *in, abut_status status, const abut_error *cause);

AB_INLINE bool reader_ok(const ab_reader *in) { return in->status == ABUT_OK; }

// Returns whether all is still well.
AB_INLINE bool expect(ab_reader *in, bool holds, const char *fault) {
    if (!holds) {
        ab_reader_refuse(in, fault);
    }
    return holds && reader_ok(in);
}

// The same, for an allocation.
AB_INLINE bool expect_memory(ab_reader *in, bool had) {
    return ab_reader_adopt(in, had ? ABUT_OK : ABUT_OUT_OF_MEMORY, NULL) && had;
}

uint64_t ab_get_bytes(ab_reader *in, size_t width);

AB_INLINE uint8_t get_u8(ab_reader *in) { return (uint8_t)ab_get_bytes(in, 1); }
AB_INLINE uint32_t get_u32(ab_reader *in) { return (uint32_t)ab_get_bytes(in, 4); }
AB_INLINE uint64_t get_u64(ab_reader *in) { return ab_get_bytes(in, 8); }

// A byte with only its lowest `count` bits in use.
uint8_t ab_get_flags(ab_reader *in, int count);

// From minus `limit` to `limit`.
int32_t ab_get_i32(ab_reader *in, int32_t limit);

// It is finite.
double ab_get_f64(ab_reader *in);
abut_vec ab_get_vec(ab_reader *in);

// A count, of at most `most` items that each take at least `item_bytes` of what is left to read.
uint32_t ab_get_count(ab_reader *in, uint32_t most, size_t item_bytes);

// A kind of file: a header, then its content, then a checksum.
typedef struct ab_format {
    const char *magic; // Eight characters.
    const char *name;
    uint32_t version;
} ab_format;

// Writes a whole file by the rules of abut_snapshot_write(). `put_content` is called once to
// measure, and again if there is room.
abut_status ab_write_file(const ab_format *format,
                          void (*put_content)(ab_writer *out, const void *source),
                          const void *source, void *buffer, size_t capacity, size_t *size,
                          abut_error *error);

// A reader of the content, which has failed if the header or the checksum is wrong.
ab_reader ab_reader_open(const ab_format *format, const void *bytes, size_t size,
                         abut_error *error);

#endif
