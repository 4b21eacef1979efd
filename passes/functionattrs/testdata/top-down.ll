; RUN: opt -S -passes=rpo-function-attrs %s | FileCheck %s

declare void @unknown(ptr)

; CHECK: define void @main() [[NORECURSE:#[0-9]+]]
define void @main() norecurse {
  call void @child()
  call void @visible()
  call void @unknown(ptr @address_taken)
  ret void
}

; CHECK: @child() [[NORECURSE]]
define internal void @child() {
  call void @grandchild()
  call void @recursive()
  ret void
}

; CHECK: @grandchild() [[NORECURSE]]
define internal void @grandchild() {
  call void @unknown(ptr null)
  ret void
}

; CHECK: @recursive() {
define internal void @recursive() {
  call void @recursive()
  ret void
}

; CHECK: @visible() {
define void @visible() {
  ret void
}

; CHECK: @address_taken() {
define internal void @address_taken() {
  ret void
}

; CHECK: attributes [[NORECURSE]] = { norecurse }
