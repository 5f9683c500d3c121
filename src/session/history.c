#include "session/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// The level's geometry is shared, but its objects, sectors, specials and blocks are not.
static size_t size_of(const ndl_game *game)
{
    enum { PER_SECTOR = 128, PER_LINE = 32, FIXED = 16 << 10 };
    const ndl_world *world = ndl_game_world(game);
    uint32_t slots;
    ndl_world_objects(world, &slots);
    return FIXED + 2 * sizeof(ndl_object) * slots +
           (size_t)PER_SECTOR * ndl_world_map(world)->sector_count +
           (size_t)PER_LINE * ndl_world_map(world)->line_count;
}

void ndl_history_add(ndl_history *history, const ndl_game *game)
{
    if (ndl_grow(&history->games, &history->capacity, history->count + 1, sizeof(ndl_game *)) &&
        !ndl_game_copy(game, &history->games[history->count], NULL))
        history->bytes += size_of(history->games[history->count++]);
}

void ndl_history_remove(ndl_history *history, size_t place)
{
    ndl_game **at = history->games + place;
    history->bytes -= size_of(*at);
    ndl_game_free(*at);
    memmove(at, at + 1, (--history->count - place) * sizeof(ndl_game *));
}

void ndl_history_clear(ndl_history *history)
{
    while (history->count)
        ndl_history_remove(history, history->count - 1);
    free(history->games);
    *history = (ndl_history){0};
}
