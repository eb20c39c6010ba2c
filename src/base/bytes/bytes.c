// Reads checked values, and writes and checks what surrounds a file's content:
//
//   magic (8 bytes), version (4), size of the whole file (8), content, checksum (8)
#include "base/bytes/bytes.h"

enum { MAGIC_BYTES = 8, SIZE_OFFSET = 12, HEADER_BYTES = 20, CHECKSUM_BYTES = 8 };

AB_INLINE uint64_t read_little_endian(const uint8_t *bytes, size_t width) {
    uint8_t b[8] = {0};
    memcpy(b, bytes, width);
    // Compilers turn this expression into a single load instruction.
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static uint64_t file_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = 0;
    size_t at = 0;
    for (; size - at >= 8; at += 8) {
        sum = checksum_add_word(sum, read_little_endian(bytes + at, 8));
    }
    return at < size ? checksum_add_word(sum, read_little_endian(bytes + at, size - at)) : sum;
}

void ab_reader_fail(ab_reader *in, const char *fault) {
    if (reader_ok(in)) {
        in->status = ab_fail(in->error, ABUT_BAD_DATA, "%s, before byte %llu: %s", in->subject,
                             (unsigned long long)in->at, fault);
    }
}

bool ab_reader_require_ok(ab_reader *in, abut_status status, const abut_error *cause) {
    if (status == ABUT_OUT_OF_MEMORY && reader_ok(in)) {
        in->status = ab_blame(in->error, status, in->subject);
    } else if (status != ABUT_OK) {
        ab_reader_fail(in, cause ? cause->message : abut_status_text(status));
    }
    return reader_ok(in);
}

uint64_t ab_get_bytes(ab_reader *in, size_t width) {
    if (!reader_require(in, width <= in->end - in->at, "the content ends too soon")) {
        return 0;
    }
    // The 8-byte checksum follows the content, so reading 8 bytes never passes the end of the
    // buffer.
    uint64_t word = read_little_endian(in->bytes + in->at, 8);
    in->at += width;
    return word & UINT64_MAX >> (64 - 8 * width);
}

uint8_t ab_get_flags(ab_reader *in, int count) {
    uint8_t flags = get_u8(in);
    return reader_require(in, flags >> count == 0, "an unknown flag is set") ? flags : 0;
}

int32_t ab_get_i32(ab_reader *in, int32_t limit) {
    // Sign-extends 32 bits without an implementation-defined conversion.
    int64_t value = (int64_t)(get_u32(in) ^ 0x80000000U) - 0x80000000;
    return reader_require(in, value >= -limit && value <= limit, "a cell is out of range")
               ? (int32_t)value
               : 0;
}

double ab_get_f64(ab_reader *in) {
    uint64_t bits = get_u64(in);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return reader_require(in, isfinite(value), "a number is not finite") ? value : 0;
}

abut_vec ab_get_vec(ab_reader *in) {
    double x = ab_get_f64(in);
    return vec(x, ab_get_f64(in));
}

uint32_t ab_get_count(ab_reader *in, uint32_t most, size_t item_bytes) {
    uint32_t count = get_u32(in);
    reader_require(in, count <= most, "a count is past its limit");
    return reader_require(in, count <= (in->end - in->at) / item_bytes,
                          "a count is more than the bytes that follow can hold")
               ? count
               : 0;
}

abut_status ab_write_file(const ab_format *format,
                          void (*put_content)(ab_writer *out, const void *source),
                          const void *source, void *buffer, size_t capacity, size_t *size,
                          abut_error *error) {
    ab_writer needed = {.size = HEADER_BYTES + CHECKSUM_BYTES};
    put_content(&needed, source);
    if (size) {
        *size = needed.size < SIZE_MAX ? (size_t)needed.size : SIZE_MAX;
    }
    size_t room = buffer ? capacity : SIZE_MAX;
    if (needed.size > room) {
        return ab_fail(error, ABUT_OVER_LIMIT,
                       "the %s takes %llu bytes, and there is room for %llu", format->name,
                       (unsigned long long)needed.size, (unsigned long long)room);
    }
    if (buffer) {
        ab_writer out = {.bytes = buffer};
        put_u64(&out, read_little_endian((const uint8_t *)format->magic, MAGIC_BYTES));
        put_u32(&out, format->version);
        put_u64(&out, needed.size);
        put_content(&out, source);
        put_u64(&out, file_checksum(buffer, (size_t)out.size));
    }
    return ABUT_OK;
}

static abut_status check_header_and_checksum(const ab_format *format, const uint8_t *bytes,
                                             size_t size, abut_error *error) {
    const char *name = format->name;
    if (size > 0 && memcmp(bytes, format->magic, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0) {
        return ab_fail(error, ABUT_BAD_DATA, "not a %s: it does not begin with %s", name,
                       format->magic);
    }
    if (size < HEADER_BYTES + CHECKSUM_BYTES) {
        return ab_fail(error, ABUT_BAD_DATA, "%s: cut off after %u bytes", name, (unsigned)size);
    }
    unsigned version = (unsigned)read_little_endian(bytes + MAGIC_BYTES, 4);
    if (version == 0 || version > format->version) {
        return ab_fail(error, version ? ABUT_UNSUPPORTED : ABUT_BAD_DATA,
                       "%s: its format is version %u, and this release reads 1 to %u", name,
                       version, (unsigned)format->version);
    }
    unsigned long long stated = read_little_endian(bytes + SIZE_OFFSET, 8);
    if (stated != size) {
        return ab_fail(error, ABUT_BAD_DATA, "%s: %s: it has %llu bytes, and its header says %llu",
                       name, size < stated ? "cut off" : "too long", (unsigned long long)size,
                       stated);
    }
    if (file_checksum(bytes, size - CHECKSUM_BYTES) !=
        read_little_endian(bytes + size - CHECKSUM_BYTES, 8)) {
        return ab_fail(error, ABUT_BAD_DATA, "%s: corrupt: the checksum does not match", name);
    }
    return ABUT_OK;
}

ab_reader ab_reader_open(const ab_format *format, const void *bytes, size_t size,
                         abut_error *error) {
    ab_reader in = {.bytes = bytes, .subject = format->name, .error = error};
    in.status = check_header_and_checksum(format, bytes, size, error);
    if (reader_ok(&in)) {
        in.version = (uint32_t)read_little_endian(in.bytes + MAGIC_BYTES, 4);
        in.at = HEADER_BYTES;
        in.end = size - CHECKSUM_BYTES;
    }
    return in;
}
