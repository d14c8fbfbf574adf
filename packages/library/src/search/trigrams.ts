// Which runs of three characters a text holds, as a Bloom filter, so that grep skips most documents unread.

/** A text gets about a bit for each of its characters, within these. */
const BITS = { least: 256, most: 2 ** 20 }
const [KELVIN, LONG_S] = [0x212a, 0x17f]

/** ASCII in one case, with the two other letters that match ASCII ones when case is ignored. */
function fold(code: number): number {
  return code < 0x80 ? code | 0x20 : code === KELVIN ? 0x6b : code === LONG_S ? 0x73 : code
}

function hash(first: number, second: number, third: number): number {
  return Math.imul((first << 14) ^ (second << 7) ^ third, 0x9e3779b1) >>> 12
}

export function filterOf(text: string): Uint8Array {
  const bits = 2 ** Math.ceil(Math.log2(Math.min(Math.max(text.length, BITS.least), BITS.most)))
  const filter = new Uint8Array(bits / 8)
  for (let at = 0, first = 0, second = 0; at < text.length; at++) {
    const third = fold(text.charCodeAt(at))
    const bit = hash(first, second, third) & (bits - 1)
    filter[bit >> 3] = (filter[bit >> 3] as number) | (1 << (bit & 7))
    first = second
    second = third
  }
  return filter
}

/** A test of a text's filter, which passes whenever the text holds one of these literals, and seldom otherwise. */
export function mayHold(literals: readonly string[], ignoreCase: boolean): (filter: Uint8Array) => boolean {
  const wanted = literals.map((literal) => {
    const codes = literal.split('').map((unit) => fold(unit.charCodeAt(0)))
    const trigrams = codes.slice(2).map((_, at) => codes.slice(at, at + 3) as [number, number, number])
    return trigrams.filter((trigram) => !ignoreCase || Math.max(...trigram) < 0x80).map((trigram) => hash(...trigram))
  })
  return (filter) =>
    wanted.some((bits) => bits.every((bit) => (filter[(bit >> 3) & (filter.length - 1)] as number) & (1 << (bit & 7))))
}
