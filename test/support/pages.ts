import { readFileSync } from 'node:fs'

/** The size of an SQLite file's pages, from its header. */
export function pageBytesOf(file: string) {
  return readFileSync(file).readUInt16BE(16)
}
