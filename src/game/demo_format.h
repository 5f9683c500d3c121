// The headers and footers of demos.
#ifndef NDL_GAME_DEMO_FORMAT_H
#define NDL_GAME_DEMO_FORMAT_H

#include "base/reader.h"
#include "base/writer.h"
#include "defs/profile.h"
#include "nodeline/demo.h"

enum { NDL_DEMO_END = 0x80 };

static inline bool ndl_is_raven_demo(const ndl_rules *rules)
{
    const ndl_profile *profile = ndl_profile_of_level(rules->complevel);
    return profile && profile->quirks->raven_demos;
}

// Raven's end with a byte for looking and flying, and one for an artifact.
static inline size_t ndl_demo_command_size(const ndl_demo *demo)
{
    return (ndl_is_raven_demo(&demo->rules) ? 6U : 4U) + demo->has_fine_turns;
}

static inline void ndl_pack_extras(const ndl_command *command, uint8_t bytes[2])
{
    bytes[0] = (uint8_t)((command->look & 15) | (command->fly & 15) << 4);
    bytes[1] = command->artifact;
}

static inline void ndl_unpack_extras(const uint8_t bytes[2], ndl_command *command)
{
    command->look = (int8_t)(((bytes[0] & 15) ^ 8) - 8);
    command->fly = (int8_t)((bytes[0] >> 4 ^ 8) - 8);
    command->artifact = bytes[1];
}

// ---- demo_header.c ----

// Fills in the rules, the viewpoint and the kind of turns, and leaves the reader at the first tic.
NDL_NODISCARD ndl_status ndl_read_demo_header(ndl_reader *r, ndl_demo *demo, ndl_error *err);

void ndl_write_demo_header(ndl_writer *w, const ndl_demo *demo);

// ---- demo_footer.c ----

// From what follows the end marker. Anything that is not understood is passed over.
void ndl_read_demo_footer(ndl_bytes rest, ndl_demo *demo);

// Writes nothing unless there are rules that the header cannot hold.
void ndl_write_demo_footer(ndl_writer *w, const ndl_rules *rules);

#endif
