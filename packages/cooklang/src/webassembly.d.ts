// TypeScript declares WebAssembly only with the DOM, which the server must not see. This is the part that we use.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array | ArrayBuffer)
  }
  class Instance {
    constructor(module: Module, imports: object)
    readonly exports: Record<string, unknown>
  }
  interface Memory {
    grow(pages: number): number
  }
  function compile(bytes: Uint8Array | ArrayBuffer): Promise<Module>
}
