// Each tool pages its own list. This cuts what is still too long, such as a refusal or one enormous item.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { PAGE_CHARS, PAGE_ROOM, sizeOf, sizeTwice, startOf, startWithin } from './paging.ts'

const CUT = '… (cut to fit one page)'

export function withinPage(result: CallToolResult): CallToolResult {
  if (sizeOf(result) <= PAGE_CHARS) return result
  if (result.structuredContent) {
    let value: unknown = result.structuredContent
    for (let most = 4096; most >= 1 && sizeTwice(value) > PAGE_ROOM; most /= 2)
      value = shortened(result.structuredContent, most)
    const structuredContent = { ...(value as object), cut: 'Long texts and lists were cut to fit one page.' }
    return { ...result, structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] }
  }
  // The last block says how to go on, so it is the first to get room.
  let room = PAGE_ROOM
  const content = result.content.toReversed().map((block, index, { length }) => {
    if (block.type !== 'text') return block
    const start = startWithin(block.text, room / (length - index))
    room -= sizeOf(start)
    return { ...block, text: start === block.text ? start : start + CUT }
  })
  return { ...result, content: content.reverse() }
}

function shortened(value: unknown, most: number): unknown {
  if (typeof value === 'string') return value.length > most ? `${startOf(value, most)}…` : value
  if (Array.isArray(value)) return value.slice(0, most).map((item) => shortened(item, most))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shortened(field, most)]))
}
