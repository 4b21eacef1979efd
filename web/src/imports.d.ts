// What the build lets scripts import.

/** Go's own host script, from the toolchain that built the module. */
declare module "wasm_exec";

declare module "*.css" {
  const text: string;
  export default text;
}
