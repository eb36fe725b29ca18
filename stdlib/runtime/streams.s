# An object from gcc reaches libc's streams by a short offset, which in a shared library cannot
# lead outside it. So that library gets pointers of its own.
        .macro  stream name
        .weak   \name
        .hidden \name
\name:  .quad   _IO_2_1_\name\()_
        .endm

        .data
        .balign 8
        stream  stdin
        stream  stdout
        stream  stderr

        .section .note.GNU-stack,"",@progbits
