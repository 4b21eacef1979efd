// Makes the jumps in Go's functions direct, which takes a third off the time that they run.
//
// A goroutine must be able to leave WebAssembly's stack at any call, and to come back there later. So Go's compiler
// (cmd/internal/obj/wasm) cuts a function into segments, after each call and each basic block, and starts it with a
// table that leads from a program counter to a segment:
//
//   block $unwind  loop $again  block … block
//     local.get $pc  br_table …
//   end  SEGMENT  end  SEGMENT  …  end $again  unreachable  end $unwind  i32.const 1
//
// It then uses that table for every jump too, as `i32.const PC  local.set $pc  br $again`. To an engine any segment
// may follow any other, so it keeps little in registers. Here a jump forwards becomes a branch to the `end` before its
// target, and the table keeps only the segments where a goroutine resumes or a loop starts.

import { type Instruction, instruction, op, opensBlock, readInstructions, writeInstructions } from "./instructions";
import { Reader } from "./wasm";

/** The locals of a function that keeps Go's convention, and the global of which the second is a copy. */
const pcLocal = 0;
const stackLocal = 1;
const stackGlobal = 0;

/** A branch out of a segment. It has no depth until the blocks around that are known. */
type Exit = { to: "unwind" } | { to: "segment"; segment: number; pc: number; isConditional: boolean };

type Segment = (Instruction | Exit)[];

const isExit = (step: Instruction | Exit): step is Exit => "to" in step;

function is(step: Instruction | Exit | undefined, opcode: number, operand?: number): boolean {
  if (!step || isExit(step)) return false;
  return step.opcode === opcode && (operand === undefined || step.operand === operand);
}

/** Returns the body of a function with direct jumps. One that has no table, or another convention, stays as it is. */
export function straightenJumps(body: Buffer): Buffer {
  const reader = new Reader(body, 0);
  for (let kinds = reader.number(); kinds > 0; kinds--) {
    reader.number(); // A count of locals, and their type.
    reader.byte();
  }
  const locals = body.subarray(0, reader.at);
  const code = readInstructions(reader);
  const copiesStackPointer = is(code[0], op.globalGet, stackGlobal) && is(code[1], op.localSet, stackLocal);
  const branch = code.find(({ opcode }) => opcode === op.brTable);
  if (!copiesStackPointer || !branch) return body;

  const tableReader = new Reader(body, branch.start);
  const table = Array.from({ length: tableReader.number() + 1 }, () => tableReader.number());
  const segments = readSegments(code.slice(code.indexOf(branch) + 2), table);
  return Buffer.concat([locals, writeInstructions([...code.slice(0, 2), ...writeSegments(segments, table)])]);
}

/** Cuts up the code after the table. The table's last entry is the last segment. */
function readSegments(code: Instruction[], table: number[]): Segment[] {
  const segments: Segment[] = [];
  let segment: Segment = [];
  let depth = 0;
  for (const step of code) {
    if (step.opcode === op.end && depth === 0) {
      segments.push(segment);
      segment = [];
    } else if (step.opcode === op.br && step.operand >= depth) {
      endInJump(segment, table);
    } else if (step.opcode === op.brIf && step.operand >= depth) {
      endInUnwinding(segment, depth);
    } else if (step.opcode !== op.nop) {
      segment.push(step);
      if (opensBlock(step)) depth++;
      if (step.opcode === op.end) depth--;
      if (step.opcode === op.end) foldCondition(segment, segments.length);
    }
  }
  return segments.slice(0, (table.at(-1) ?? 0) + 1);
}

/** Replaces `i32.const PC  local.set $pc`, which a `br $again` follows. */
function endInJump(segment: Segment, table: number[]): void {
  const [constant, set] = segment.splice(-2);
  if (!constant || isExit(constant) || !is(constant, op.i32Const) || !is(set, op.localSet, pcLocal)) {
    throw new Error("the module has a jump that is not as Go writes them");
  }
  const pc = constant.operand;
  segment.push({ to: "segment", segment: table[pc] ?? table.at(-1) ?? 0, pc, isConditional: false });
}

/**
 * Replaces the `br_if $unwind` after a call, whose result says whether to unwind. The only such calls within an `if`
 * are those for a nil pointer and for a larger stack. They always unwind, so no value need be saved around them.
 */
function endInUnwinding(segment: Segment, depth: number): void {
  const reloadOfStackPointer = 2;
  if (depth === 0) segment.push({ to: "unwind" });
  else segment.splice(-reloadOfStackPointer, reloadOfStackPointer, instruction(op.return));
}

/** Makes one step of `if JUMP end` at the end of a segment, if the jump goes forwards. */
function foldCondition(segment: Segment, index: number): void {
  const jump = segment.at(-2);
  const isForwards = jump && isExit(jump) && jump.to === "segment" && jump.segment > index;
  if (isForwards && is(segment.at(-3), op.if)) segment.splice(-3, 3, { ...jump, isConditional: true });
}

/**
 * A goroutine resumes at the start of a function, once its stack has grown, and after a call. After `recover` it
 * resumes at the call of `deferreturn`, which has no arguments and so starts its segment by pushing an address.
 */
function isResumedAt(segments: Segment[], index: number): boolean {
  const before = segments[index - 1]?.at(-1);
  const followsCall = before !== undefined && isExit(before) && before.to === "unwind";
  const [first, second, third] = segments[index] ?? [];
  const startsWithCall = is(first, op.localGet, stackLocal) && is(second, op.i32Const, 8) && is(third, op.i32Sub);
  return index === 0 || followsCall || startsWithCall;
}

/** Returns the segments that the table must lead to, and those that a jump forwards does. */
function targetsIn(segments: Segment[]): { listed: Set<number>; ahead: Set<number> } {
  const listed = new Set<number>();
  const ahead = new Set<number>();
  for (const [index, segment] of segments.entries()) {
    if (isResumedAt(segments, index)) listed.add(index);
    for (const step of segment) {
      if (isExit(step) && step.to === "segment") (step.segment > index ? ahead : listed).add(step.segment);
    }
  }
  return { listed, ahead };
}

/** Lays the segments out as Go does, but with a block only for each that is a target. */
function writeSegments(segments: Segment[], table: number[]): Instruction[] {
  const { listed, ahead } = targetsIn(segments);
  const targets = [...segments.keys()].filter((index) => listed.has(index) || ahead.has(index));
  /** The blocks are numbered from the innermost, which ends first. */
  const blocks = new Map(targets.map((segment, block) => [segment, block]));
  const blockOf = (segment: number) => blocks.get(segment) ?? 0;
  const again = targets.length;
  const unwind = again + 1;

  const code: Instruction[] = [];
  const emit = (opcode: number, ...operands: number[]) => code.push(instruction(opcode, operands));
  emit(op.block);
  emit(op.loop);
  for (const _ of targets) emit(op.block);
  if (listed.size > 1) code.push(...dispatch(table.map((segment) => (listed.has(segment) ? blockOf(segment) : -1))));

  /** What to add to the number of a block, for its depth from where the code has come to. */
  let depth = 0;
  for (const [index, segment] of segments.entries()) {
    const steps = blocks.has(index) ? [instruction(op.end), ...segment] : segment;
    for (const step of steps) {
      if (!isExit(step)) {
        code.push(step);
        if (opensBlock(step)) depth++;
        if (step.opcode === op.end) depth--;
      } else if (step.to === "unwind") {
        emit(op.brIf, depth + unwind);
      } else if (step.segment > index) {
        emit(step.isConditional ? op.brIf : op.br, depth + blockOf(step.segment));
      } else {
        emit(op.i32Const, step.pc);
        emit(op.localSet, pcLocal);
        emit(op.br, depth + again);
      }
    }
  }
  emit(op.end);
  emit(op.unreachable);
  emit(op.end);
  emit(op.i32Const, 1);
  emit(op.end);
  return code;
}

/** Branches to the block for the program counter, or traps where that is -1. A call, with 0, skips the table. */
function dispatch(blocks: number[]): Instruction[] {
  const pc = instruction(op.localGet, [pcLocal]);
  const depths = blocks.map((block) => block + 1);
  return [
    ...[pc, instruction(op.i32Eqz), instruction(op.brIf, [0])],
    ...[instruction(op.block), pc, instruction(op.brTable, [depths.length - 1, ...depths]), instruction(op.end)],
    instruction(op.unreachable),
  ];
}
