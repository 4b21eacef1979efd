// The JSON forms of the Go package playground, which documents each field.

export type Action = "opt" | "link" | "view" | "run" | "check" | "explore" | "test";
export type Language = "c" | "ir" | "litmus";

export interface SourceFile {
  name: string;
  text: string;
  language?: Language;
  override?: boolean;
}

/** A file that the program can read. A name that ends in a slash is that of a folder. */
export interface DataFile {
  name: string;
  base64: string;
}

export interface WrittenFile extends DataFile {
  size: number;
}

export interface Request {
  version?: 1;
  action: Action;
  files: SourceFile[];
  headers?: SourceFile[];
  defines?: string[];
  /** gcc's flags, each argument by itself. */
  flags?: string[];
  includeDirs?: string[];
  onlyNeeded?: boolean;
  internalize?: boolean;
  passes?: string;
  explain?: boolean;
  typedPointers?: boolean;
  webAssembly?: boolean;
  view?: ViewOptions;
  args?: string[];
  env?: Record<string, string>;
  stdin?: string;
  dataFiles?: DataFile[];
  threads?: number;
  cores?: number;
  scale?: number[];
  tier?: "auto" | "interpreter" | "compiled";
  seed?: number;
  replay?: string;
  maxSteps?: number;
  maxMemory?: number;
  model?: "rc11" | "sc";
  trace?: boolean;
  traceLimit?: number;
  pause?: Pause;
  graph?: boolean;
}

/** Lines and columns count from 1, columns count bytes, and 0 is "unknown". */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
  excerpt?: string;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "remark" | "note";
  message: string;
  notes?: Diagnostic[];
}

export interface Location extends Place {
  note: string;
  thread: number;
  step?: number;
}

export interface Finding {
  kind: string;
  message: string;
  advice?: string;
  replay: string;
  locations: Location[];
}

export interface Response {
  version: 1;
  status: "exited" | "stopped" | "limit" | "error";
  exitCode: number;
  stdout: string;
  stderr: string;
  diagnostics: Diagnostic[];
  findings: Finding[];
  written?: WrittenFile[];
  ir?: string;
  listing?: Listing;
  passes?: Pass[];
  limit?: string;
  complete?: boolean;
  executions?: number;
  outcomes?: Outcome[];
  stops?: Stop[];
  scaling?: Timing[];
  trace?: Trace;
  snapshot?: Snapshot;
  graph?: ExecutionGraph;
  litmus?: string;
  test?: TestResult;
  steps?: number;
  replay?: string;
}

/** The modelled time of a run with teams of one size, in nanoseconds. */
export interface Timing {
  threads: number;
  elapsed: number;
  work: number;
  contention: number;
  waiting: number;
}

export type Verdict = "passed" | "failed" | "unsupported";

export interface TestResult {
  verdict: Verdict;
  reason?: string;
  runs: { line: number; command: string; verdict: Verdict; reason?: string; passes?: string; checks?: number }[];
  missing?: string[];
}

export interface Progress {
  steps: number;
  executions?: number;
  /** What the program has printed since the last report. Joined, the reports are the start of the response's own. */
  stdout?: string;
  stderr?: string;
}

export interface RunOptions {
  /** Ends the job early. Its response is then the result so far, with status "limit". */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Pass {
  name: string;
  description: string;
}

export interface ViewOptions {
  file?: number;
  stage?: number;
  diff?: boolean;
  debugInfo?: boolean;
  function?: string;
}

export interface Listing {
  stages: { name: string; changed: boolean }[];
  stage: number;
  text: string;
  marks?: string;
  sourceFiles: number[];
  sourceLines: number[];
  functions: ListedFunction[];
  explanations?: Diagnostic[];
  remarks?: (Diagnostic & { row: number })[];
  demangled?: Record<string, string>;
}

export interface LineSpan {
  first: number;
  last: number;
}

export interface ListedFunction extends LineSpan {
  name: string;
  remarks?: number;
  blocks: (LineSpan & { successors: number[] })[];
}

export interface Outcome {
  stdout: string;
  exitCode: number;
  count: number;
  replay: string;
  weak?: boolean;
}

/** The executions that one kind of finding has ended. */
export interface Stop {
  kind: string;
  count: number;
  replay: string;
}

export interface ExecutionGraph {
  events: { id: number; thread: number; label: string; file?: string; line?: number; note?: string }[];
  edges: { from: number; to: number; kind: string }[];
}

export interface Trace {
  threads: string[];
  events: TraceEvent[];
  dropped: number;
  droppedChunks?: number;
}

export interface TraceEvent extends Place {
  kind: string;
  label: string;
  thread: number;
  start: number;
  end: number;
  step: number;
  endless?: boolean;
  blockers?: number[];
  loop?: number;
  first?: number;
  last?: number;
  stride?: number;
  base?: number;
  iterations?: number;
  text?: string;
  stream?: string;
  finding?: number;
}

export interface Pause {
  step: number;
  advance?: boolean;
  thread?: number;
  byAccess?: boolean;
  atFork?: boolean;
}

export interface Snapshot {
  step: number;
  previous: number;
  current: number;
  threads: ThreadState[];
  globals: Variable[];
  accesses: Access[];
}

export interface Access extends Place {
  thread: number;
  step: number;
  what: string;
}

export interface ThreadState {
  id: number;
  name: string;
  state: string;
  runnable: boolean;
  next?: string;
  frames: (Place & { function: string; variables: Variable[] })[];
}

export interface Variable {
  name: string;
  type?: string;
  value: string;
}
