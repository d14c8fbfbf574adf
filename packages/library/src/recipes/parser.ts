import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { type Cooklang, createCooklang } from '@stockpot/cooklang'

let loaded: Cooklang | undefined

function load(): Cooklang {
  const file = createRequire(import.meta.url).resolve('@cooklang/cooklang/pkg/cooklang_wasm_bg.wasm')
  loaded = createCooklang(new WebAssembly.Module(readFileSync(file)))
  return loaded
}

/** Compiled on first use, so that a library of notes never pays for it. */
export const cooklang: Cooklang = { parse: (text) => (loaded ?? load()).parse(text) }
