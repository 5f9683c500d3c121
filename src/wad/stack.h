// Handing WADs over to a stack.
#ifndef NDL_WAD_STACK_H
#define NDL_WAD_STACK_H

#include "nodeline/stack.h"

// Makes the stack close all its WADs when it is closed.
void ndl_stack_take_ownership(ndl_stack *stack);

#endif
