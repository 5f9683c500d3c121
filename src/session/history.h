// Copies of a game from earlier tics, for rewinding and for seeking in demos.
#ifndef NDL_SESSION_HISTORY_H
#define NDL_SESSION_HISTORY_H

#include "nodeline/game.h"

#define NDL_HISTORY_BYTES ((size_t)512 << 20)

// Oldest first. A zeroed struct is empty.
typedef struct ndl_history {
    ndl_game **games;
    size_t count, capacity;
    size_t bytes; // An estimate.
} ndl_history;

// Without the memory for it, the copy is left out.
void ndl_history_add(ndl_history *history, const ndl_game *game);

void ndl_history_remove(ndl_history *history, size_t place);
void ndl_history_clear(ndl_history *history);

#endif
