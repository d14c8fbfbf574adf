import { productKey } from './products.ts'

export interface Aisles {
  /** In the order of the file, which is the order of the shop. */
  names: string[]
  /** By `productKey`. `name` is the first of the spellings on a line. */
  products: Map<string, { aisle: string; name: string }>
}

/** Reads `aisle.conf`: `[aisle]` headings, and under each one product a line, with `|` between its spellings. */
export function readAisles(text: string): Aisles {
  const names = new Set<string>()
  const products: Aisles['products'] = new Map()
  let aisle: string | undefined
  for (const written of text.split(/[\r\n]/)) {
    const line = written.replace(/\/\/.*/, '').trim()
    if (line.startsWith('[') && line.endsWith(']')) {
      aisle = line.slice(1, -1).trim()
      names.add(aisle)
    } else if (aisle !== undefined) {
      const spellings = line.split('|').flatMap((spelling) => spelling.trim() || [])
      for (const key of spellings.map(productKey)) {
        if (!products.has(key)) products.set(key, { aisle, name: spellings[0] ?? key })
      }
    }
  }
  return { names: [...names], products }
}

/** Gives a key that is equal for names of one product, counting the spellings that `aisle.conf` joins. */
export function keyIn({ products }: Aisles): (name: string) => string {
  return (name) => productKey(products.get(productKey(name))?.name ?? name)
}
