// The imports of wasm/compiler.go: the module has its hot guest functions compiled, to run on its own memory.

export function compiler(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  // A module's number is its index here. None has the number 0, which says that compiling failed.
  const modules: (((address: number) => void) | undefined)[] = [undefined];
  return {
    compile(address: number, length: number): number {
      const mem = memory();
      try {
        const module = new WebAssembly.Module(new Uint8Array(mem.buffer, address >>> 0, length));
        const instance = new WebAssembly.Instance(module, { host: { mem } });
        modules.push(instance.exports.run as () => void);
        return modules.length - 1;
      } catch {
        return 0; // The interpreter carries on.
      }
    },
    run: (number: number, address: number) => modules[number]?.(address),
    forget(number: number): void {
      modules[number] = undefined;
    },
  };
}
