// Writes one square grid of tile ids as a file in each format that the loader reads.
#ifndef BENCH_LOAD_LEVEL_FILES_H
#define BENCH_LOAD_LEVEL_FILES_H

#include <stdint.h>
#include <stdio.h>

enum { GRID_IDS = 9 };

typedef struct id_grid {
    size_t side;
    uint32_t *ids; // Row by row. 0 is empty, and the others, up to GRID_IDS, are solid.
} id_grid;

void write_tiled_zlib(FILE *file, const id_grid *grid);
void write_tiled_csv(FILE *file, const id_grid *grid);
void write_tiled_json(FILE *file, const id_grid *grid);
void write_csv_grid(FILE *file, const id_grid *grid);
void write_ldtk(FILE *file, const id_grid *grid);
void write_baked(FILE *file, const id_grid *grid);

#endif
