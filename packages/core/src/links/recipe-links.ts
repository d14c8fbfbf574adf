import { frontMatterEnd } from '../markdown/front-matter.ts'
import { type Link, LONGEST_TARGET } from './link.ts'

/** With no braces after it, a reference ends at a space or at punctuation. */
const oneWord = /^[^\s,;:!?()[\]|]*[^\s,;:!?()[\]|.]/

/** Cooklang's references to other recipes, such as `@./sauces/Pesto{100%g}`, outside comments and metadata. */
export function* recipeLinks(text: string): Generator<Link> {
  const tokens = /\\.|--.*|^>>.*|\[-|@[@&?+-]{0,4}(?=\.\.?\/)/gm
  const name = /(?:(?!--|\[-)[^\n@#~{}]){1,4096}/y
  tokens.lastIndex = frontMatterEnd(text)
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const from = tokens.lastIndex
    if (match[0] === '[-') {
      const end = text.indexOf('-]', from)
      tokens.lastIndex = end === -1 ? text.length : end + 2
    } else if (match[0][0] === '@') {
      name.lastIndex = from
      const rest = name.exec(text)?.[0] ?? ''
      const braces = text[from + rest.length] === '{'
      const target = braces ? rest.slice(0, rest.search(/\||$/)).trimEnd() : oneWord.exec(rest)?.[0]
      if (!target || target.endsWith('/') || target.length >= LONGEST_TARGET) continue
      const link: Link = { kind: 'recipe', target, from, to: from + target.length }
      yield braces ? { ...link, enclosure: 'braces' } : link
    }
  }
}

/** How `target` is written in the place of `link`'s, or undefined if a reference cannot hold it. */
export function writeRecipeTarget(target: string, { enclosure }: Link): string | undefined {
  if (/[@#~{}|\\]|--|\[-|\s$/.test(target)) return undefined
  return enclosure === 'braces' || oneWord.exec(target)?.[0] === target ? target : `${target}{}`
}
