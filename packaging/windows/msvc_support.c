// What a static libpng that Microsoft's compiler built expects from its runtime.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

uintptr_t __security_cookie = 0x2B992DDFA232;
int __isa_available; // 0: only what every x86-64 processor has.
int _fltused;

// The first must keep every register. The last tells an unwinder to go on.
__asm__(".text\n"
        ".globl __security_check_cookie, __report_rangecheckfailure, __GSHandlerCheck\n"
        "__security_check_cookie:\n"
        "    cmp __security_cookie(%rip), %rcx\n"
        "    jne __report_rangecheckfailure\n"
        "    ret\n"
        "__report_rangecheckfailure:\n"
        "    ud2\n"
        "__GSHandlerCheck:\n"
        "    mov $1, %eax\n"
        "    ret\n");

static int print(uint64_t options, FILE *stream, const char *format, void *locale, va_list args)
{
    (void)options, (void)locale;
    return vfprintf(stream, format, args);
}

int (*__imp___stdio_common_vfprintf)(uint64_t, FILE *, const char *, void *, va_list) = print;
