; As Clang 3.4 on a Mac spelt things. It prints "7 * 6 = 42, i8* 3" and exits with 5.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-a0:0:64-s0:64:64-n8:16:32:64-S128"
target triple = "x86_64-apple-macosx10.9.0"

%struct.Pair = type { i32, i32, i8*, void (i32)* }

@format = linker_private unnamed_addr constant [22 x i8] c"%d * %d = %d, i8* %d\0A\00", section "__TEXT,__cstring"
@count = global i32 0
@__stdoutp = external global i8*
@other = alias internal void ()* @start
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @start }]

define internal void @start() section "__TEXT,__StaticInit,regular,pure_instructions" {
  %1 = cmpxchg i32* @count, i32 0, i32 3 seq_cst
  %2 = add i32 %1, 0
  ret void
}

define void @make(%struct.Pair* noalias sret %result) #0 {
  %1 = getelementptr inbounds %struct.Pair* %result, i32 0, i32 0
  store i32 7, i32* %1, align 4, !tbaa !1
  %2 = getelementptr inbounds %struct.Pair* %result, i32 0, i32 1
  store i32 6, i32* %2, align 4
  ret void
}

define i32 @product(%struct.Pair* byval align 8 %pair) #0 {
  %1 = bitcast %struct.Pair* %pair to i32*
  %2 = load i32* %1, align 4 ; load i32* is left alone in a comment
  %3 = getelementptr i32* %1, i64 1
  %4 = load volatile i32* %3
  br label %5

; <label>:5                                       ; preds = %0
  %6 = mul nsw i32 %2, %4
  ret i32 %6
}

define i32 @main(i32 %argc, i8** %argv) #0 {
  %made = alloca %struct.Pair, align 8
  %copy = alloca %struct.Pair, align 8
  call void @make(%struct.Pair* sret %made)
  %1 = bitcast %struct.Pair* %copy to i8*
  %2 = bitcast %struct.Pair* %made to i8*
  call void @llvm.lifetime.start(i64 24, i8* %1)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %1, i8* %2, i64 24, i32 8, i1 false)
  %3 = invoke i32 @product(%struct.Pair* byval align 8 %copy)
          to label %print unwind label %failed

print:
  %4 = load i32* @count
  %5 = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([22 x i8]* @format, i32 0, i32 0), i32 7, i32 6, i32 %3, i32 %4)
  %6 = load i8** @__stdoutp
  %7 = call i32 @"\01_fflush$UNIX2003"(i8* %6)
  ret i32 5

failed:
  %8 = landingpad { i8*, i32 } personality i8* bitcast (i32 (...)* @personality to i8*)
          catch i8* null
  ret i32 1
}

define i32 @personality(...) {
  ret i32 0
}

declare i32 @printf(i8* nocapture, ...)
declare i32 @"\01_fflush$UNIX2003"(i8*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8* nocapture, i8* nocapture readonly, i64, i32, i1) nounwind
declare void @llvm.lifetime.start(i64, i8* nocapture) nounwind

attributes #0 = { nounwind ssp uwtable "no-frame-pointer-elim"="true" "probe-stack"="___chkstk_darwin" }

!llvm.ident = !{!0}

!0 = metadata !{metadata !"clang version 3.4"}
!1 = metadata !{metadata !"int", metadata !2}
!2 = metadata !{metadata !"Simple C/C++ TBAA"}
