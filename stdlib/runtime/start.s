# The first instructions of an executable. This stands in for the C compiler's crt1.o, which the
# user's machine may not have: it hands `main`, and what the kernel left on the stack, to libc.
        .text
        .globl  _start
_start:
        xorl    %ebp, %ebp                  # marks the outermost frame
        movq    %rdx, %r9                   # the dynamic loader's clean-up function
        popq    %rsi                        # argc
        movq    %rsp, %rdx                  # argv
        andq    $-16, %rsp
        pushq   %rax                        # keeps the stack aligned
        pushq   %rsp                        # the end of the stack
        xorl    %r8d, %r8d                  # no finaliser
        xorl    %ecx, %ecx                  # no initialiser
        leaq    program.main(%rip), %rdi    # the linker is told which function that is
        call    __libc_start_main@PLT
        hlt

        .section .note.GNU-stack,"",@progbits
