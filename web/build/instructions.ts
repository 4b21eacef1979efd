// Reads and writes the instructions that Go's compiler uses.

import { encoded, type Reader } from "./wasm";

export const op = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  globalGet: 0x23,
  firstAccess: 0x28,
  lastAccess: 0x3e,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32Eqz: 0x45,
  i32Sub: 0x6b,
  extended: 0xfc,
};

/** The instructions after `op.extended` that name memories: memory.copy has two, and memory.fill one. */
const memoriesNamed: Record<number, number> = { 10: 2, 11: 1 };

/** The type of a block that takes and gives no values. */
const noValues = 0x40;

export interface Instruction {
  opcode: number;
  /** The first number after the opcode, or 0. */
  operand: number;
  /** All that follows the opcode is between these places of some bytes. */
  bytes: ArrayLike<number>;
  start: number;
  end: number;
}

export const opensBlock = ({ opcode }: Instruction) => opcode === op.block || opcode === op.loop || opcode === op.if;

/** Makes an instruction whose operands are not negative. */
export function instruction(opcode: number, operands: number[] = []): Instruction {
  const bytes = opcode === op.block || opcode === op.loop ? [noValues] : operands.flatMap(encoded);
  return { opcode, operand: operands[0] ?? 0, bytes, start: 0, end: bytes.length };
}

/** Reads instructions up to the end of the bytes. */
export function readInstructions(reader: Reader): Instruction[] {
  const code = [];
  while (reader.at < reader.bytes.length) {
    const opcode = reader.byte();
    const start = reader.at;
    const operand = hasOperand(opcode) ? reader.number() : 0;
    for (let left = furtherNumbers(opcode, operand); left > 0; left--) reader.number();
    if (opcode === op.f32Const) reader.take(4);
    if (opcode === op.f64Const) reader.take(8);
    code.push({ opcode, operand, bytes: reader.bytes, start, end: reader.at });
  }
  return code;
}

function hasOperand(opcode: number): boolean {
  const isWithin = (first: number, last: number) => first <= opcode && opcode <= last;
  return (
    isWithin(op.block, op.if) ||
    isWithin(op.br, op.brTable) ||
    isWithin(op.call, op.callIndirect) ||
    isWithin(op.localGet, op.i64Const) ||
    opcode === op.extended
  );
}

/** Says how many numbers follow an instruction's first. */
function furtherNumbers(opcode: number, operand: number): number {
  if (opcode === op.brTable) return operand + 1;
  if (opcode === op.extended) return memoriesNamed[operand] ?? 0;
  const isAccess = op.firstAccess <= opcode && opcode <= op.lastAccess;
  return isAccess || opcode === op.callIndirect ? 1 : 0;
}

export function writeInstructions(code: Instruction[]): Buffer {
  const output = Buffer.alloc(code.reduce((size, { start, end }) => size + 1 + end - start, 0));
  let at = 0;
  for (const { opcode, bytes, start, end } of code) {
    output[at++] = opcode;
    for (let from = start; from < end; from++) output[at++] = bytes[from] ?? 0;
  }
  return output;
}
