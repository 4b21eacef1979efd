// The command lines that do what the page does.

import { isHeader, languageOf, splitArgs, splitEnv, type Workspace } from "./workspace";

function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function inputs({ files }: Workspace): string[] {
  return files.filter((file) => !isHeader(file)).map(({ name }) => quote(name.replace(/^-/, "./-")));
}

/** The commands of the pipe that prints the last stage. */
function building(workspace: Workspace): string[] {
  const files = inputs(workspace);
  const passes = workspace.passes.length > 0 ? `heddle opt -S ${quote(`-passes=${workspace.passes.join(",")}`)}` : "";
  if (files.length > 1) return [`heddle link -S ${files.join(" ")}`, passes && `${passes} -`].filter(Boolean);
  const plain = languageOf(files[0] ?? "") === "c" ? "heddle compile" : "heddle opt -S";
  return [`${passes || plain} ${files[0]}`];
}

export function buildCommand(workspace: Workspace): string {
  return building(workspace).join(" | ");
}

export function runCommand(workspace: Workspace, action: string): string {
  const { threads, seed, args, stdin, env, model } = workspace.settings;
  const hasPasses = workspace.passes.length > 0;
  const words = [
    hasPasses && `${buildCommand(workspace)} > program.ll &&`,
    stdin && `printf %s ${quote(stdin)} |`,
    `heddle ${action}`,
    threads && `--threads ${threads}`,
    seed && `--seed ${seed}`,
    action === "explore" && model !== "rc11" && quote(`--model=${model}`),
    ...splitEnv(env).map((variable) => `--env ${quote(variable.join("="))}`),
    ...(workspace.dataFiles ?? []).map(({ name }) => `--file ${quote(name)}`),
    ...(hasPasses ? ["program.ll"] : inputs(workspace)),
    args.trim() && "--",
    ...splitArgs(args).map(quote),
  ];
  return words.filter(Boolean).join(" ");
}
