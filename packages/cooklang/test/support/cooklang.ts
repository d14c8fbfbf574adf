import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { createCooklang } from '../../src/cooklang.ts'

const path = createRequire(import.meta.url).resolve('@cooklang/cooklang/pkg/cooklang_wasm_bg.wasm')

export const wasm = new WebAssembly.Module(readFileSync(path))
export const { parse } = createCooklang(wasm)
