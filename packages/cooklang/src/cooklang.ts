import { mostRecipeChars, tooLarge, tooMuchWork } from './effort.ts'
import { backReferences, findingsInReport, unclosedBraces } from './findings.ts'
import { splitMetadata } from './metadata.ts'
import type { ParsedRecipe } from './recipe.ts'
import { runParser } from './reference-parser.ts'
import { cleanText, type Finding, locate, maskText } from './source.ts'
import { stepsOf } from './steps.ts'

export interface Cooklang {
  /** Never throws: what cannot be read comes back in `problems`. Give it a base or accepted view, never marks. */
  parse(text: string): ParsedRecipe
}

/**
 * `wasm` is `@cooklang/cooklang/pkg/cooklang_wasm_bg.wasm`, compiled. The package has no `exports` to hide it.
 *
 * - Node: `new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(THAT_PATH)))`
 * - Vite: `import url from 'THAT_PATH?url'`, then `await WebAssembly.compileStreaming(fetch(url))`. Browsers
 *   instantiate a module of this size synchronously.
 */
export function createCooklang(wasm: WebAssembly.Module): Cooklang {
  return { parse: (text) => parse(wasm, text) }
}

const mostProblems = 100

function parse(wasm: WebAssembly.Module, text: string): ParsedRecipe {
  const head = text.slice(0, mostRecipeChars)
  const { metadata, body, findings } = splitMetadata(cleanText(head))
  const problemsWith = (more: Finding[]): ParsedRecipe['problems'] => {
    const all = [...findings, ...more]
    const first = (severity: string): Finding[] =>
      all.filter((each) => each.severity === severity).slice(0, mostProblems)
    return locate(head, [...first('error'), ...first('warning')])
  }
  const unread = (more: Finding[], unchecked: string[] = []): ParsedRecipe => {
    return {
      ...metadata,
      ingredients: [],
      references: [],
      steps: [],
      notes: [],
      problems: problemsWith(more),
      unchecked,
    }
  }
  const whole = (message: string): Finding => ({ severity: 'error', message, subject: '', row: 0, start: 0, end: 0 })

  if (text.length > head.length) {
    return unread([tooLarge(`it is over ${mostRecipeChars} characters long. Split it into several`)])
  }
  if (text.trim() === '') return unread([whole('The recipe is empty. Give it a title or a first step.')])
  // A space after a backslash would undo the line break that the backslash asks for.
  const lines = body.split('\n').map((line) => line.trimEnd())
  const refusal = tooMuchWork(lines)
  if (refusal) return unread([refusal])

  const source = lines.join('\n')
  const masked = maskText(source).split('\n')
  const reading = runParser(wasm, source)
  if (!reading)
    return unread([whole('The Cooklang parser failed on this text. Look for a stray @, #, ~ or backslash.')])
  const unclosed = unclosedBraces(masked)
  const found = [...unclosed, ...findingsInReport(reading.report, lines)]
  if (!reading.recipe || unclosed.length > 0) return unread(found, reading.recipe ? [] : backReferences(masked))
  return { ...metadata, ...stepsOf(reading.recipe, reading.modifiers), problems: problemsWith(found), unchecked: null }
}
