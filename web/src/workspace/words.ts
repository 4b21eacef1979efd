// The settings that are lists, such as a program's arguments, are typed and kept as text.

/** Splits a text at its spaces, but for those in quotes. */
export function splitArgs(args: string): string[] {
  const words = args.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** Writes a word so that a shell, and `splitArgs` too, reads it back as it is. */
export function quote(word: string): string {
  const isPlain = /^[\w@%+=:,./-]+$/.test(word);
  return isPlain ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

export function joinArgs(args: string[]): string {
  return args.map(quote).join(" ");
}

/** Reads the lines NAME=VALUE, and skips all others. */
export function splitEnv(env: string): [name: string, value: string][] {
  return Array.from(env.matchAll(/^\s*([^=\s]+)=(.*)$/gm), ([, name = "", value = ""]) => [name, value]);
}

export function joinEnv(env: Record<string, string>): string {
  const lines = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return lines.join("\n");
}
