// The part of the iterator over near layers that is not inlined, since only maps with an index use
// it.
#include "tiles/storage/near_layers.h"

bool ab_near_layers_refill(ab_near_layers *nearby) {
    for (uint32_t word = nearby->word + 1; word < nearby->words; word++) {
        uint64_t found = candidates_in_word(&nearby->candidates, word);
        if (found) {
            nearby->word = word;
            nearby->waiting = found;
            return true;
        }
    }
    return false;
}
