// Builds the tileset in Tiled's JSON format. The XML format has the same names, and is written from
// that.
#include "cli/trace/tiled_tileset.h"

#include "cli/output_file.h"
#include "cli/picture/picture.h"
#include "cli/report.h"
#include "cli/trace/relative_path.h"
#include "cli/trace/sheet_json.h"
#include "cli/trace/tileset_xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEGREES_PER_RADIAN 57.295779513082320877

// `form` is the key that says what the object is, or null for a rectangle. Takes over `value`.
static json_t *tiled_object(size_t id, abut_vec at, abut_vec size, double degrees, const char *form,
                            json_t *value) {
    json_t *object =
        json_pack("{sIsososososo}", "id", (json_int_t)id, "x", json_whole_or_real(at.x), "y",
                  json_whole_or_real(at.y), "width", json_whole_or_real(size.x), "height",
                  json_whole_or_real(size.y), "rotation", json_whole_or_real(degrees));
    if (form && json_object_set_new(object, form, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

// Tiled gives a circle or a capsule by its box, which it turns about the top-left corner.
static json_t *round_object(size_t id, abut_piece piece) {
    abut_vec from = piece.vertices[0], to = piece.vertices[piece.count - 1];
    abut_vec along = {to.x - from.x, to.y - from.y};
    double r = piece.radius, length = sqrt(along.x * along.x + along.y * along.y);
    const char *form = piece.count == 1 ? "ellipse" : "capsule";
    if (along.x == 0 || along.y == 0) {
        return tiled_object(id, (abut_vec){from.x - r, from.y - r},
                            (abut_vec){along.x + 2 * r, along.y + 2 * r}, 0, form, json_true());
    }
    abut_vec reach = {along.x / length * r, along.y / length * r};
    return tiled_object(id, (abut_vec){from.x - reach.x + reach.y, from.y - reach.y - reach.x},
                        (abut_vec){length + 2 * r, 2 * r}, abut_angle(along) * DEGREES_PER_RADIAN,
                        form, json_true());
}

static json_t *piece_object(size_t id, abut_piece piece) {
    abut_bounds box;
    if (piece_is_box(&piece, &box)) {
        return tiled_object(id, box.min, (abut_vec){box.max.x - box.min.x, box.max.y - box.min.y},
                            0, NULL, NULL);
    }
    if (piece.count < 3) {
        return round_object(id, piece);
    }
    json_t *points = json_array();
    for (const abut_vec *v = piece.vertices; v < piece.vertices + piece.count; v++) {
        points = json_appended(points, json_pack("{soso}", "x", json_whole_or_real(v->x), "y",
                                                 json_whole_or_real(v->y)));
    }
    return tiled_object(id, (abut_vec){0, 0}, (abut_vec){0, 0}, 0, "polygon", points);
}

// An empty tile is marked, since a tile with no shapes fills its cell in a solid layer.
static json_t *tile_json(size_t id, const abut_shape *shape) {
    if (abut_shape_piece_count(shape) == 0) {
        return json_pack("{sIs[{sssssb}]}", "id", (json_int_t)id, "properties", "name", "solid",
                         "type", "bool", "value", false);
    }
    json_t *objects = json_array();
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        objects = json_appended(objects, piece_object(i + 1, abut_shape_piece(shape, i)));
    }
    return json_pack("{sIs{sssssbsiso}}", "id", (json_int_t)id, "objectgroup", "type",
                     "objectgroup", "draworder", "index", "visible", true, "opacity", 1, "objects",
                     objects);
}

static json_t *tileset_json(const sheet *self, const char *image) {
    json_t *tiles = json_array();
    for (size_t i = 0; i < self->count; i++) {
        tiles = json_appended(tiles, tile_json(i, &self->frames[i].shape));
    }
    const char *slash = strrchr(image, '/'), *name = slash ? slash + 1 : image;
    const char *dot = strrchr(name, '.');
    return json_pack("{ssssss%sisisisisisisssisiso}", "type", "tileset", "version", "1.10", "name",
                     name, dot ? (size_t)(dot - name) : strlen(name), "tilewidth",
                     (int)self->frame_size.x, "tileheight", (int)self->frame_size.y, "margin",
                     (int)self->margin, "spacing", (int)self->spacing, "tilecount",
                     (int)self->count, "columns", (int)self->columns, "image", image, "imagewidth",
                     self->width, "imageheight", self->height, "tiles", tiles);
}

// Takes over `tileset`.
static bool save_tileset(json_t *tileset, const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = tileset ? open_memstream(&bytes, &size) : NULL;
    bool encoded = stream != NULL;
    if (stream && has_ending(path, ".tsx")) {
        write_tileset_xml(stream, tileset);
    } else if (stream) {
        encoded = json_dumpf(tileset, stream, JSON_INDENT(1) | JSON_ENSURE_ASCII) == 0 &&
                  fputc('\n', stream) != EOF;
    }
    json_decref(tileset);
    if (stream) {
        encoded = encoded && !ferror(stream);
        encoded = fclose(stream) == 0 && encoded;
    }
    if (!encoded) {
        report_out_of_memory();
    }
    bool written = encoded && output_file_write(path, bytes, size);
    free(bytes);
    return written;
}

bool write_tiled_tileset(const sheet *self, const char *path) {
    char *image = relative_path(self->path, path);
    bool named = image && xml_can_hold(image);
    if (image && !named) {
        report_error("%s: a tileset cannot name this image, whose path is not plain UTF-8 text",
                     self->path);
    }
    bool written = named && save_tileset(tileset_json(self, image), path);
    free(image);
    return written;
}
