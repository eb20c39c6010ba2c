// The shortest move that frees a shape from a union of solids: the minimum translation vector.
#ifndef ABUT_NARROW_UNION_PUSH_OUT_H
#define ABUT_NARROW_UNION_PUSH_OUT_H

#include "narrow/union/piece_search.h"

// Finds the shortest push that frees `a` from all the solids at once, ignoring one-way solids. Sets
// `*source` to the solid that `a` touches after the push. The contact is `buried` if no push of at
// most `max_depth` frees `a`, or if the search is too much work. Two large concave shapes may get a
// push that is not the shortest: see deep_push_out.h.
abut_contact ab_solids_push_out(const ab_posed *a, const ab_solids *b, double max_depth,
                                ab_source *source);

// As ab_solids_push_out(), but the push is always the shortest, and `buried` always means that none
// of at most `range` frees `a`. Too much work is ABUT_OVER_LIMIT. `range` must be finite.
abut_contact ab_solids_nearest_free(const ab_posed *a, const ab_solids *b, double range);

struct ab_piece_pairs;
struct ab_curve_progress;

// Decides whether a push that frees `a` is acceptable. If `progress` is not null, the push lies on
// that curve of a Minkowski boundary. A filter that refuses the push then advances `progress` to
// the next place worth trying, or leaves `progress` unchanged to give up on the curve.
typedef bool (*ab_push_filter)(const ab_posed *a, const ab_solids *b, abut_vec push,
                               struct ab_curve_progress *progress);

// Finds the shortest push that `allows` accepts. A null `allows` accepts every push. `pairs` is
// uninitialized scratch space, which the caller provides so that it can reuse stack memory.
abut_contact ab_solids_push_out_if(const ab_posed *a, const ab_solids *b, double max_depth,
                                   ab_push_filter allows, struct ab_piece_pairs *pairs,
                                   ab_source *source);

#endif
