// Serialization for snapshots and baked levels: writing, hashing and reading values as
// little-endian bytes. docs/reference/stored-formats.md describes the format.
#ifndef ABUT_BASE_BYTES_BYTES_H
#define ABUT_BASE_BYTES_BYTES_H

#include "base/error.h"

#include <string.h>

// Mixes one word into a running checksum. Two different words never give the same result from the
// same `hash`. Stored files depend on this function, so it must never change.
AB_INLINE uint64_t checksum_add_word(uint64_t hash, uint64_t word) {
    word *= 0x9E3779B97F4A7C15U;
    hash ^= word ^ word >> 32;
    return (hash << 27 | hash >> 37) * 0xC13FA9A902A6328FU + 1;
}

// Where values are written. A writer stores bytes, hashes values, or, if zeroed, only counts bytes.
typedef struct ab_writer {
    // Has room for all that will be written. Null to count bytes without storing them.
    uint8_t *bytes;
    uint64_t size; // The number of bytes so far.
    // Values are mixed into `hash` and not stored. When hashing, callers leave out whatever depends
    // only on how the state was reached, so that equal states have equal hashes.
    bool hashing;
    uint64_t hash;
} ab_writer;

// Writes the lowest `width` bytes of `value`.
AB_INLINE void put_bytes(ab_writer *out, uint64_t value, size_t width) {
    if (out->hashing) {
        out->hash = checksum_add_word(out->hash, value);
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

// Reads a file's content. After the first failure every value reads as zero, so a caller needs to
// check for failure only before it uses a value as an index.
typedef struct ab_reader {
    const uint8_t *bytes;
    size_t at, end;      // The offsets of the next byte to read, and of the end of the content.
    const char *subject; // The kind of file, for messages.
    uint32_t version;    // The format version that the file's header gives.
    abut_status status;  // The first failure.
    abut_error *error;
} ab_reader;

// Fails the reader with ABUT_BAD_DATA, and a message that gives `fault` and the byte offset. A
// reader that has already failed keeps its first failure.
void ab_reader_fail(ab_reader *in, const char *fault);

// Fails the reader unless `status`, the result of building something from the values read, is
// ABUT_OK. Any failure but running out of memory becomes ABUT_BAD_DATA, with the message of `cause`
// if that is not null. Returns reader_ok().
bool ab_reader_require_ok(ab_reader *in, abut_status status, const abut_error *cause);

AB_INLINE bool reader_ok(const ab_reader *in) { return in->status == ABUT_OK; }

// Fails the reader with the message `fault` unless `condition` is true. Returns reader_ok().
AB_INLINE bool reader_require(ab_reader *in, bool condition, const char *fault) {
    if (!condition) {
        ab_reader_fail(in, fault);
    }
    return condition && reader_ok(in);
}

// Fails the reader with ABUT_OUT_OF_MEMORY unless `allocated` is true. Returns reader_ok().
AB_INLINE bool reader_require_memory(ab_reader *in, bool allocated) {
    return ab_reader_require_ok(in, allocated ? ABUT_OK : ABUT_OUT_OF_MEMORY, NULL) && allocated;
}

// Reads an unsigned integer of `width` bytes, from 1 to 8.
uint64_t ab_get_bytes(ab_reader *in, size_t width);

AB_INLINE uint8_t get_u8(ab_reader *in) { return (uint8_t)ab_get_bytes(in, 1); }
AB_INLINE uint32_t get_u32(ab_reader *in) { return (uint32_t)ab_get_bytes(in, 4); }
AB_INLINE uint64_t get_u64(ab_reader *in) { return ab_get_bytes(in, 8); }

// Reads a byte, and fails if any bit above the lowest `count` is set.
uint8_t ab_get_flags(ab_reader *in, int count);

// Reads a cell coordinate, and fails unless it is from `-limit` to `limit`.
int32_t ab_get_i32(ab_reader *in, int32_t limit);

// These two fail if a number is NaN or infinite.
double ab_get_f64(ab_reader *in);
abut_vec ab_get_vec(ab_reader *in);

// Reads the length of a list. Fails if the length is above `most`, or if the bytes that remain
// cannot hold that many items of at least `item_bytes` each. So a corrupt length cannot cause a
// huge allocation.
uint32_t ab_get_count(ab_reader *in, uint32_t most, size_t item_bytes);

// A kind of file. Every file is a header, then the content, then a checksum.
typedef struct ab_format {
    const char *magic; // The eight characters that the file starts with.
    const char *name;  // For messages.
    uint32_t version;  // The version that is written, and the highest that can be read.
} ab_format;

// Writes a whole file. `buffer`, `capacity` and `size` work as in abut_snapshot_write().
// `put_content` is called once to measure the content, and again to write it if there is room.
abut_status ab_write_file(const ab_format *format,
                          void (*put_content)(ab_writer *out, const void *source),
                          const void *source, void *buffer, size_t capacity, size_t *size,
                          abut_error *error);

// Returns a reader at the start of a file's content. If the header or the checksum is wrong, the
// reader has already failed.
ab_reader ab_reader_open(const ab_format *format, const void *bytes, size_t size,
                         abut_error *error);

#endif
