// JSON from outside is measured before it is parsed: as objects, and then as a schema's faults, it grows a hundredfold.
import { checkLimit, type Limits } from './limits.ts'

const [QUOTE, BACKSLASH, COMMA, SPACE] = [0x22, 0x5c, 0x2c, 0x20]
const [OPEN_LIST, CLOSE_LIST, OPEN_RECORD, CLOSE_RECORD] = [0x5b, 0x5d, 0x7b, 0x7d]
const SHORT_BYTES = 32

export interface JsonShape {
  /** Each item of a list and each field of a record is one, and so is the whole. */
  values: number
  longestList: number
  depth: number
}

/** Builds nothing, and leaves faults of syntax to the parser. It stops once it is deeper than `deepest`. */
export function measureJson(json: Uint8Array, deepest = Infinity): JsonShape {
  const shape = { values: 1, longestList: 0, depth: 0 }
  /** For each open list, its items so far. For a record, -Infinity. */
  const open: number[] = []
  let startsItem = false
  for (let at = 0; at < json.length && shape.depth <= deepest; at++) {
    const byte = json[at] as number
    if (byte <= SPACE) continue
    if (byte === CLOSE_LIST || byte === CLOSE_RECORD) open.pop()
    else if (startsItem && open.length > 0) {
      shape.values++
      shape.longestList = Math.max(shape.longestList, ++(open[open.length - 1] as number))
    }
    const opens = byte === OPEN_LIST || byte === OPEN_RECORD
    if (opens) shape.depth = Math.max(shape.depth, open.push(byte === OPEN_LIST ? 0 : -Infinity))
    startsItem = opens || byte === COMMA
    if (byte === QUOTE) at = endOfString(json, at + 1)
  }
  return shape
}

/** Where the quote is that ends the string from `start` on. Past the end of `json`, if none does. */
function endOfString(json: Uint8Array, start: number): number {
  for (let at = start; ; at++) {
    // A search for the quote is far faster than this loop over a long text, but slower over a short one.
    for (const stop = at + SHORT_BYTES; at < stop; at++) {
      if (at >= json.length || json[at] === QUOTE) return at
      if (json[at] === BACKSLASH) at++
    }
    const quote = json.indexOf(QUOTE, at)
    if (quote === -1) return json.length
    let escapes = quote
    while (escapes > at && json[escapes - 1] === BACKSLASH) escapes--
    if ((quote - escapes) % 2 === 0) return quote
    at = quote
  }
}

/**
 * Refuses JSON that would cost too much to parse and check, and gives its number of values. `what` names it, as in
 * "the body", and `earlier` is the number of values in other parts of the same thing.
 */
export function checkJson(limits: Limits, json: Uint8Array, what: string, earlier = 0): number {
  const { values, longestList, depth } = measureJson(json, limits.nestingDepth)
  checkLimit(limits, 'nestingDepth', depth, `Levels of nesting in ${what}`)
  checkLimit(limits, 'listItems', longestList, `Items in a list in ${what}`)
  checkLimit(limits, 'jsonValues', earlier + values, `Values in ${what}`)
  return values
}
