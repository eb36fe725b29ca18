# libc leaves `atexit` to an archive that comes with a C compiler, which the user may not have.
        .text
        .globl  atexit
        .hidden atexit
atexit:
        xorl    %esi, %esi
        leaq    __dso_handle(%rip), %rdx
        jmp     __cxa_atexit@PLT

        .data
        .balign 8
        .weak   __dso_handle
        .hidden __dso_handle
__dso_handle:
        .quad   __dso_handle

        .section .note.GNU-stack,"",@progbits
