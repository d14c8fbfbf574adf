// The one file that touches @cooklang/cooklang. Its own entry point imports a .wasm file, which Node 20 cannot.
import type { Parser, Quantity, Recipe } from '@cooklang/cooklang/pkg/cooklang_wasm.js'
// @ts-expect-error The package ships no types under this file's name.
import * as glue from '@cooklang/cooklang/pkg/cooklang_wasm_bg.js'

export type { Quantity, Recipe }

/** What the parser knows of an ingredient and leaves out of its JSON. */
export interface Modifiers {
  hidden: boolean
  optional: boolean
  fixed: boolean
}

export interface Reading {
  /** Missing after a syntax error. */
  recipe: Recipe | undefined
  /** Errors and warnings, drawn as HTML. */
  report: string
  /** By the ingredient's index. Empty if none has any. */
  modifiers: Modifiers[]
}

/** Modifiers, aliases, ranges and intermediate preparations. The other extensions refuse ordinary recipes. */
const extensions = 2570

// The glue keeps its instance in a module variable, so a process has one, whoever asks.
let running: { parser: Parser & { __destroy_into_raw(): number }; memory: WebAssembly.Memory } | undefined

function start(wasm: WebAssembly.Module): NonNullable<typeof running> {
  const { exports } = new WebAssembly.Instance(wasm, { './cooklang_wasm_bg.js': glue })
  glue.__wbg_set_wasm(exports)
  const parser = new glue.Parser()
  parser.load_units = false
  parser.extensions = extensions
  return { parser, memory: exports.memory as WebAssembly.Memory }
}

function abandon(): void {
  // Otherwise the old parser's finalizer would free its address in the next instance.
  running?.parser.__destroy_into_raw()
  // The glue keeps its view of the memory until the buffer is detached, which growing does.
  running?.memory.grow(0)
  running = undefined
}

/** Undefined if the parser panicked. A panic spoils the instance, so the next call makes a new one. */
export function runParser(wasm: WebAssembly.Module, text: string): Reading | undefined {
  running ??= start(wasm)
  try {
    const result = running.parser.parse_full(text, true)
    const { value, error: report } = result
    result.free()
    const recipe: Recipe | undefined = value.startsWith('{') ? JSON.parse(value) : undefined
    const modified = recipe && /@[-?&+@]|=/.test(text)
    return { recipe, report, modifiers: modified ? modifiersIn(running.parser.parse_events(text)) : [] }
  } catch {
    abandon()
    return undefined
  }
}

/** Events come as Rust's debug output, where a recipe's own text is always quoted and never starts a line. */
function modifiersIn(events: string): Modifiers[] {
  return events
    .split(/\n(?=[A-Z])/)
    .filter((event) => event.startsWith('Ingredient('))
    .map((event) => {
      const flags = /Modifiers\(([^)]*)/.exec(event)?.[1] ?? ''
      const fixed = /\n +scaling_lock: Some/.test(event)
      return { hidden: flags.includes('HIDDEN'), optional: flags.includes('OPT'), fixed }
    })
}
