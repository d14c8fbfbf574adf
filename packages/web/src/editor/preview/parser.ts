// Loaded only for a recipe, since the parser is large.
import wasm from '@cooklang/cooklang/pkg/cooklang_wasm_bg.wasm?url'
import { type Cooklang, createCooklang } from '@stockpot/cooklang'

let loaded: Cooklang | undefined

export async function loadCooklang(): Promise<Cooklang> {
  loaded ??= createCooklang(await WebAssembly.compile(await (await fetch(wasm)).arrayBuffer()))
  return loaded
}
