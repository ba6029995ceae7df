MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* The stack lies below the session, so that an overflow faults instead of changing a model. */
  STACK : ORIGIN = 0x20000000, LENGTH = 8704
  RAM : ORIGIN = 0x20000000 + LENGTH(STACK), LENGTH = 16K - LENGTH(STACK)
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
