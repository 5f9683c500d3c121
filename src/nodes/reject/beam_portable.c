// The beam kernels in the compiler's own vectors, which every processor runs.
#include <stdint.h>

#define LANES 4
#define KERNEL

typedef float lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t bits __attribute__((vector_size(4 * LANES)));

static inline lanes choose(lanes mask, lanes yes, lanes no)
{
    bits is_set = (bits)mask >> 31;
    return (lanes)((is_set & (bits)yes) | (~is_set & (bits)no));
}

static inline lanes less(lanes a, lanes b)
{
    return (lanes)(a < b);
}

// This and the next give `b` if either is no number, as x86's instructions do.
static inline lanes least(lanes a, lanes b)
{
    return choose(less(a, b), a, b);
}

static inline lanes most(lanes a, lanes b)
{
    return choose(less(b, a), a, b);
}

static inline lanes either(lanes a, lanes b)
{
    return (lanes)((bits)a | (bits)b);
}

static inline unsigned signs(lanes mask)
{
    bits set = (bits)mask >> 31 & (bits){1, 2, 4, 8};
    return (unsigned)(set[0] | set[1] | set[2] | set[3]);
}

#include "nodes/reject/beam_lanes.h"

const ndl_beam_kernels ndl_portable_beams = {fill, pass, meets, may_meet};
