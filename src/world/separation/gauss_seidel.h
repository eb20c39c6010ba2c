// The passes of separation over a crowd's links.
#ifndef ABUT_WORLD_SEPARATION_GAUSS_SEIDEL_H
#define ABUT_WORLD_SEPARATION_GAUSS_SEIDEL_H

#include "world/world.h"

// Moves the particles by the forces that their links start with, and sums up each member's load.
void ab_warm_start(const abut_world *world);

// Corrects the forces, and moves the particles to match.
void ab_sweep_links(const abut_world *world);

AB_INLINE ab_member_walls *walls_of(const ab_crowd *crowd, const ab_particle *particle) {
    return (ab_member_walls *)crowd->walls.items + (particle->walls - 1);
}

AB_INLINE void push_among_walls(const ab_crowd *crowd, ab_particle *particle, abut_vec push) {
    if (!particle->walls) {
        particle->move = vec_add(particle->move, push);
        return;
    }
    ab_member_walls *walls = walls_of(crowd, particle);
    walls->pushed = vec_add(walls->pushed, push);
    abut_vec allowed = fence_clamp(&walls->fence, walls->pushed);
    walls->refused = vec_sub(walls->pushed, allowed);
    particle->move = vec_add(walls->start, allowed);
}

#endif
