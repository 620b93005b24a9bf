; *** IR Dump Before InstrProfilingLoweringPass on [module] ***
; ModuleID = 'src/walk.c'
source_filename = "src/walk.c"

@__llvm_profile_raw_version = hidden constant i64 72057594037927946, comdat
@__profn_walk = private constant [4 x i8] c"walk"
@__profn_src_walk.c_kind = private constant [15 x i8] c"src/walk.c;kind"

; A rotated loop, whose test "n > 0 && s < 9" has a select and stands twice.
define dso_local i32 @walk(i32 noundef %0, ptr %1) #0 !dbg !2 {
  call void @llvm.instrprof.increment(ptr @__profn_walk, i64 -77, i32 3, i32 1), !dbg !3
  %3 = icmp sgt i32 %0, 0, !dbg !4
  call void @llvm.instrprof.increment.step(ptr @__profn_walk, i64 -77, i32 3, i32 2, i64 %3), !dbg !4
  %4 = select i1 %3, i1 true, i1 false, !dbg !4
  br i1 %4, label %5, label %12, !dbg !4

5:                                                ; preds = %2
  br label %"loop body", !dbg !4

"loop body":                                      ; preds = %5, %"loop body"
  %6 = phi i32 [ 0, %5 ], [ %8, %"loop body" ]
  call void @llvm.instrprof.increment(ptr @__profn_walk, i64 -77, i32 3, i32 0), !dbg !5
    #dbg_value(i32 %6, !2, !DIExpression(), !5)
  %7 = tail call fastcc i32 @kind(i32 noundef %6), !dbg !5
  call void @llvm.instrprof.value.profile(ptr @__profn_walk, i64 -77, i64 %1, i32 0, i32 0), !dbg !6
  %8 = call i32 %1(ptr @kind, i32 %7), !dbg !6
  %9 = icmp sgt i32 %0, %8, !dbg !4
  call void @llvm.instrprof.increment.step(ptr @__profn_walk, i64 -77, i32 3, i32 2, i64 %9), !dbg !4
  %10 = select i1 %9, i1 %8, i1 false, !dbg !4
  br i1 %10, label %"loop body", label %11, !dbg !4

11:                                               ; preds = %"loop body"
  %x = phi i32 [ %8, %"loop body" ]
  br label %12, !dbg !4

12:                                               ; preds = %11, %2
  ret i32 0, !dbg !7
}

; Two cases with one target, and a counter on a critical edge.
define internal fastcc i32 @kind(i32 %0) !dbg !8 {
  call void @llvm.instrprof.increment(ptr @__profn_src_walk.c_kind, i64 5, i32 3, i32 0), !dbg !9
  switch i32 %0, label %3 [
    i32 1, label %2
    i32 2, label %4
  ], !dbg !9

2:
  call void @llvm.instrprof.increment(ptr @__profn_src_walk.c_kind, i64 5, i32 3, i32 1)
  br label %4

3:
  call void @llvm.instrprof.increment(ptr @__profn_src_walk.c_kind, i64 5, i32 3, i32 2)
  br label %6

4:
  %5 = call i32 @puts(ptr @.str.1), !dbg !10
  br label %6

6:
  ret i32 1, !dbg !10
}

declare i32 @puts(ptr)

attributes #0 = { nounwind }

!llvm.ident = !{!0}

!0 = !{!"clang"}
!1 = !DIFile(filename: "src/walk.c", directory: "/build", checksumkind: CSK_MD5, checksum: "aaaa")
!2 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 10)
!3 = !DILocation(line: 11, column: 3, scope: !2)
!4 = !DILocation(line: 12, column: 3, scope: !2)
!5 = !DILocation(line: 900, column: 5, scope: !12, inlinedAt: !13)
!6 = !DILocation(line: 14, column: 5, scope: !2)
!7 = !DILocation(line: 16, column: 3, scope: !2)
!8 = distinct !DISubprogram(name: "kind", scope: !1, file: !1, line: 2)
!9 = !DILocation(line: 3, column: 3, scope: !8)
!10 = !DILocation(line: 5, column: 3, scope: !8)
!11 = !DIFile(filename: "/usr/include/helper.h", directory: "")
!12 = distinct !DISubprogram(name: "helper", scope: !11, file: !11, line: 899)
!13 = distinct !DILocation(line: 13, column: 5, scope: !2)
