// A fuzz target for each parser. Whatever a parser accepts is then built, drawn or played.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "nodeline/game.h"

// Returns whether the input was accepted. Aborts if the library breaks a promise.
typedef bool fuzz_function(ndl_bytes input);

typedef struct fuzz_target {
    const char *name;
    fuzz_function *run;
} fuzz_target;

// The last has no name.
extern const fuzz_target fuzz_targets[];

// ---- levels.c ----

fuzz_function fuzz_wad, fuzz_map, fuzz_nodes, fuzz_udmf, fuzz_pictures;
fuzz_function fuzz_dehacked, fuzz_demo, fuzz_save;

// A map with every monster, as a game of its own. It lasts until the program ends.
const ndl_content *fuzz_zoo(void);

// ---- boom_lumps.c ----

fuzz_function fuzz_boom_lumps;

// ---- language.c ----

fuzz_function fuzz_language;

// ---- rule_sets.c ----

fuzz_function fuzz_rule_sets;

// ---- checker.c ----

fuzz_function fuzz_checker;

// ---- streams.c ----

// The first two bytes are the size to expand to, and for implode the third is its variant.
fuzz_function fuzz_implode, fuzz_shrink;
fuzz_function fuzz_music, fuzz_sound, fuzz_map_info, fuzz_text;

// ---- packets.c ----

// A run of steps in a game between a host and a guest. Each is a byte that is one of these, then
// for a packet its length and its bytes.
enum { FUZZ_PLAY_ON, FUZZ_TO_HOST, FUZZ_TO_GUEST, FUZZ_FROM_STRANGER, FUZZ_STEP_KINDS };
fuzz_function fuzz_packets;

// The steps of an honest game, in which each packet comes twice. The caller frees them.
ndl_buffer fuzz_honest_packets(void);

#endif
