// Divides a grid's items into partitions, by filter group.
//
// A large group whose items ignore each other, such as static bodies or bullets, gets a partition
// apart from the rest. It may share that with other such groups, if they ignore it too. No pairs
// are looked for within such a partition, so its items may pile up at no cost. Each partition costs
// a search against the others, so there are only a few.
#ifndef ABUT_BROAD_GRID_PARTITIONS_H
#define ABUT_BROAD_GRID_PARTITIONS_H

#include "broad/filter_groups.h"

// Partition 0 holds every group that was not split off.
typedef struct ab_partitions {
    uint32_t count;
    uint8_t of_group[AB_MOST_GROUPS];
    // For each partition, a bit for each that it may collide with.
    uint8_t meets[AB_MOST_PARTITIONS];
} ab_partitions;

ab_partitions ab_partition_groups(const ab_groups *groups);

#endif
