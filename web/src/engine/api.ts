// The JSON forms of the Go package playground, which documents each field.

export type Action = "opt" | "run";
export type Language = "ir";

export interface SourceFile {
  name: string;
  text: string;
  language?: Language;
}

export interface Request {
  version?: 1;
  action: Action;
  files: SourceFile[];
  args?: string[];
  env?: Record<string, string>;
  stdin?: string;
  threads?: number;
  seed?: number;
  replay?: string;
  maxSteps?: number;
  maxMemory?: number;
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
}

export interface Finding {
  kind: string;
  message: string;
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
  ir?: string;
  steps?: number;
  replay?: string;
}

export interface Progress {
  steps: number;
}
