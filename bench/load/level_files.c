// Writes the least of each format that the loader accepts.
#include "load/level_files.h"

#include "allocate.h"
#include "contenders/abut.h"

#include <abut/load.h>
#include <zlib.h>

_Static_assert(GRID_IDS <= 9, "an id is written as one digit, and packed as one byte");

static void write_rows(FILE *file, const id_grid *grid, const char *between_rows) {
    for (size_t i = 0; i < grid->side * grid->side; i++) {
        if (i > 0 && i % grid->side == 0) {
            fputs(between_rows, file);
        } else if (i > 0) {
            putc(',', file);
        }
        putc('0' + (int)grid->ids[i], file);
    }
}

static void write_base64(FILE *file, const uint8_t *bytes, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            putc(at + i <= size ? DIGITS[group >> (18 - 6 * i) & 63] : '=', file);
        }
    }
}

static const char TILED_END[] = "</data></layer></map>\n";

static void begin_tiled(FILE *file, size_t side, const char *encoding) {
    fprintf(file,
            "<map orientation='orthogonal' width='%zu' height='%zu' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' name='rock' tilewidth='16' tileheight='16' tilecount='%d'/>"
            "<layer name='Walls' width='%zu' height='%zu'><data %s>",
            side, side, GRID_IDS, side, side, encoding);
}

void write_tiled_zlib(FILE *file, const id_grid *grid) {
    size_t count = grid->side * grid->side;
    uLongf size = compressBound(4 * count);
    uint8_t *plain = allocate(count, 4), *packed = allocate(size, 1);
    for (size_t i = 0; i < count; i++) {
        plain[4 * i] = (uint8_t)grid->ids[i];
    }
    require(compress2(packed, &size, plain, 4 * count, Z_BEST_SPEED) == Z_OK, "zlib failed");
    begin_tiled(file, grid->side, "encoding='base64' compression='zlib'");
    write_base64(file, packed, size);
    fputs(TILED_END, file);
    free(plain);
    free(packed);
}

void write_tiled_csv(FILE *file, const id_grid *grid) {
    begin_tiled(file, grid->side, "encoding='csv'");
    write_rows(file, grid, ",\n");
    fputs(TILED_END, file);
}

void write_tiled_json(FILE *file, const id_grid *grid) {
    fprintf(file,
            "{\"width\":%zu,\"height\":%zu,\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{"
            "\"firstgid\":1}],"
            "\"layers\":[{\"name\":\"Walls\",\"type\":\"tilelayer\",\"data\":[",
            grid->side, grid->side);
    write_rows(file, grid, ",\n");
    fputs("]}]}\n", file);
}

void write_csv_grid(FILE *file, const id_grid *grid) { write_rows(file, grid, "\n"); }

void write_ldtk(FILE *file, const id_grid *grid) {
    fputs("{\"jsonVersion\":\"1.5.3\",\"defaultGridSize\":16,\"defs\":{\"tilesets\":[],\"layers\":["
          "{\"uid\":1,\"identifier\":\"Walls\",\"__type\":\"IntGrid\",\"intGridValues\":[",
          file);
    for (int id = 1; id <= GRID_IDS; id++) {
        fprintf(file, "%s{\"value\":%d}", id > 1 ? "," : "", id);
    }
    fprintf(file,
            "]}]},\"levels\":[{\"identifier\":\"Cave\",\"worldX\":0,\"worldY\":0,\"pxWid\":%zu,"
            "\"pxHei\":%zu,\"layerInstances\":[{\"__identifier\":\"Walls\",\"__type\":\"IntGrid\","
            "\"layerDefUid\":1,\"__gridSize\":16,\"__cWid\":%zu,\"__cHei\":%zu,\"intGridCsv\":[",
            16 * grid->side, 16 * grid->side, grid->side, grid->side);
    write_rows(file, grid, ",\n");
    fputs("]}]}]}\n", file);
}

void write_baked(FILE *file, const id_grid *grid) {
    char *text = NULL;
    size_t size = 0;
    FILE *tiled = or_exit(open_memstream(&text, &size));
    write_tiled_csv(tiled, grid);
    require(fclose(tiled) == 0, "out of memory");
    abut_error error = {0};
    abut_level *level = abut_level_load_bytes((abut_bytes){text, size}, NULL, NULL, &error);
    free(text);
    require(level && abut_level_bake(level, NULL, 0, &size, &error) == ABUT_OK, error.message);
    void *bytes = allocate(size, 1);
    require(abut_level_bake(level, bytes, size, NULL, &error) == ABUT_OK, error.message);
    fwrite(bytes, 1, size, file);
    free(bytes);
    abut_level_destroy(level);
}
