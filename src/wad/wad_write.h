// Saving a WAD whose first lumps are known before its last.
#ifndef NDL_WAD_WAD_WRITE_H
#define NDL_WAD_WAD_WRITE_H

#include "nodeline/file.h"
#include "nodeline/wad.h"

typedef struct ndl_wad_saver {
    const char *path;
    ndl_output *output; // To give up, discard this. It is NULL once finished.
    uint32_t saved;     // Lumps.
} ndl_wad_saver;

NDL_NODISCARD ndl_status ndl_wad_saver_open(const char *path, ndl_wad_saver *saver, ndl_error *err);

// Each call's lumps start with those of the last.
void ndl_wad_saver_advance(ndl_wad_saver *saver, const ndl_lump *lumps, uint32_t count);
NDL_NODISCARD ndl_status ndl_wad_saver_finish(ndl_wad_saver *saver, bool is_iwad,
                                              const ndl_lump *lumps, uint32_t count,
                                              ndl_error *err);

#endif
