# What objects from a C compiler expect of its start files, which the user's machine may not have.
        .text
        .weak   atexit
        .hidden atexit
atexit:
        xorl    %esi, %esi
        leaq    __dso_handle(%rip), %rdx
        jmp     __cxa_atexit@PLT

        .macro  pointer name, target
        .weak   \name
        .hidden \name
\name:  .quad   \target
        .endm

        .data
        .balign 8
        pointer __dso_handle, __dso_handle
# gcc reaches the streams by a short offset, which in a shared object cannot lead to libc.
        pointer stdin, _IO_2_1_stdin_
        pointer stdout, _IO_2_1_stdout_
        pointer stderr, _IO_2_1_stderr_

        .section .note.GNU-stack,"",@progbits
