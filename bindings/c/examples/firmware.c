/* Runs the sessions on a Cortex-M4F, with no operating system and no C library, and sends their log to the UART. The
 * board is Arm's MPS2 with the AN386 image. */

#include <stdint.h>

#include "session.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_DIVIDER REGISTER(0x40004010)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)
#define RESET_CONTROL REGISTER(0xe000ed0c)

/* From firmware.ld. */
extern uint32_t stack_top[], data_load[], data_start[], data_end[], zeros_end[];

static void put(char letter) {
    UART_DATA = (uint8_t)letter;
    while (UART_STATE & 1) {}
}

/* Asks for a reset, which ends QEMU under -no-reboot. */
static _Noreturn void stop(const char *last_words) {
    while (*last_words) put(*last_words++);
    RESET_CONTROL = 0x05fa0004;
    for (;;) {}
}

/* The one function that the library needs of C. */
_Noreturn void abort(void) { stop("aborted\n"); }

_Noreturn void reset(void) {
    /* The floating-point unit is off at first. */
    COPROCESSOR_ACCESS |= 0xfu << 20;
    __asm__ volatile("dsb; isb");
    const uint32_t *initial = data_load;
    for (uint32_t *word = data_start; word < zeros_end; word++) *word = word < data_end ? *initial++ : 0;
    UART_DIVIDER = 25000000 / 115200;
    UART_CONTROL = 1;
    stop(run_sessions(put) ? "" : "a call failed\n");
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} VECTORS = {stack_top, {reset, abort, abort}};
