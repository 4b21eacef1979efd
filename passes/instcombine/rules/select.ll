; Selects that are arithmetic, and the intrinsics for least, greatest and absolute value.

; !a ? x : y becomes a ? y : x
define i8 @src_select_of_not(i1 %a, i8 %x, i8 %y) {
  %not = xor i1 %a, true
  %sel = select i1 %not, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_of_not(i1 %a, i8 %x, i8 %y) {
  %sel = select i1 %a, i8 %y, i8 %x
  ret i8 %sel
}

; a ? false : true becomes !a
define i1 @src_select_false_true(i1 %a) {
  %sel = select i1 %a, i1 false, i1 true
  ret i1 %sel
}
define i1 @tgt_select_false_true(i1 %a) {
  %not = xor i1 %a, true
  ret i1 %not
}

; a ? a : b becomes a || b
define i1 @src_select_own_condition_then(i1 %a, i1 %b) {
  %sel = select i1 %a, i1 %a, i1 %b
  ret i1 %sel
}
define i1 @tgt_select_own_condition_then(i1 %a, i1 %b) {
  %sel = select i1 %a, i1 true, i1 %b
  ret i1 %sel
}

; a ? b : a becomes a && b
define i1 @src_select_own_condition_else(i1 %a, i1 %b) {
  %sel = select i1 %a, i1 %b, i1 %a
  ret i1 %sel
}
define i1 @tgt_select_own_condition_else(i1 %a, i1 %b) {
  %sel = select i1 %a, i1 %b, i1 false
  ret i1 %sel
}

; a ? 1 : 0 becomes zext(a)
define i8 @src_select_one_zero(i1 %a) {
  %sel = select i1 %a, i8 1, i8 0
  ret i8 %sel
}
define i8 @tgt_select_one_zero(i1 %a) {
  %zext = zext i1 %a to i8
  ret i8 %zext
}

; a ? -1 : 0 becomes sext(a)
define i8 @src_select_ones_zero(i1 %a) {
  %sel = select i1 %a, i8 -1, i8 0
  ret i8 %sel
}
define i8 @tgt_select_ones_zero(i1 %a) {
  %sext = sext i1 %a to i8
  ret i8 %sext
}

; a ? 0 : 1 becomes zext(!a)
define i8 @src_select_zero_one(i1 %a) {
  %sel = select i1 %a, i8 0, i8 1
  ret i8 %sel
}
define i8 @tgt_select_zero_one(i1 %a) {
  %not = xor i1 %a, true
  %zext = zext i1 %not to i8
  ret i8 %zext
}

; a ? 0 : -1 becomes sext(!a)
define i8 @src_select_zero_ones(i1 %a) {
  %sel = select i1 %a, i8 0, i8 -1
  ret i8 %sel
}
define i8 @tgt_select_zero_ones(i1 %a) {
  %not = xor i1 %a, true
  %sext = sext i1 %not to i8
  ret i8 %sext
}

; a ? (a ? x : y) : z becomes a ? x : z
define i8 @src_select_nested_then(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %x, i8 %y
  %sel2 = select i1 %a, i8 %sel, i8 %z
  ret i8 %sel2
}
define i8 @tgt_select_nested_then(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %x, i8 %z
  ret i8 %sel
}

; a ? x : (a ? y : z) becomes a ? x : z
define i8 @src_select_nested_else(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %sel2 = select i1 %a, i8 %x, i8 %sel
  ret i8 %sel2
}
define i8 @tgt_select_nested_else(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %x, i8 %z
  ret i8 %sel
}

; a ? (b ? x : y) : y becomes (a && b) ? x : y
define i8 @src_select_shared_else(i1 %a, i1 %b, i8 %x, i8 %y) {
  %sel = select i1 %b, i8 %x, i8 %y
  %sel2 = select i1 %a, i8 %sel, i8 %y
  ret i8 %sel2
}
define i8 @tgt_select_shared_else(i1 %a, i1 %b, i8 %x, i8 %y) {
  %sel = select i1 %a, i1 %b, i1 false
  %sel2 = select i1 %sel, i8 %x, i8 %y
  ret i8 %sel2
}

; a ? x : (b ? x : y) becomes (a || b) ? x : y
define i8 @src_select_shared_then(i1 %a, i1 %b, i8 %x, i8 %y) {
  %sel = select i1 %b, i8 %x, i8 %y
  %sel2 = select i1 %a, i8 %x, i8 %sel
  ret i8 %sel2
}
define i8 @tgt_select_shared_then(i1 %a, i1 %b, i8 %x, i8 %y) {
  %sel = select i1 %a, i1 true, i1 %b
  %sel2 = select i1 %sel, i8 %x, i8 %y
  ret i8 %sel2
}

; x <s y ? x : y becomes smin(x, y)
define i8 @src_select_smin(i8 %x, i8 %y) {
  %cmp = icmp slt i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_smin(i8 %x, i8 %y) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  ret i8 %min
}

; x >s y ? x : y becomes smax(x, y)
define i8 @src_select_smax(i8 %x, i8 %y) {
  %cmp = icmp sgt i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_smax(i8 %x, i8 %y) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  ret i8 %max
}

; x <u y ? x : y becomes umin(x, y)
define i8 @src_select_umin(i8 %x, i8 %y) {
  %cmp = icmp ult i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_umin(i8 %x, i8 %y) {
  %min = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  ret i8 %min
}

; x >u y ? x : y becomes umax(x, y)
define i8 @src_select_umax(i8 %x, i8 %y) {
  %cmp = icmp ugt i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_umax(i8 %x, i8 %y) {
  %max = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  ret i8 %max
}

; x <=s y ? x : y becomes smin(x, y)
define i8 @src_select_smin_or_equal(i8 %x, i8 %y) {
  %cmp = icmp sle i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_smin_or_equal(i8 %x, i8 %y) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  ret i8 %min
}

; x >=s y ? x : y becomes smax(x, y)
define i8 @src_select_smax_or_equal(i8 %x, i8 %y) {
  %cmp = icmp sge i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_smax_or_equal(i8 %x, i8 %y) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  ret i8 %max
}

; x <=u y ? x : y becomes umin(x, y)
define i8 @src_select_umin_or_equal(i8 %x, i8 %y) {
  %cmp = icmp ule i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_umin_or_equal(i8 %x, i8 %y) {
  %min = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  ret i8 %min
}

; x >=u y ? x : y becomes umax(x, y)
define i8 @src_select_umax_or_equal(i8 %x, i8 %y) {
  %cmp = icmp uge i8 %x, %y
  %sel = select i1 %cmp, i8 %x, i8 %y
  ret i8 %sel
}
define i8 @tgt_select_umax_or_equal(i8 %x, i8 %y) {
  %max = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  ret i8 %max
}

; x >s C ? sext(x) : sext(C) becomes sext(smax(x, C))
define i16 @src_select_smax_of_sext(i8 %x, i8 %C) {
  %cmp = icmp sgt i8 %x, %C
  %sext = sext i8 %x to i16
  %sext2 = sext i8 %C to i16
  %sel = select i1 %cmp, i16 %sext, i16 %sext2
  ret i16 %sel
}
define i16 @tgt_select_smax_of_sext(i8 %x, i8 %C) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %C)
  %sext = sext i8 %max to i16
  ret i16 %sext
}

; x <s C ? sext(x) : sext(C) becomes sext(smin(x, C))
define i16 @src_select_smin_of_sext(i8 %x, i8 %C) {
  %cmp = icmp slt i8 %x, %C
  %sext = sext i8 %x to i16
  %sext2 = sext i8 %C to i16
  %sel = select i1 %cmp, i16 %sext, i16 %sext2
  ret i16 %sel
}
define i16 @tgt_select_smin_of_sext(i8 %x, i8 %C) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %C)
  %sext = sext i8 %min to i16
  ret i16 %sext
}

; x >s C ? zext(x) : zext(C) becomes zext(smax(x, C)), if C >=s 0
define i16 @src_select_smax_of_zext(i8 %x, i8 %C) {
  %cmp = icmp sge i8 %C, 0
  call void @llvm.assume(i1 %cmp)
  %cmp2 = icmp sgt i8 %x, %C
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %C to i16
  %sel = select i1 %cmp2, i16 %zext, i16 %zext2
  ret i16 %sel
}
define i16 @tgt_select_smax_of_zext(i8 %x, i8 %C) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %C)
  %zext = zext i8 %max to i16
  ret i16 %zext
}

; x <s 0 ? 0 -[nsw] x : x becomes abs.nsw(x)
define i8 @src_select_abs_nsw(i8 %x) {
  %cmp = icmp slt i8 %x, 0
  %neg = sub nsw i8 0, %x
  %sel = select i1 %cmp, i8 %neg, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_abs_nsw(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 true)
  ret i8 %abs
}

; x <=s 0 ? 0 -[nsw] x : x becomes abs.nsw(x)
define i8 @src_select_abs_nsw_at_zero(i8 %x) {
  %cmp = icmp sle i8 %x, 0
  %neg = sub nsw i8 0, %x
  %sel = select i1 %cmp, i8 %neg, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_abs_nsw_at_zero(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 true)
  ret i8 %abs
}

; x <s 0 ? -x : x becomes abs(x)
define i8 @src_select_abs(i8 %x) {
  %cmp = icmp slt i8 %x, 0
  %neg = sub i8 0, %x
  %sel = select i1 %cmp, i8 %neg, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_abs(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %abs
}

; x <=s 0 ? -x : x becomes abs(x)
define i8 @src_select_abs_at_zero(i8 %x) {
  %cmp = icmp sle i8 %x, 0
  %neg = sub i8 0, %x
  %sel = select i1 %cmp, i8 %neg, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_abs_at_zero(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %abs
}

; x <s 0 ? x : -x becomes -abs(x)
define i8 @src_select_nabs(i8 %x) {
  %cmp = icmp slt i8 %x, 0
  %neg = sub i8 0, %x
  %sel = select i1 %cmp, i8 %x, i8 %neg
  ret i8 %sel
}
define i8 @tgt_select_nabs(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  %neg = sub i8 0, %abs
  ret i8 %neg
}

; x <=s 0 ? x : -x becomes -abs(x)
define i8 @src_select_nabs_at_zero(i8 %x) {
  %cmp = icmp sle i8 %x, 0
  %neg = sub i8 0, %x
  %sel = select i1 %cmp, i8 %x, i8 %neg
  ret i8 %sel
}
define i8 @tgt_select_nabs_at_zero(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  %neg = sub i8 0, %abs
  ret i8 %neg
}

; x >u y ? x - y : 0 becomes usub.sat(x, y)
define i8 @src_select_usub_sat(i8 %x, i8 %y) {
  %cmp = icmp ugt i8 %x, %y
  %sub = sub i8 %x, %y
  %sel = select i1 %cmp, i8 %sub, i8 0
  ret i8 %sel
}
define i8 @tgt_select_usub_sat(i8 %x, i8 %y) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  ret i8 %sat
}

; x >=u y ? x - y : 0 becomes usub.sat(x, y)
define i8 @src_select_usub_sat_or_equal(i8 %x, i8 %y) {
  %cmp = icmp uge i8 %x, %y
  %sub = sub i8 %x, %y
  %sel = select i1 %cmp, i8 %sub, i8 0
  ret i8 %sel
}
define i8 @tgt_select_usub_sat_or_equal(i8 %x, i8 %y) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  ret i8 %sat
}

; x >u C ? x + -C : 0 becomes usub.sat(x, C)
define i8 @src_select_usub_sat_constant(i8 %x, i8 %C) {
  %cmp = icmp ugt i8 %x, %C
  %neg = sub i8 0, %C
  %add = add i8 %x, %neg
  %sel = select i1 %cmp, i8 %add, i8 0
  ret i8 %sel
}
define i8 @tgt_select_usub_sat_constant(i8 %x, i8 %C) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %C)
  ret i8 %sat
}

; x >=u C ? x + -C : 0 becomes usub.sat(x, C)
define i8 @src_select_usub_sat_constant_or_equal(i8 %x, i8 %C) {
  %cmp = icmp uge i8 %x, %C
  %neg = sub i8 0, %C
  %add = add i8 %x, %neg
  %sel = select i1 %cmp, i8 %add, i8 0
  ret i8 %sel
}
define i8 @tgt_select_usub_sat_constant_or_equal(i8 %x, i8 %C) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %C)
  ret i8 %sat
}

; x >u y ? y - x : 0 becomes -usub.sat(x, y)
define i8 @src_select_neg_usub_sat(i8 %x, i8 %y) {
  %cmp = icmp ugt i8 %x, %y
  %sub = sub i8 %y, %x
  %sel = select i1 %cmp, i8 %sub, i8 0
  ret i8 %sel
}
define i8 @tgt_select_neg_usub_sat(i8 %x, i8 %y) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %neg = sub i8 0, %sat
  ret i8 %neg
}

; x >=u y ? y - x : 0 becomes -usub.sat(x, y)
define i8 @src_select_neg_usub_sat_or_equal(i8 %x, i8 %y) {
  %cmp = icmp uge i8 %x, %y
  %sub = sub i8 %y, %x
  %sel = select i1 %cmp, i8 %sub, i8 0
  ret i8 %sel
}
define i8 @tgt_select_neg_usub_sat_or_equal(i8 %x, i8 %y) {
  %sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %neg = sub i8 0, %sat
  ret i8 %neg
}

; x + y <u x ? -1 : x + y becomes uadd.sat(x, y)
define i8 @src_select_uadd_sat(i8 %x, i8 %y) {
  %add = add i8 %x, %y
  %cmp = icmp ult i8 %add, %x
  %sel = select i1 %cmp, i8 -1, i8 %add
  ret i8 %sel
}
define i8 @tgt_select_uadd_sat(i8 %x, i8 %y) {
  %sat = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
  ret i8 %sat
}

; x == 0 ? BITS : ctlz(x) becomes ctlz(x)
define i8 @src_select_ctlz_of_zero(i8 %x) {
  %cmp = icmp eq i8 %x, 0
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %ctlz = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %sel = select i1 %cmp, i8 %bits, i8 %ctlz
  ret i8 %sel
}
define i8 @tgt_select_ctlz_of_zero(i8 %x) {
  %ctlz = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  ret i8 %ctlz
}

; x == 0 ? BITS : cttz(x) becomes cttz(x)
define i8 @src_select_cttz_of_zero(i8 %x) {
  %cmp = icmp eq i8 %x, 0
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  %sel = select i1 %cmp, i8 %bits, i8 %cttz
  ret i8 %sel
}
define i8 @tgt_select_cttz_of_zero(i8 %x) {
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  ret i8 %cttz
}

; x == 0 ? zext(BITS) : zext(ctlz(x)) becomes zext(ctlz(x))
define i16 @src_select_wide_ctlz_of_zero(i8 %x) {
  %cmp = icmp eq i8 %x, 0
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %zext = zext i8 %bits to i16
  %ctlz = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %zext2 = zext i8 %ctlz to i16
  %sel = select i1 %cmp, i16 %zext, i16 %zext2
  ret i16 %sel
}
define i16 @tgt_select_wide_ctlz_of_zero(i8 %x) {
  %ctlz = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %zext = zext i8 %ctlz to i16
  ret i16 %zext
}

; x == 0 ? zext(BITS) : zext(cttz(x)) becomes zext(cttz(x))
define i16 @src_select_wide_cttz_of_zero(i8 %x) {
  %cmp = icmp eq i8 %x, 0
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %zext = zext i8 %bits to i16
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  %zext2 = zext i8 %cttz to i16
  %sel = select i1 %cmp, i16 %zext, i16 %zext2
  ret i16 %sel
}
define i16 @tgt_select_wide_cttz_of_zero(i8 %x) {
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  %zext = zext i8 %cttz to i16
  ret i16 %zext
}

; x <s C ? x >>s y : x >>u y becomes x >>s y, if C >=s 0
define i8 @src_select_shift_by_sign(i8 %x, i8 %y, i8 %C) {
  %cmp = icmp sge i8 %C, 0
  call void @llvm.assume(i1 %cmp)
  %cmp2 = icmp slt i8 %x, %C
  %ashr = ashr i8 %x, %y
  %lshr = lshr i8 %x, %y
  %sel = select i1 %cmp2, i8 %ashr, i8 %lshr
  ret i8 %sel
}
define i8 @tgt_select_shift_by_sign(i8 %x, i8 %y, i8 %C) {
  %ashr = ashr i8 %x, %y
  ret i8 %ashr
}

; (x >s y) - (x <s y) becomes scmp(x, y)
define i16 @src_difference_scmp(i8 %x, i8 %y) {
  %above = icmp sgt i8 %x, %y
  %below = icmp slt i8 %x, %y
  %zext = zext i1 %above to i16
  %sext = sext i1 %below to i16
  %add = add i16 %zext, %sext
  ret i16 %add
}
define i16 @tgt_difference_scmp(i8 %x, i8 %y) {
  %order = call i16 @llvm.scmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; (x >u y) - (x <u y) becomes ucmp(x, y)
define i16 @src_difference_ucmp(i8 %x, i8 %y) {
  %above = icmp ugt i8 %x, %y
  %below = icmp ult i8 %x, %y
  %zext = zext i1 %above to i16
  %sext = sext i1 %below to i16
  %add = add i16 %zext, %sext
  ret i16 %add
}
define i16 @tgt_difference_ucmp(i8 %x, i8 %y) {
  %order = call i16 @llvm.ucmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x <s y ? -1 : zext(x != y) becomes scmp(x, y)
define i16 @src_select_scmp(i8 %x, i8 %y) {
  %cmp = icmp slt i8 %x, %y
  %cmp2 = icmp ne i8 %x, %y
  %zext = zext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 -1, i16 %zext
  ret i16 %sel
}
define i16 @tgt_select_scmp(i8 %x, i8 %y) {
  %order = call i16 @llvm.scmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x <u y ? -1 : zext(x != y) becomes ucmp(x, y)
define i16 @src_select_ucmp(i8 %x, i8 %y) {
  %cmp = icmp ult i8 %x, %y
  %cmp2 = icmp ne i8 %x, %y
  %zext = zext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 -1, i16 %zext
  ret i16 %sel
}
define i16 @tgt_select_ucmp(i8 %x, i8 %y) {
  %order = call i16 @llvm.ucmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x <s y ? -1 : zext(x >s y) becomes scmp(x, y)
define i16 @src_select_scmp_by_greater(i8 %x, i8 %y) {
  %cmp = icmp slt i8 %x, %y
  %cmp2 = icmp sgt i8 %x, %y
  %zext = zext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 -1, i16 %zext
  ret i16 %sel
}
define i16 @tgt_select_scmp_by_greater(i8 %x, i8 %y) {
  %order = call i16 @llvm.scmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x <u y ? -1 : zext(x >u y) becomes ucmp(x, y)
define i16 @src_select_ucmp_by_greater(i8 %x, i8 %y) {
  %cmp = icmp ult i8 %x, %y
  %cmp2 = icmp ugt i8 %x, %y
  %zext = zext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 -1, i16 %zext
  ret i16 %sel
}
define i16 @tgt_select_ucmp_by_greater(i8 %x, i8 %y) {
  %order = call i16 @llvm.ucmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x >s y ? 1 : sext(x != y) becomes scmp(x, y)
define i16 @src_select_scmp_from_above(i8 %x, i8 %y) {
  %cmp = icmp sgt i8 %x, %y
  %cmp2 = icmp ne i8 %x, %y
  %sext = sext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 1, i16 %sext
  ret i16 %sel
}
define i16 @tgt_select_scmp_from_above(i8 %x, i8 %y) {
  %order = call i16 @llvm.scmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x >u y ? 1 : sext(x != y) becomes ucmp(x, y)
define i16 @src_select_ucmp_from_above(i8 %x, i8 %y) {
  %cmp = icmp ugt i8 %x, %y
  %cmp2 = icmp ne i8 %x, %y
  %sext = sext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 1, i16 %sext
  ret i16 %sel
}
define i16 @tgt_select_ucmp_from_above(i8 %x, i8 %y) {
  %order = call i16 @llvm.ucmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x >s y ? 1 : sext(x <s y) becomes scmp(x, y)
define i16 @src_select_scmp_by_less(i8 %x, i8 %y) {
  %cmp = icmp sgt i8 %x, %y
  %cmp2 = icmp slt i8 %x, %y
  %sext = sext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 1, i16 %sext
  ret i16 %sel
}
define i16 @tgt_select_scmp_by_less(i8 %x, i8 %y) {
  %order = call i16 @llvm.scmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; x >u y ? 1 : sext(x <u y) becomes ucmp(x, y)
define i16 @src_select_ucmp_by_less(i8 %x, i8 %y) {
  %cmp = icmp ugt i8 %x, %y
  %cmp2 = icmp ult i8 %x, %y
  %sext = sext i1 %cmp2 to i16
  %sel = select i1 %cmp, i16 1, i16 %sext
  ret i16 %sel
}
define i16 @tgt_select_ucmp_by_less(i8 %x, i8 %y) {
  %order = call i16 @llvm.ucmp.i16.i8(i8 %x, i8 %y)
  ret i16 %order
}

; (x & C) == 0 ? 0 : C becomes x & C, if pow2(C)
define i8 @src_select_bit_same(i8 %x, i8 %C) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %C)
  %cmp = icmp eq i8 %ctpop, 1
  call void @llvm.assume(i1 %cmp)
  %and = and i8 %x, %C
  %cmp2 = icmp eq i8 %and, 0
  %sel = select i1 %cmp2, i8 0, i8 %C
  ret i8 %sel
}
define i8 @tgt_select_bit_same(i8 %x, i8 %C) {
  %and = and i8 %x, %C
  ret i8 %and
}

; (x & C1) == 0 ? 0 : C2 becomes (x & C1) << (log2(C2) - log2(C1)), if pow2(C1) and pow2(C2) and C1 <u C2
define i8 @src_select_bit_raised(i8 %x, i8 %C1, i8 %C2) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %C1)
  %cmp = icmp eq i8 %ctpop, 1
  call void @llvm.assume(i1 %cmp)
  %ctpop2 = call i8 @llvm.ctpop.i8(i8 %C2)
  %cmp2 = icmp eq i8 %ctpop2, 1
  call void @llvm.assume(i1 %cmp2)
  %cmp3 = icmp ult i8 %C1, %C2
  call void @llvm.assume(i1 %cmp3)
  %and = and i8 %x, %C1
  %cmp4 = icmp eq i8 %and, 0
  %sel = select i1 %cmp4, i8 0, i8 %C2
  ret i8 %sel
}
define i8 @tgt_select_bit_raised(i8 %x, i8 %C1, i8 %C2) {
  %and = and i8 %x, %C1
  %cttz = call i8 @llvm.cttz.i8(i8 %C2, i1 false)
  %cttz2 = call i8 @llvm.cttz.i8(i8 %C1, i1 false)
  %sub = sub i8 %cttz, %cttz2
  %shl = shl i8 %and, %sub
  ret i8 %shl
}

; (x & C1) == 0 ? 0 : C2 becomes (x & C1) >>u (log2(C1) - log2(C2)), if pow2(C1) and pow2(C2) and C1 >u C2
define i8 @src_select_bit_lowered(i8 %x, i8 %C1, i8 %C2) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %C1)
  %cmp = icmp eq i8 %ctpop, 1
  call void @llvm.assume(i1 %cmp)
  %ctpop2 = call i8 @llvm.ctpop.i8(i8 %C2)
  %cmp2 = icmp eq i8 %ctpop2, 1
  call void @llvm.assume(i1 %cmp2)
  %cmp3 = icmp ugt i8 %C1, %C2
  call void @llvm.assume(i1 %cmp3)
  %and = and i8 %x, %C1
  %cmp4 = icmp eq i8 %and, 0
  %sel = select i1 %cmp4, i8 0, i8 %C2
  ret i8 %sel
}
define i8 @tgt_select_bit_lowered(i8 %x, i8 %C1, i8 %C2) {
  %and = and i8 %x, %C1
  %cttz = call i8 @llvm.cttz.i8(i8 %C1, i1 false)
  %cttz2 = call i8 @llvm.cttz.i8(i8 %C2, i1 false)
  %sub = sub i8 %cttz, %cttz2
  %lshr = lshr i8 %and, %sub
  ret i8 %lshr
}

; (x & C) == 0 ? C1 : C2 becomes (x & C) ^ C1, if pow2(C) and (C1 ^ C2) == C
define i8 @src_select_bit_flips(i8 %x, i8 %C, i8 %C1, i8 %C2) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %C)
  %cmp = icmp eq i8 %ctpop, 1
  call void @llvm.assume(i1 %cmp)
  %xor = xor i8 %C1, %C2
  %cmp2 = icmp eq i8 %xor, %C
  call void @llvm.assume(i1 %cmp2)
  %and = and i8 %x, %C
  %cmp3 = icmp eq i8 %and, 0
  %sel = select i1 %cmp3, i8 %C1, i8 %C2
  ret i8 %sel
}
define i8 @tgt_select_bit_flips(i8 %x, i8 %C, i8 %C1, i8 %C2) {
  %and = and i8 %x, %C
  %xor = xor i8 %and, %C1
  ret i8 %xor
}

; a ? x + 1 : x becomes x + zext(a)
define i8 @src_select_increment(i1 %a, i8 %x) {
  %add = add i8 %x, 1
  %sel = select i1 %a, i8 %add, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_increment(i1 %a, i8 %x) {
  %zext = zext i1 %a to i8
  %add = add i8 %x, %zext
  ret i8 %add
}

; a ? x + -1 : x becomes x + sext(a)
define i8 @src_select_decrement(i1 %a, i8 %x) {
  %add = add i8 %x, -1
  %sel = select i1 %a, i8 %add, i8 %x
  ret i8 %sel
}
define i8 @tgt_select_decrement(i1 %a, i8 %x) {
  %sext = sext i1 %a to i8
  %add = add i8 %x, %sext
  ret i8 %add
}

; a ? x + y : x + z becomes x + (a ? y : z)
define i8 @src_select_same_add(i1 %a, i8 %x, i8 %y, i8 %z) {
  %add = add i8 %x, %y
  %add2 = add i8 %x, %z
  %sel = select i1 %a, i8 %add, i8 %add2
  ret i8 %sel
}
define i8 @tgt_select_same_add(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %add = add i8 %x, %sel
  ret i8 %add
}

; a ? x * y : x * z becomes x * (a ? y : z)
define i8 @src_select_same_mul(i1 %a, i8 %x, i8 %y, i8 %z) {
  %mul = mul i8 %x, %y
  %mul2 = mul i8 %x, %z
  %sel = select i1 %a, i8 %mul, i8 %mul2
  ret i8 %sel
}
define i8 @tgt_select_same_mul(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %mul = mul i8 %x, %sel
  ret i8 %mul
}

; a ? x & y : x & z becomes x & (a ? y : z)
define i8 @src_select_same_and(i1 %a, i8 %x, i8 %y, i8 %z) {
  %and = and i8 %x, %y
  %and2 = and i8 %x, %z
  %sel = select i1 %a, i8 %and, i8 %and2
  ret i8 %sel
}
define i8 @tgt_select_same_and(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %and = and i8 %x, %sel
  ret i8 %and
}

; a ? x | y : x | z becomes x | (a ? y : z)
define i8 @src_select_same_or(i1 %a, i8 %x, i8 %y, i8 %z) {
  %or = or i8 %x, %y
  %or2 = or i8 %x, %z
  %sel = select i1 %a, i8 %or, i8 %or2
  ret i8 %sel
}
define i8 @tgt_select_same_or(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %or = or i8 %x, %sel
  ret i8 %or
}

; a ? x ^ y : x ^ z becomes x ^ (a ? y : z)
define i8 @src_select_same_xor(i1 %a, i8 %x, i8 %y, i8 %z) {
  %xor = xor i8 %x, %y
  %xor2 = xor i8 %x, %z
  %sel = select i1 %a, i8 %xor, i8 %xor2
  ret i8 %sel
}
define i8 @tgt_select_same_xor(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %xor = xor i8 %x, %sel
  ret i8 %xor
}

; a ? x - y : x - z becomes x - (a ? y : z)
define i8 @src_select_same_minuend(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sub = sub i8 %x, %y
  %sub2 = sub i8 %x, %z
  %sel = select i1 %a, i8 %sub, i8 %sub2
  ret i8 %sel
}
define i8 @tgt_select_same_minuend(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %sub = sub i8 %x, %sel
  ret i8 %sub
}

; a ? y - x : z - x becomes (a ? y : z) - x
define i8 @src_select_same_subtrahend(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sub = sub i8 %y, %x
  %sub2 = sub i8 %z, %x
  %sel = select i1 %a, i8 %sub, i8 %sub2
  ret i8 %sel
}
define i8 @tgt_select_same_subtrahend(i1 %a, i8 %x, i8 %y, i8 %z) {
  %sel = select i1 %a, i8 %y, i8 %z
  %sub = sub i8 %sel, %x
  ret i8 %sub
}

; a ? zext(x) : zext(y) becomes zext(a ? x : y)
define i16 @src_select_of_zexts(i1 %a, i8 %x, i8 %y) {
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %y to i16
  %sel = select i1 %a, i16 %zext, i16 %zext2
  ret i16 %sel
}
define i16 @tgt_select_of_zexts(i1 %a, i8 %x, i8 %y) {
  %sel = select i1 %a, i8 %x, i8 %y
  %zext = zext i8 %sel to i16
  ret i16 %zext
}

; a ? sext(x) : sext(y) becomes sext(a ? x : y)
define i16 @src_select_of_sexts(i1 %a, i8 %x, i8 %y) {
  %sext = sext i8 %x to i16
  %sext2 = sext i8 %y to i16
  %sel = select i1 %a, i16 %sext, i16 %sext2
  ret i16 %sel
}
define i16 @tgt_select_of_sexts(i1 %a, i8 %x, i8 %y) {
  %sel = select i1 %a, i8 %x, i8 %y
  %sext = sext i8 %sel to i16
  ret i16 %sext
}

; smax(smax(x, C1), C2) becomes smax(x, smax(C1, C2))
define i8 @src_smax_constants(i8 %x, i8 %C1, i8 %C2) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %C1)
  %max2 = call i8 @llvm.smax.i8(i8 %max, i8 %C2)
  ret i8 %max2
}
define i8 @tgt_smax_constants(i8 %x, i8 %C1, i8 %C2) {
  %max = call i8 @llvm.smax.i8(i8 %C1, i8 %C2)
  %max2 = call i8 @llvm.smax.i8(i8 %x, i8 %max)
  ret i8 %max2
}

; smin(smin(x, C1), C2) becomes smin(x, smin(C1, C2))
define i8 @src_smin_constants(i8 %x, i8 %C1, i8 %C2) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %C1)
  %min2 = call i8 @llvm.smin.i8(i8 %min, i8 %C2)
  ret i8 %min2
}
define i8 @tgt_smin_constants(i8 %x, i8 %C1, i8 %C2) {
  %min = call i8 @llvm.smin.i8(i8 %C1, i8 %C2)
  %min2 = call i8 @llvm.smin.i8(i8 %x, i8 %min)
  ret i8 %min2
}

; umax(umax(x, C1), C2) becomes umax(x, umax(C1, C2))
define i8 @src_umax_constants(i8 %x, i8 %C1, i8 %C2) {
  %max = call i8 @llvm.umax.i8(i8 %x, i8 %C1)
  %max2 = call i8 @llvm.umax.i8(i8 %max, i8 %C2)
  ret i8 %max2
}
define i8 @tgt_umax_constants(i8 %x, i8 %C1, i8 %C2) {
  %max = call i8 @llvm.umax.i8(i8 %C1, i8 %C2)
  %max2 = call i8 @llvm.umax.i8(i8 %x, i8 %max)
  ret i8 %max2
}

; umin(umin(x, C1), C2) becomes umin(x, umin(C1, C2))
define i8 @src_umin_constants(i8 %x, i8 %C1, i8 %C2) {
  %min = call i8 @llvm.umin.i8(i8 %x, i8 %C1)
  %min2 = call i8 @llvm.umin.i8(i8 %min, i8 %C2)
  ret i8 %min2
}
define i8 @tgt_umin_constants(i8 %x, i8 %C1, i8 %C2) {
  %min = call i8 @llvm.umin.i8(i8 %C1, i8 %C2)
  %min2 = call i8 @llvm.umin.i8(i8 %x, i8 %min)
  ret i8 %min2
}

; smax(~x, ~y) becomes ~smin(x, y)
define i8 @src_smax_of_nots(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %not2 = xor i8 %y, -1
  %max = call i8 @llvm.smax.i8(i8 %not, i8 %not2)
  ret i8 %max
}
define i8 @tgt_smax_of_nots(i8 %x, i8 %y) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  %not = xor i8 %min, -1
  ret i8 %not
}

; smin(~x, ~y) becomes ~smax(x, y)
define i8 @src_smin_of_nots(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %not2 = xor i8 %y, -1
  %min = call i8 @llvm.smin.i8(i8 %not, i8 %not2)
  ret i8 %min
}
define i8 @tgt_smin_of_nots(i8 %x, i8 %y) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  %not = xor i8 %max, -1
  ret i8 %not
}

; umax(~x, ~y) becomes ~umin(x, y)
define i8 @src_umax_of_nots(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %not2 = xor i8 %y, -1
  %max = call i8 @llvm.umax.i8(i8 %not, i8 %not2)
  ret i8 %max
}
define i8 @tgt_umax_of_nots(i8 %x, i8 %y) {
  %min = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  %not = xor i8 %min, -1
  ret i8 %not
}

; umin(~x, ~y) becomes ~umax(x, y)
define i8 @src_umin_of_nots(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %not2 = xor i8 %y, -1
  %min = call i8 @llvm.umin.i8(i8 %not, i8 %not2)
  ret i8 %min
}
define i8 @tgt_umin_of_nots(i8 %x, i8 %y) {
  %max = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  %not = xor i8 %max, -1
  ret i8 %not
}

; umax(zext(x), zext(y)) becomes zext(umax(x, y))
define i16 @src_umax_of_zexts(i8 %x, i8 %y) {
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %y to i16
  %max = call i16 @llvm.umax.i16(i16 %zext, i16 %zext2)
  ret i16 %max
}
define i16 @tgt_umax_of_zexts(i8 %x, i8 %y) {
  %max = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  %zext = zext i8 %max to i16
  ret i16 %zext
}

; umin(zext(x), zext(y)) becomes zext(umin(x, y))
define i16 @src_umin_of_zexts(i8 %x, i8 %y) {
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %y to i16
  %min = call i16 @llvm.umin.i16(i16 %zext, i16 %zext2)
  ret i16 %min
}
define i16 @tgt_umin_of_zexts(i8 %x, i8 %y) {
  %min = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  %zext = zext i8 %min to i16
  ret i16 %zext
}

; smax(sext(x), sext(y)) becomes sext(smax(x, y))
define i16 @src_smax_of_sexts(i8 %x, i8 %y) {
  %sext = sext i8 %x to i16
  %sext2 = sext i8 %y to i16
  %max = call i16 @llvm.smax.i16(i16 %sext, i16 %sext2)
  ret i16 %max
}
define i16 @tgt_smax_of_sexts(i8 %x, i8 %y) {
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  %sext = sext i8 %max to i16
  ret i16 %sext
}

; smin(sext(x), sext(y)) becomes sext(smin(x, y))
define i16 @src_smin_of_sexts(i8 %x, i8 %y) {
  %sext = sext i8 %x to i16
  %sext2 = sext i8 %y to i16
  %min = call i16 @llvm.smin.i16(i16 %sext, i16 %sext2)
  ret i16 %min
}
define i16 @tgt_smin_of_sexts(i8 %x, i8 %y) {
  %min = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  %sext = sext i8 %min to i16
  ret i16 %sext
}

; smax(x, -x) becomes abs(x)
define i8 @src_smax_of_own_neg(i8 %x) {
  %neg = sub i8 0, %x
  %max = call i8 @llvm.smax.i8(i8 %x, i8 %neg)
  ret i8 %max
}
define i8 @tgt_smax_of_own_neg(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %abs
}

; abs(-x) becomes abs(x)
define i8 @src_abs_of_neg(i8 %x) {
  %neg = sub i8 0, %x
  %abs = call i8 @llvm.abs.i8(i8 %neg, i1 false)
  ret i8 %abs
}
define i8 @tgt_abs_of_neg(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %abs
}

; abs(x) becomes -x, if x <=s 0
define i8 @src_abs_of_non_positive(i8 %x) {
  %cmp = icmp sle i8 %x, 0
  call void @llvm.assume(i1 %cmp)
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %abs
}
define i8 @tgt_abs_of_non_positive(i8 %x) {
  %neg = sub i8 0, %x
  ret i8 %neg
}

; ctpop(~x) becomes BITS - ctpop(x)
define i8 @src_ctpop_of_not(i8 %x) {
  %not = xor i8 %x, -1
  %ctpop = call i8 @llvm.ctpop.i8(i8 %not)
  ret i8 %ctpop
}
define i8 @tgt_ctpop_of_not(i8 %x) {
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %ctpop = call i8 @llvm.ctpop.i8(i8 %x)
  %sub = sub i8 %bits, %ctpop
  ret i8 %sub
}

; ctpop(bitreverse(x)) becomes ctpop(x)
define i8 @src_ctpop_of_bitreverse(i8 %x) {
  %bitreverse = call i8 @llvm.bitreverse.i8(i8 %x)
  %ctpop = call i8 @llvm.ctpop.i8(i8 %bitreverse)
  ret i8 %ctpop
}
define i8 @tgt_ctpop_of_bitreverse(i8 %x) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %ctpop
}

; ctpop(zext(x)) becomes zext(ctpop(x))
define i16 @src_ctpop_of_zext(i8 %x) {
  %zext = zext i8 %x to i16
  %ctpop = call i16 @llvm.ctpop.i16(i16 %zext)
  ret i16 %ctpop
}
define i16 @tgt_ctpop_of_zext(i8 %x) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %x)
  %zext = zext i8 %ctpop to i16
  ret i16 %zext
}

; cttz(-x) becomes cttz(x)
define i8 @src_cttz_of_neg(i8 %x) {
  %neg = sub i8 0, %x
  %cttz = call i8 @llvm.cttz.i8(i8 %neg, i1 false)
  ret i8 %cttz
}
define i8 @tgt_cttz_of_neg(i8 %x) {
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  ret i8 %cttz
}

; cttz(abs(x)) becomes cttz(x)
define i8 @src_cttz_of_abs(i8 %x) {
  %abs = call i8 @llvm.abs.i8(i8 %x, i1 false)
  %cttz = call i8 @llvm.cttz.i8(i8 %abs, i1 false)
  ret i8 %cttz
}
define i8 @tgt_cttz_of_abs(i8 %x) {
  %cttz = call i8 @llvm.cttz.i8(i8 %x, i1 false)
  ret i8 %cttz
}

; fshr(x, y, C) becomes fshl(x, y, BITS - C), if C - 1 <u (BITS - 1)
define i8 @src_fshr_by_constant(i8 %x, i8 %y, i8 %C) {
  %sub = sub i8 %C, 1
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %top = sub i8 %bits, 1
  %cmp = icmp ult i8 %sub, %top
  call void @llvm.assume(i1 %cmp)
  %fshr = call i8 @llvm.fshr.i8(i8 %x, i8 %y, i8 %C)
  ret i8 %fshr
}
define i8 @tgt_fshr_by_constant(i8 %x, i8 %y, i8 %C) {
  %bits = call i8 @llvm.ctpop.i8(i8 -1)
  %sub = sub i8 %bits, %C
  %fshl = call i8 @llvm.fshl.i8(i8 %x, i8 %y, i8 %sub)
  ret i8 %fshl
}
