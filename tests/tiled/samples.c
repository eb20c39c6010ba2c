// Writes the samples as TMX text, and draws their tile images with Cairo.
#include "samples.h"

#include "support/check.h"

#include <cairo.h>
#include <stdio.h>
#include <string.h>

enum { TILESETS = 10, SIDE = 16, FLAG_SHIFT = 28 };

static const struct {
    int width, height, offset_x, offset_y;
    const char *alignment;
    bool collection;
} tilesets[TILESETS] = {
    {32, 16, 0, 0, "unspecified", false}, {24, 40, 0, 0, "topleft", false},
    {16, 16, 5, -3, "top", false},        {48, 24, -6, 4, "topright", true},
    {12, 20, 0, 0, "left", true},         {32, 32, 3, 7, "center", false},
    {20, 12, 0, 0, "right", false},       {16, 28, -2, 0, "bottomleft", true},
    {28, 28, 0, 0, "bottom", false},      {24, 16, 4, 2, "bottomright", false},
};

static FILE *create_file(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    return file;
}

// Draws an L and a dot. The picture has no symmetry, so any wrong flip or turn shows.
static void write_image(const char *path, int width, int height) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *pen = cairo_create(image);
    cairo_rectangle(pen, 0, 0, 4, height);
    cairo_rectangle(pen, 0, height - 5, width - 2, 5);
    cairo_rectangle(pen, width - 4, 1, 4, 3);
    cairo_fill(pen);
    assert_int_equal(cairo_surface_write_to_png(image, path), CAIRO_STATUS_SUCCESS);
    cairo_destroy(pen);
    cairo_surface_destroy(image);
}

static void write_tileset(int index) {
    int width = tilesets[index].width, height = tilesets[index].height;
    bool collection = tilesets[index].collection;
    char path[32], image[96];
    snprintf(path, sizeof path, "%d.png", index);
    write_image(path, width, height);
    snprintf(image, sizeof image, "<image source='%s' width='%d' height='%d'/>", path, width,
             height);
    snprintf(path, sizeof path, "%d.tsx", index);
    FILE *file = create_file(path);
    fprintf(file,
            "<tileset name='%d' tilewidth='%d' tileheight='%d' objectalignment='%s'>\n"
            "<tileoffset x='%d' y='%d'/>%s\n<tile id='0'>%s<objectgroup>\n",
            index, collection ? 64 : width, collection ? 64 : height, tilesets[index].alignment,
            tilesets[index].offset_x, tilesets[index].offset_y, collection ? "" : image,
            collection ? image : "");
    fprintf(file,
            "<object x='0' y='%d'><polygon points='0,0 0,%d 4,%d 4,-5 %d,-5 %d,0'/></object>\n",
            height, -height, -height, width - 2, width - 2);
    fprintf(file, "<object x='%d' y='1' width='3' height='4' rotation='90'/>\n", width);
    fputs("</objectgroup></tile></tileset>\n", file);
    fclose(file);
}

void write_tilesets(void) {
    for (int i = 0; i < TILESETS; i++) {
        write_tileset(i);
    }
    FILE *file = create_file("thing.tx");
    fputs("<template><tileset firstgid='1' source='3.tsx'/>\n"
          "<object gid='2147483649' width='24' height='36' rotation='20'/></template>\n",
          file);
    fclose(file);
}

// Writes cells that cycle through every pair of a tileset and a set of flags. Unless `dense`, the
// tiles have empty cells between them, so that few large tiles overlap.
static void write_cells(FILE *file, int side, bool dense) {
    unsigned count = 0;
    for (int i = 0; i < side * side; i++) {
        unsigned gid = 0;
        if (dense || (i % 2 == 0 && i / side % 3 != 1)) {
            gid = (count % TILESETS + 1) | (count / TILESETS % 16) << FLAG_SHIFT;
            count++;
        }
        fprintf(file, "%s%u", i ? "," : "", gid);
    }
}

static void write_tile_objects(FILE *file) {
    static const int angles[] = {0, 0, 90, 33, -140};
    for (int i = 0; i < 81; i++) {
        int tileset = i % TILESETS, round = i / TILESETS;
        fprintf(file, "<object id='%d' x='%d' y='%d' ", i + 1, 30 + i % 9 * 37, 30 + i / 9 * 37);
        if (i % 27 == 26) {
            fputs("template='thing.tx'/>\n", file);
            continue;
        }
        fprintf(file, "gid='%u' rotation='%d' ", (unsigned)(tileset + 1) | (unsigned)round << 29,
                angles[(i + round) % 5]);
        if (i % 3 != 0) {
            fprintf(file, "width='%d' height='%d'", tilesets[tileset].width * (i % 3 + 1) / 2,
                    tilesets[tileset].height * 3 / 2);
        }
        fputs("/>\n", file);
    }
}

static void write_shapes(FILE *file) {
    static const char *const forms[] = {"", "<ellipse/>",
                                        "<polygon points='0,0 40,-10 20,10 45,35 -5,30'/>"};
    for (int i = 0; i < 12; i++) {
        fprintf(file,
                "<object id='%d' x='%d' y='%d' width='%d' height='30' rotation='%d'>%s</object>\n",
                i + 1, 50 + i % 3 * 100, 40 + i / 3 * 80, i % 2 ? 30 : 44, i / 3 * 50,
                forms[i % 3]);
    }
}

void write_sample(const char *path, const char *grid, sample_content content) {
    enum { MAP_SIDE = 22 };
    FILE *file = create_file(path);
    fprintf(file, "<map version='1.8' %s width='%d' height='%d' infinite='%d'>\n", grid, MAP_SIDE,
            content == SAMPLE_CHUNKS ? SIDE : MAP_SIDE + 1, content == SAMPLE_CHUNKS);
    for (int i = 0; i < TILESETS; i++) {
        fprintf(file, "<tileset firstgid='%d' source='%d.tsx'/>\n", i + 1, i);
    }
    if (content == SAMPLE_CHUNKS) {
        // Tiled 1.8 crops its picture of an infinite isometric map correctly only if the chunk
        // covers exactly the map's rows, so there the chunk starts at row 0.
        fprintf(file,
                "<layer name='solid' width='16' height='16'><data encoding='csv'>"
                "<chunk x='-16' y='%d' width='16' height='16'>",
                strstr(grid, "isometric") ? 0 : -32);
        write_cells(file, SIDE, true);
        fputs("</chunk></data></layer></map>\n", file);
        fclose(file);
        return;
    }
    fprintf(file, "<group offsetx='%d' offsety='%d'>\n", SAMPLE_OFFSET_X - 3, SAMPLE_OFFSET_Y + 2);
    if (content == SAMPLE_CELLS) {
        fprintf(file,
                "<layer name='solid' offsetx='3' offsety='-2' width='%d' height='%d'>"
                "<data encoding='csv'>",
                MAP_SIDE, MAP_SIDE);
        write_cells(file, MAP_SIDE, false);
        fputs("</data></layer>\n", file);
    } else {
        fputs("<objectgroup name='solid' offsetx='3' offsety='-2'>\n", file);
        (content == SAMPLE_SHAPES ? write_shapes : write_tile_objects)(file);
        fputs("</objectgroup>\n", file);
    }
    fputs("</group></map>\n", file);
    fclose(file);
}
