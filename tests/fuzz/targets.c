#include "fuzz/targets.h"

const fuzz_target fuzz_targets[] = {
    {"wad", fuzz_wad},
    {"map", fuzz_map},
    {"nodes", fuzz_nodes},
    {"udmf", fuzz_udmf},
    {"pictures", fuzz_pictures},
    {"implode", fuzz_implode},
    {"shrink", fuzz_shrink},
    {"dehacked", fuzz_dehacked},
    {"demo", fuzz_demo},
    {"save", fuzz_save},
    {"music", fuzz_music},
    {"sound", fuzz_sound},
    {"packets", fuzz_packets},
    {"checker", fuzz_checker},
    {"text", fuzz_text},
    {"map_info", fuzz_map_info},
    {"boom_lumps", fuzz_boom_lumps},
    {"language", fuzz_language},
    {"rule_sets", fuzz_rule_sets},
    {0},
};
