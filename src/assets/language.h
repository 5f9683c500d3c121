// ZDoom's LANGUAGE lump, in which Heretic's WADs name their maps and items and tell their stories.
#ifndef NDL_ASSETS_LANGUAGE_H
#define NDL_ASSETS_LANGUAGE_H

#include "nodeline/defs.h"
#include "nodeline/stack.h"

// Sets a named text for each English entry. The lump is another port's, so what is not understood
// is passed over in silence.
NDL_NODISCARD ndl_status ndl_read_language(const ndl_stack *stack, ndl_defs *defs, ndl_error *err);

#endif
