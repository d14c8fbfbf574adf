// A suggestion may not break what other programs parse: Cooklang, a note's front matter, a canvas's JSON.
import { describeProblem, newErrors, yamlFault } from '@stockpot/cooklang'
import { extensionOf, frontMatterEnd, isRecipe, isRecipePath, messageOf, StockpotError, viewOf } from '@stockpot/core'
import type { Draft } from '@stockpot/documents'
import { cooklang } from '../recipes/parser.ts'

/** Past this, parsing would hold the document's lock for seconds. */
const MOST_FRONT_MATTER_CHARS = 200_000

type Check = (before: string, after: string) => string | undefined

/** Gives a check to run after suggesting: it refuses a document whose accepted view has gained an error. */
export function watchSyntax(draft: Draft): () => void {
  const { path } = draft.file
  const check = checkFor(path)
  if (!check) return () => {}
  const before = viewOf(draft.marked, 'accepted')
  return () => {
    const harm = check(before, viewOf(draft.marked, 'accepted'))
    if (harm) throw new StockpotError('invalid', `Once accepted, that would give ${path} ${harm}`)
  }
}

function checkFor(path: string): Check | undefined {
  if (isRecipePath(path)) return checkCooklang
  // A note that becomes a recipe had no Cooklang before.
  if (extensionOf(path) === '.md')
    return (before, after) =>
      isRecipe(path, after)
        ? checkCooklang(isRecipe(path, before) ? before : '', after)
        : checkFrontMatter(before, after)
  if (extensionOf(path) === '.canvas') return checkCanvas
  return extensionOf(path) === '.markdown' ? checkFrontMatter : undefined
}

function checkCooklang(before: string, after: string): string | undefined {
  const [error] = newErrors(cooklang.parse(before), cooklang.parse(after))
  if (error) return `a Cooklang error. ${describeProblem(error)}`
  // To the parser, front matter that is left open or displaced is only a step.
  const was = frontMatterOf(before)
  return was !== '' && frontMatterOf(after) === '' ? harmToFrontMatter(was, '', after) : undefined
}

function checkCanvas(before: string, after: string): string | undefined {
  const fault = jsonFault(after)
  return fault && !jsonFault(before) ? `invalid JSON: ${fault}. Check the commas, quotes and brackets.` : undefined
}

function jsonFault(text: string): string | undefined {
  try {
    if (text.trim() !== '') JSON.parse(text)
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}

function checkFrontMatter(before: string, after: string): string | undefined {
  const [was, now] = [frontMatterOf(before), frontMatterOf(after)]
  if (was === now) return undefined
  if (now.length > MOST_FRONT_MATTER_CHARS)
    return `changed front matter of over ${MOST_FRONT_MATTER_CHARS} characters, which is too long to check. Move long text into the note's body.`
  const harm = harmToFrontMatter(was, now, after)
  const wasBroken = (): boolean => was.length <= MOST_FRONT_MATTER_CHARS && yamlFault(yamlIn(was)) !== undefined
  return harm && !wasBroken() ? harm : undefined
}

function harmToFrontMatter(was: string, now: string, after: string): string | undefined {
  if (now === '') {
    const isLeftOpen = /^\s*---[ \t]*\r?\n[^\n:]+:/.test(after)
    const isDisplaced =
      yamlIn(was).trim() !== '' && after.includes(was.slice(was.lastIndexOf('\n', was.lastIndexOf('\n') - 1)))
    const advice = 'It must come first, between two lines of "---".'
    return isLeftOpen || isDisplaced ? `front matter that is no longer read as such. ${advice}` : undefined
  }
  const fault = yamlFault(yamlIn(now))
  return (
    fault && `invalid front matter: ${fault}. Write lines of "key: value", with quotes around a value that holds signs.`
  )
}

function frontMatterOf(text: string): string {
  const plain = text.replaceAll('\r\n', '\n')
  return plain.slice(0, frontMatterEnd(plain)).trimStart()
}

function yamlIn(frontMatter: string): string {
  return frontMatter.split('\n').slice(1, -1).join('\n')
}
