// The titles of the commercial games' maps, which their IWADs have only as pictures.
#include "base/memory.h"
#include "ui/doom/doom.h"
#include "ui/words.h"

enum { MAPS_IN_EPISODE = 9 };

// clang-format off
static const char *const doom[] = {
    "Hangar", "Nuclear Plant", "Toxin Refinery", "Command Control", "Phobos Lab",
    "Central Processing", "Computer Station", "Phobos Anomaly", "Military Base",
    "Deimos Anomaly", "Containment Area", "Refinery", "Deimos Lab", "Command Center",
    "Halls of the Damned", "Spawning Vats", "Tower of Babel", "Fortress of Mystery",
    "Hell Keep", "Slough of Despair", "Pandemonium", "House of Pain", "Unholy Cathedral",
    "Mt. Erebus", "Limbo", "Dis", "Warrens", "Hell Beneath", "Perfect Hatred",
    "Sever the Wicked", "Unruly Evil", "They Will Repent", "Against Thee Wickedly",
    "And Hell Followed", "Unto the Cruel", "Fear"};
static const char *const doom2[] = {
    "Entryway", "Underhalls", "The Gantlet", "The Focus", "The Waste Tunnels", "The Crusher",
    "Dead Simple", "Tricks and Traps", "The Pit", "Refueling Base", "'O' of Destruction!",
    "The Factory", "Downtown", "The Inmost Dens", "Industrial Zone", "Suburbs", "Tenements",
    "The Courtyard", "The Citadel", "Gotcha!", "Nirvana", "The Catacombs", "Barrels o' Fun",
    "The Chasm", "Bloodfalls", "The Abandoned Mines", "Monster Condo", "The Spirit World",
    "The Living End", "Icon of Sin", "Wolfenstein", "Grosse"};
static const char *const tnt[] = {
    "System Control", "Human BBQ", "Power Control", "Wormhole", "Hanger", "Open Season",
    "Prison", "Metal", "Stronghold", "Redemption", "Storage Facility", "Crater",
    "Nukage Processing", "Steel Works", "Dead Zone", "Deepest Reaches", "Processing Area",
    "Mill", "Shipping/Respawning", "Central Processing", "Administration Center", "Habitat",
    "Lunar Mining Project", "Quarry", "Baron's Den", "Ballistyx", "Mount Pain", "Heck",
    "River Styx", "Last Call", "Pharaoh", "Caribbean"};
static const char *const plutonia[] = {
    "Congo", "Well of Souls", "Aztec", "Caged", "Ghost Town", "Baron's Lair", "Caughtyard",
    "Realm", "Abattoire", "Onslaught", "Hunted", "Speed", "The Crypt", "Genesis",
    "The Twilight", "The Omen", "Compound", "Neurosphere", "NME", "The Death Domain", "Slayer",
    "Impossible Mission", "Tombstone", "The Final Frontier", "The Temple of Darkness", "Bunker",
    "Anti-Christ", "The Sewers", "Odyssey of Noises", "The Gateway of Hell", "Cyberden",
    "Go 2 It"};
// clang-format on

// Only the commercial IWADs' own maps go by these names.
const char *ndl_doom_level_name(const ndl_content *content, int32_t episode, int32_t map)
{
    const ndl_wad *iwad = ndl_stack_iwad(ndl_content_stack(content));
    if (!ndl_is_iwad_map(content, episode, map) || ndl_wad_find(iwad, "FREEDOOM") ||
        !ndl_wad_find(iwad, "TITLEPIC"))
        return NULL;
    char half = *ndl_final_doom_prefix(content);
    uint32_t place = (uint32_t)map - 1;
    if (ndl_content_edition(content) >= NDL_EDITION_DOOM2)
        return place < NDL_COUNT(doom2) ? (half == 'T'   ? tnt
                                           : half == 'P' ? plutonia
                                                         : doom2)[place]
                                        : NULL;
    uint32_t first = (uint32_t)(episode - 1) * MAPS_IN_EPISODE;
    return place < MAPS_IN_EPISODE && first < NDL_COUNT(doom) ? doom[first + place] : NULL;
}
