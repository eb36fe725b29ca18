; Debug information as LLVM 3.4 spelt it. The program exits with 9.
define i32 @main() {
  %x = alloca i32
  call void @llvm.dbg.declare(metadata !{i32* %x}, metadata !2), !dbg !1
  store i32 9, i32* %x, !dbg !1
  %1 = load i32* %x, align 4, !dbg !1
  ret i32 %1, !dbg !1
}

declare void @llvm.dbg.declare(metadata, metadata) nounwind readnone

!llvm.dbg.cu = !{!0}

!0 = metadata !{i32 786449, i32 12, metadata !"nine.c", i32 ()* @main} ; [ DW_TAG_compile_unit ]
!1 = metadata !{i32 2, i32 0, metadata !0, null}
!2 = metadata !{i32 786688, metadata !0, metadata !"x"}
