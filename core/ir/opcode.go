package ir

// An Opcode says what an instruction or a constant expression does. The
// comment on each lists its operands in order, and then the fields of [Instr]
// that it uses besides Flags. What is in [] is optional, and what is in {} may repeat.
type Opcode uint8

// Terminators.
const (
	OpRet         Opcode = iota + 1 // [value]
	OpBr                            // target | condition, then, else
	OpSwitch                        // value, default, {case, target}
	OpIndirectBr                    // address, {target}
	OpInvoke                        // callee, {argument}, {bundle input}, normal, unwind; ElemType, Call
	OpCallBr                        // callee, {argument}, {bundle input}, fallthrough, {target}; ElemType, Call
	OpResume                        // exception
	OpCatchSwitch                   // parent pad, {handler}, [unwind, with the flag UnwindsHere]
	OpCatchRet                      // pad, target
	OpCleanupRet                    // pad, [unwind]
	OpUnreachable
)

// Arithmetic. OpFNeg has one operand, and the others have two.
const (
	OpFNeg Opcode = iota + OpUnreachable + 1
	OpAdd
	OpFAdd
	OpSub
	OpFSub
	OpMul
	OpFMul
	OpUDiv
	OpSDiv
	OpFDiv
	OpURem
	OpSRem
	OpFRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
)

// Casts, which convert their one operand to their own type.
const (
	OpTrunc Opcode = iota + OpXor + 1
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt
	OpPtrToAddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast
)

// Memory.
const (
	OpAlloca Opcode = iota + OpAddrSpaceCast + 1 // count; ElemType, Align

	OpLoad          // address; Align, Ordering, SyncScope
	OpStore         // value, address; Align, Ordering, SyncScope
	OpGetElementPtr // base, {index}; ElemType
	OpFence         // Ordering, SyncScope
	OpCmpXchg       // address, expected, new; Align, Ordering, FailureOrdering, SyncScope
	OpAtomicRMW     // address, value; RMW, Align, Ordering, SyncScope
)

// The other instructions.
const (
	OpICmp           Opcode = iota + OpAtomicRMW + 1 // left, right; Pred
	OpFCmp                                           // left, right; Pred
	OpPhi                                            // {value, predecessor}
	OpCall                                           // callee, {argument}, {bundle input}; ElemType, Call
	OpSelect                                         // condition, then, else
	OpVAArg                                          // list
	OpExtractElement                                 // vector, index
	OpInsertElement                                  // vector, element, index
	OpShuffleVector                                  // left, right, constant mask
	OpExtractValue                                   // aggregate; Indices
	OpInsertValue                                    // aggregate, element; Indices
	OpLandingPad                                     // {clause}, where an array is a filter and any other a catch
	OpCatchPad                                       // catchswitch, {argument}
	OpCleanupPad                                     // parent pad, {argument}
	OpFreeze                                         // value
)

// Opcodes that only a [ConstExpr] has.
const (
	OpBlockAddress Opcode = iota + OpFreeze + 1 // function, block

	OpDSOLocalEquivalent // function
	OpNoCFI              // global
	OpPtrAuth            // pointer, key, discriminator, address discriminator, deactivation symbol
)

var opcodeNames = [...]string{
	OpRet: "ret", OpBr: "br", OpSwitch: "switch", OpIndirectBr: "indirectbr", OpInvoke: "invoke", OpCallBr: "callbr",
	OpResume: "resume", OpCatchSwitch: "catchswitch", OpCatchRet: "catchret", OpCleanupRet: "cleanupret",
	OpUnreachable: "unreachable",

	OpFNeg: "fneg", OpAdd: "add", OpFAdd: "fadd", OpSub: "sub", OpFSub: "fsub", OpMul: "mul", OpFMul: "fmul",
	OpUDiv: "udiv", OpSDiv: "sdiv", OpFDiv: "fdiv", OpURem: "urem", OpSRem: "srem", OpFRem: "frem",
	OpShl: "shl", OpLShr: "lshr", OpAShr: "ashr", OpAnd: "and", OpOr: "or", OpXor: "xor",

	OpTrunc: "trunc", OpZExt: "zext", OpSExt: "sext", OpFPToUI: "fptoui", OpFPToSI: "fptosi", OpUIToFP: "uitofp",
	OpSIToFP: "sitofp", OpFPTrunc: "fptrunc", OpFPExt: "fpext", OpPtrToInt: "ptrtoint", OpPtrToAddr: "ptrtoaddr",
	OpIntToPtr: "inttoptr", OpBitCast: "bitcast", OpAddrSpaceCast: "addrspacecast",

	OpAlloca: "alloca", OpLoad: "load", OpStore: "store", OpGetElementPtr: "getelementptr", OpFence: "fence",
	OpCmpXchg: "cmpxchg", OpAtomicRMW: "atomicrmw", OpICmp: "icmp", OpFCmp: "fcmp", OpPhi: "phi", OpCall: "call",
	OpSelect: "select", OpVAArg: "va_arg", OpExtractElement: "extractelement", OpInsertElement: "insertelement",
	OpShuffleVector: "shufflevector", OpExtractValue: "extractvalue", OpInsertValue: "insertvalue",
	OpLandingPad: "landingpad", OpCatchPad: "catchpad", OpCleanupPad: "cleanuppad", OpFreeze: "freeze",

	OpBlockAddress: "blockaddress", OpDSOLocalEquivalent: "dso_local_equivalent", OpNoCFI: "no_cfi",
	OpPtrAuth: "ptrauth",
}

// String returns the opcode's keyword.
func (op Opcode) String() string { return keyword(opcodeNames[:], op) }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= OpRet && op <= OpUnreachable }

// IsBinary reports whether op is arithmetic or logic on two operands.
func (op Opcode) IsBinary() bool { return op >= OpAdd && op <= OpXor }

// IsCast reports whether op converts its operand to another type.
func (op Opcode) IsCast() bool { return op >= OpTrunc && op <= OpAddrSpaceCast }

// IsCall reports whether op is call, invoke or callbr.
func (op Opcode) IsCall() bool { return op == OpCall || op == OpInvoke || op == OpCallBr }

// IsPad reports whether op starts a block that an exception unwinds to.
func (op Opcode) IsPad() bool {
	return op == OpLandingPad || op == OpCatchPad || op == OpCleanupPad || op == OpCatchSwitch
}

// keyword returns the spelling of an enumerator, or "" if it has none.
func keyword[E ~uint8](names []string, e E) string {
	if int(e) < len(names) {
		return names[e]
	}
	return ""
}
