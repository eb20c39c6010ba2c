// Traces the outline between open cells and rock in one scan of the grid.
#include "cave_faces.h"

#include "allocate.h"

static void add(faces *list, size_t left, size_t top, size_t right, size_t bottom) {
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(box));
    list->items[list->count++] = (box){(float)left, (float)top, (float)right, (float)bottom};
}

// Visits each corner of the cells. Faces start and end only where the outline turns, and at such a
// corner the four cells around it are neither two equal rows nor two equal columns.
faces faces_of(const cave_scene *cave) {
    size_t side = (size_t)cave->side;
    faces list = {0};
    // For each x: where the current vertical face began.
    size_t *tops = allocate(side, sizeof *tops);
    for (size_t y = 1; y < side; y++) {
        const uint32_t *below = &cave->cells[y * side], *above = below - side;
        size_t left = 0;
        for (size_t x = 1; x < side; x++) {
            if (above[x - 1] - above[x] == below[x - 1] - below[x]) {
                continue;
            }
            if (above[x - 1] != below[x - 1]) {
                add(&list, left, y, x, y);
            }
            if (above[x - 1] != above[x]) {
                add(&list, x, tops[x], x, y);
            }
            left = x;
            tops[x] = y;
        }
    }
    free(tops);
    return list;
}
