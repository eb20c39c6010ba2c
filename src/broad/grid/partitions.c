// Divides a grid's items into partitions, by filter group.
//
// Greedy graph colouring: the largest group first, each into the first partition where it collides
// with nothing.
#include "broad/grid/partitions.h"

#include "base/bits.h"

// A smaller group is not split off: even piled up, its pairs cost less than searching one more
// partition.
enum { LEAST_PARTITION_ITEMS = 48 };

static uint32_t largest_group(const ab_groups *groups, ab_group_set among) {
    int largest = lowest_bit_64(among);
    for (; among; among &= among - 1) {
        int group = lowest_bit_64(among);
        largest = groups->sizes[group] > groups->sizes[largest] ? group : largest;
    }
    return (uint32_t)largest;
}

ab_partitions ab_partition_groups(const ab_groups *groups) {
    ab_partitions made = {.count = 1, .meets = {1}};
    if (!groups->of_item) {
        return made;
    }
    ab_group_set used = ab_groups_in_use(groups);
    ab_group_set held[AB_MOST_PARTITIONS] = {0}, met[AB_MOST_PARTITIONS] = {0};
    for (ab_group_set left = used; left;) {
        uint32_t group = largest_group(groups, left), part = 1;
        ab_group_set meets = groups->meets[group];
        left &= ~only_group(group);
        while (part < made.count && (meets & held[part])) {
            part++;
        }
        bool may_add = part < AB_MOST_PARTITIONS && groups->sizes[group] >= LEAST_PARTITION_ITEMS;
        if ((meets & only_group(group)) || (part == made.count && !may_add)) {
            part = 0;
        }
        made.count += part == made.count;
        made.of_group[group] = (uint8_t)part;
        held[part] |= only_group(group);
        met[part] |= meets;
    }
    for (uint32_t part = 0; part < made.count; part++) {
        made.meets[part] = 0;
        for (uint32_t other = 0; other < made.count; other++) {
            made.meets[part] |= (uint8_t)(((met[part] & held[other]) != 0) << other);
        }
    }
    return made;
}
