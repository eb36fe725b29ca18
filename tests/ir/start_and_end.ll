; Prints one letter at each step of a program's life, in the order of the alphabet.
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @b, ptr null }, { i32, ptr, ptr } { i32 101, ptr @a, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 101, ptr @g, ptr null }, { i32, ptr, ptr } { i32 200, ptr @f, ptr null }]
@__dso_handle = external hidden global i8
@letter = thread_local global i32 99

declare dso_local i32 @putchar(i32)
declare i32 @atexit(ptr)
declare i32 @__cxa_atexit(ptr, ptr, ptr)

define void @a() { call i32 @putchar(i32 97)  ret void }
define void @b() { call i32 @putchar(i32 98)  ret void }
define void @d() { call i32 @putchar(i32 100) ret void }
define void @e() { call i32 @putchar(i32 101) ret void }
define void @f() { call i32 @putchar(i32 102) ret void }
define void @g() { call i32 @putchar(i32 103) ret void }

define internal fastcc void @main() {
  call i32 @__cxa_atexit(ptr @e, ptr null, ptr @__dso_handle)
  call i32 @atexit(ptr @d)
  %place = call ptr @llvm.threadlocal.address(ptr @letter)
  %c = load i32, ptr %place
  call i32 @putchar(i32 %c)
  ret void
}
