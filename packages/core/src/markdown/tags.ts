// Obsidian's tags: `#name` in a note's text, and the entries of `tags` in its front matter.
import { frontMatterEnd } from './front-matter.ts'
import { codeRanges } from './structure.ts'

/** A name is not all digits. */
export const TAG = /(?<!\S)#\d*[\p{L}\p{Extended_Pictographic}_/-][\p{L}\p{M}\d\p{Extended_Pictographic}_/-]*/u

const tagsEntry = /^tags?[ \t]*:(.*(?:\n[ \t-].*)*)/im
const keyOf = (name: string): string => `${name.replace(/^#/, '').normalize().toLowerCase()}/`

export const isTag = (text: string): boolean => TAG.exec(text)?.[0] === text

/**
 * Where the text first has this tag, or one nested in it as `#food/thai` is in `#food`. In Cooklang `#` starts
 * cookware, so only the front matter of a recipe counts.
 */
export function findTag(text: string, tag: string, isRecipe: boolean): number | undefined {
  const key = keyOf(tag)
  const matching = (part: string, pattern: RegExp): RegExpExecArray[] =>
    [...part.matchAll(new RegExp(pattern, 'gu'))].filter(([name]) => keyOf(name).startsWith(key))
  const bodyStart = frontMatterEnd(text)
  const entry = tagsEntry.exec(text.slice(0, bodyStart))
  if (entry && matching(entry[1] ?? '', /[^\s,"'[\]]+/).length > 0) return entry.index
  const written = isRecipe ? [] : matching(text.slice(bodyStart), TAG).map(({ index }) => bodyStart + index)
  const code = written.length > 0 ? codeRanges(text) : []
  let next = 0
  return written.find((at) => {
    while ((code[next]?.to ?? Infinity) <= at) next++
    return (code[next]?.from ?? Infinity) > at
  })
}
