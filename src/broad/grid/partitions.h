// Splitting a grid's items by group.
//
// A large group that does not meet itself, such as static bodies or bullets, is filed apart from
// the rest, along with any others like it that it does not meet either. Such a partition is never
// searched within, however its items pile up. Each one costs a search across to the others, so
// there are only a few.
#ifndef ABUT_BROAD_GRID_PARTITIONS_H
#define ABUT_BROAD_GRID_PARTITIONS_H

#include "broad/filter_groups.h"

// Partition 0 has all that is not split off.
typedef struct ab_partitions {
    uint32_t count;
    uint8_t of_group[AB_MOST_GROUPS];
    uint8_t meets[AB_MOST_PARTITIONS]; // A bit for each partition.
} ab_partitions;

ab_partitions ab_partition_groups(const ab_groups *groups);

#endif
