// What the library's own writers may do to an ndl_output, besides appending to it.
#ifndef NDL_PLATFORM_OUTPUT_H
#define NDL_PLATFORM_OUTPUT_H

#include "nodeline/file.h"

// False for a pipe or a device, where what is written cannot be taken back.
bool ndl_output_is_draft(const ndl_output *output);

// Has another thread flush a draft to the disk, if enough has been written and the last flush is
// over. The commit then has little to wait for.
void ndl_output_flush_ahead(ndl_output *output);

// Overwrites the first bytes of a draft. Nothing may be written after this.
void ndl_output_rewrite_start(ndl_output *output, const void *data, size_t size);

#endif
