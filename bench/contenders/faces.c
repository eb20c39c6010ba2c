#include "faces.h"

#include "allocate.h"

static void add(faces *list, size_t left, size_t top, size_t right, size_t bottom) {
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(box));
    list->items[list->count++] = (box){(float)left, (float)top, (float)right, (float)bottom};
}

// One pass over the corners of the cells. Faces start and end only where the outline turns, and
// there the four cells about a corner are neither two equal rows nor two equal columns.
faces faces_of(const cavern *cave) {
    size_t side = (size_t)cave->side;
    faces list = {0};
    size_t *tops = allocate(side, sizeof *tops); // Of the upright face on each line.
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
