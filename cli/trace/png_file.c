// Checks the size in the file's header, and only then lets cairo decode it. The file is read once,
// so it may be a pipe.
#include "cli/trace/png_file.h"

#include "cli/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// The signature, and the length and name of the first chunk. The width and the height follow.
static const char png_start[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
enum { START_BYTES = sizeof png_start - 1 };

typedef struct png_source {
    FILE *file;
    unsigned char header[START_BYTES + 8];
    size_t header_given;
} png_source;

static cairo_status_t give_bytes(void *context, unsigned char *bytes, unsigned int count) {
    png_source *source = context;
    for (; count > 0 && source->header_given < sizeof source->header; count--) {
        *bytes++ = source->header[source->header_given++];
    }
    return fread(bytes, 1, count, source->file) == count ? CAIRO_STATUS_SUCCESS
                                                         : CAIRO_STATUS_READ_ERROR;
}

static uint64_t big_endian(const unsigned char *bytes) {
    return (uint64_t)bytes[0] << 24 | (uint64_t)bytes[1] << 16 | (uint64_t)bytes[2] << 8 | bytes[3];
}

static bool check_header(png_source *source, const char *path) {
    if (fread(source->header, sizeof source->header, 1, source->file) != 1 ||
        memcmp(source->header, png_start, START_BYTES) != 0) {
        report_error("%s: %s", path, ferror(source->file) ? strerror(errno) : "not a PNG image");
        return false;
    }
    uint64_t width = big_endian(source->header + START_BYTES);
    uint64_t height = big_endian(source->header + START_BYTES + 4);
    // Cairo's limit on a side is one less than a mask's.
    if (width >= ABUT_MAX_MASK_SIDE || height >= ABUT_MAX_MASK_SIDE ||
        width * height > ABUT_MAX_MASK_PIXELS) {
        report_error("%s: %" PRIu64 " x %" PRIu64
                     " pixels are past the limit of %d a side and %d in all",
                     path, width, height, ABUT_MAX_MASK_SIDE - 1, ABUT_MAX_MASK_PIXELS);
        return false;
    }
    return true;
}

cairo_surface_t *read_png_file(const char *path) {
    png_source source = {.file = fopen(path, "rb")};
    if (!source.file) {
        report_error("%s: %s", path, strerror(errno));
        return NULL;
    }
    cairo_surface_t *image = check_header(&source, path)
                                 ? cairo_image_surface_create_from_png_stream(give_bytes, &source)
                                 : NULL;
    fclose(source.file);
    if (image && cairo_surface_status(image) != CAIRO_STATUS_SUCCESS) {
        // Cairo reports most damage as a lack of memory, so its own words would mislead.
        report_error("%s: cannot decode: the PNG is damaged, or memory ran out", path);
        cairo_surface_destroy(image);
        return NULL;
    }
    return image;
}
