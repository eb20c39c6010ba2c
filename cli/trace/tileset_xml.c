// Most members of a JSON object become attributes of the same name.
#include "cli/trace/tileset_xml.h"

#include "cli/printable_text.h"

#include <string.h>

bool xml_can_hold(const char *text) {
    for (const char *c = text; *c; c += utf8_character_size(c)) {
        if ((unsigned char)*c < ' ' || utf8_character_size(c) == 0) {
            return false;
        }
    }
    return !strstr(text, "\xEF\xBF\xBE") && !strstr(text, "\xEF\xBF\xBF"); // U+FFFE and U+FFFF.
}

static void write_attribute(FILE *stream, const char *name, const json_t *value) {
    fprintf(stream, " %s=\"", name);
    if (json_is_number(value)) {
        fprintf(stream, "%.17g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "true" : "false", stream);
    }
    for (const char *c = json_string_value(value); c && *c; c++) {
        if (strchr("&<>\"'", *c)) {
            fprintf(stream, "&#%d;", *c);
        } else {
            fputc(*c, stream);
        }
    }
    fputc('"', stream);
}

// Writes the start of a tag, and then the members that the null-terminated `keys` name.
static void write_tag(FILE *stream, const char *start, const json_t *object,
                      const char *const *keys) {
    fputs(start, stream);
    for (; *keys; keys++) {
        write_attribute(stream, *keys, json_object_get(object, *keys));
    }
}

#define WRITE_TAG(stream, start, object, ...)                                                      \
    write_tag(stream, start, object, (const char *const[]){__VA_ARGS__, NULL})

static void write_object(FILE *stream, const json_t *object) {
    const json_t *points = json_object_get(object, "polygon");
    WRITE_TAG(stream, "   <object", object, "id", "x", "y", "width", "height", "rotation");
    if (points) {
        fputs("><polygon points=\"", stream);
        for (size_t i = 0; i < json_array_size(points); i++) {
            const json_t *point = json_array_get(points, i);
            fprintf(stream, "%s%.17g,%.17g", i ? " " : "",
                    json_number_value(json_object_get(point, "x")),
                    json_number_value(json_object_get(point, "y")));
        }
        fputs("\"/></object>\n", stream);
    } else if (json_object_get(object, "ellipse")) {
        fputs("><ellipse/></object>\n", stream);
    } else {
        fputs(json_object_get(object, "capsule") ? "><capsule/></object>\n" : "/>\n", stream);
    }
}

static void write_tile(FILE *stream, const json_t *tile) {
    const json_t *objects = json_object_get(json_object_get(tile, "objectgroup"), "objects");
    WRITE_TAG(stream, " <tile", tile, "id");
    if (!objects) {
        WRITE_TAG(stream, ">\n  <properties><property",
                  json_array_get(json_object_get(tile, "properties"), 0), "name", "type", "value");
        fputs("/></properties>\n </tile>\n", stream);
        return;
    }
    fputs(">\n  <objectgroup draworder=\"index\">\n", stream);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        write_object(stream, json_array_get(objects, i));
    }
    fputs("  </objectgroup>\n </tile>\n", stream);
}

void write_tileset_xml(FILE *stream, const json_t *tileset) {
    WRITE_TAG(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tileset", tileset, "version",
              "name", "tilewidth", "tileheight", "margin", "spacing", "tilecount", "columns");
    fputs(">\n <image", stream);
    write_attribute(stream, "source", json_object_get(tileset, "image"));
    write_attribute(stream, "width", json_object_get(tileset, "imagewidth"));
    write_attribute(stream, "height", json_object_get(tileset, "imageheight"));
    fputs("/>\n", stream);
    const json_t *tiles = json_object_get(tileset, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        write_tile(stream, json_array_get(tiles, i));
    }
    fputs("</tileset>\n", stream);
}
