// The module's exports, as methods. wasm/main.go describes the convention.

import "wasm_exec";
import type { Progress } from "./api";
import { compiler } from "./compiler";
import type { Change } from "./messages";

interface Exports {
  mem: WebAssembly.Memory;
  reserve(size: number): number;
  reply(): number;
  start(): number;
  step(job: number, budget: number): number;
  inspect(job: number): number;
  respond(job: number): number;
  close(job: number): void;
  collect(): void;
  delegate(job: number): number;
  undertake(job: number): void;
  report(job: number): number;
  deliver(job: number): void;
  readSnippet(): number;
  offerStore(): void;
}

declare class Go {
  importObject: WebAssembly.Imports;
  exit: (status: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function heddleStore(change: Change, key: string, value: unknown, done: (error: string | null) => void): void;

/** The ways in which a slice ends, by the module's numbers for them. */
const endings = ["goes on", "ended", "needs the whole"] as const;

/** A running module. Once a method has thrown it must be discarded, though it may still answer. */
export class Guest {
  private constructor(
    /** The compiled code, which other workers can share. */
    readonly module: WebAssembly.Module,
    private readonly exports: Exports,
  ) {}

  static async start(bytes: BufferSource): Promise<Guest> {
    const guest = await Guest.instantiate(await WebAssembly.compile(bytes));
    guest.exports.offerStore();
    return guest;
  }

  /** Starts a module that has no use for IndexedDB. */
  static async instantiate(module: WebAssembly.Module): Promise<Guest> {
    const go = new Go();
    go.exit = () => {
      throw new Error("the module ran out of memory or failed");
    };
    const heddle = compiler(() => exports.mem);
    const instance = await WebAssembly.instantiate(module, { ...go.importObject, heddle });
    void go.run(instance);
    const exports = instance.exports as unknown as Exports;
    return new Guest(module, exports);
  }

  startJob(request: string): number {
    this.send(request);
    return this.exports.start();
  }

  readSnippet(block: string): string {
    this.send(block);
    return this.reply(this.exports.readSnippet());
  }

  /** Runs a slice of a job. */
  step(job: number, budget: number): (typeof endings)[number] | undefined {
    return endings[this.exports.step(job, budget)];
  }

  inspect(job: number): Progress {
    return JSON.parse(this.reply(this.exports.inspect(job)));
  }

  /** Returns an errand for a helper, or "". This and the next three are those of playground/errand.go. */
  delegate(job: number): string {
    return this.reply(this.exports.delegate(job));
  }

  undertake(job: number, errand: string): void {
    this.send(errand);
    this.exports.undertake(job);
  }

  report(job: number): string {
    return this.reply(this.exports.report(job));
  }

  deliver(job: number, report: string): void {
    this.send(report);
    this.exports.deliver(job);
  }

  /** Closes a job and returns its response, as JSON. */
  finish(job: number): string {
    const response = this.reply(this.exports.respond(job));
    this.close(job);
    return response;
  }

  close(job: number): void {
    this.exports.close(job);
  }

  /** Frees what closed jobs have left. */
  collect(): void {
    this.exports.collect();
  }

  /** Writes to IndexedDB. Resolves to null, or to the reason why it could not. */
  store(change: Change, key: string, value: unknown): Promise<string | null> {
    return new Promise((done) => heddleStore(change, key, value, done));
  }

  private send(text: string): void {
    const bytes = new TextEncoder().encode(text);
    const address = this.exports.reserve(bytes.length);
    this.view(address, bytes.length).set(bytes);
  }

  private reply(length: number): string {
    return new TextDecoder().decode(this.view(this.exports.reply(), length));
  }

  /** The view is good until the next call, which may grow the memory. An address past 2 GiB comes as negative. */
  private view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.mem.buffer, address >>> 0, length);
  }
}
