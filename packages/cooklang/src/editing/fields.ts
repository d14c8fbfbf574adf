// The metadata that people fill in as fields. A change touches the one entry, and leaves the rest as it was written.
import { frontMatterEnd, type Splice } from '@stockpot/core'
import { stringify } from 'yaml'
import { splitMetadata } from '../metadata.ts'

export type RecipeFields = Record<'title' | 'servings' | 'tags' | 'image', string>

const keysOf: Record<keyof RecipeFields, string[]> = {
  title: ['title'],
  servings: ['servings', 'serves'],
  tags: ['tags', 'tag'],
  image: ['image', 'images', 'picture', 'pictures'],
}

export function readFields(text: string): RecipeFields {
  const { title, servingsText, tags, image, metadata } = splitMetadata(text).metadata
  const servings = servingsText === metadata.yield ? null : servingsText
  return { title: title ?? '', servings: servings ?? '', tags: tags.join(', '), image: image ?? '' }
}

/** The change that gives a field this value. An empty value removes the entry. */
export function writeField(text: string, field: keyof RecipeFields, given: string): Splice | undefined {
  // A space keeps the start of a suggestion's mark from being read as one.
  const value = given.replace(/[\s\p{Cc}]+|(?<=\{)(?=--|\+\+|~~|==|>>)/gu, ' ').trim()
  const end = frontMatterEnd(text)
  const entry = findEntry(text, end, field)
  if (!value) return entry && { at: entry.from, remove: Math.min(entry.to + 1, text.length) - entry.from }
  if (entry) {
    const written = entry.valueAt < end ? asYaml(field, value) : value
    if (text.slice(entry.valueAt, entry.to).trim() === written) return undefined
    const at = entry.valueAt + (text[entry.valueAt] === ' ' ? 1 : 0)
    return { at, remove: entry.to - at, insert: at === entry.valueAt ? ` ${written}` : written }
  }
  const line = `${field}: ${asYaml(field, value)}\n`
  if (end > 0) return { at: text.lastIndexOf('\n', end - 1) + 1, insert: line }
  // Other Cooklang programs stop reading ">>" lines once there is front matter.
  return { at: 0, insert: /^>>.*:/m.test(text) ? `>> ${field}: ${value}\n` : `---\n${line}---\n\n` }
}

/** The entry that counts: the last with the field's first key in use. It includes the lines that continue its value. */
function findEntry(
  text: string,
  end: number,
  field: keyof RecipeFields,
): { from: number; valueAt: number; to: number } | undefined {
  for (const key of keysOf[field]) {
    const inYaml = new RegExp(`^(["']?${key}["']?[ \\t]*:).*(?:\\n+(?:[ \\t]|- ).*)*`, 'gim')
    const inBody = new RegExp(`^(>>[ \\t]*${key}[ \\t]*:).*`, 'gim')
    const found = [...text.slice(0, end).matchAll(inYaml), ...text.matchAll(inBody)].at(-1)
    if (found)
      return { from: found.index, valueAt: found.index + (found[1]?.length ?? 0), to: found.index + found[0].length }
  }
  return undefined
}

function asYaml(field: keyof RecipeFields, value: string): string {
  if (field === 'servings' && /^\d+$/.test(value)) return value
  const tags = [...new Set(value.split(',').flatMap((tag) => tag.trim() || []))]
  const options = { lineWidth: 0, collectionStyle: 'flow', flowCollectionPadding: false } as const
  return stringify(field === 'tags' ? tags : value, options).trim()
}
