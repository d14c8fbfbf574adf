// Where a principal's list, aisles and pantry are, and their texts.
import { type ShoppingTexts, shoppingFiles } from '@stockpot/cooklang'
import { comparePaths, decodeFile, joinPath, nameOf, type Principal } from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'
import { pathsNamed } from '../links/links.ts'

export type Part = keyof ShoppingTexts
export const parts = Object.keys(shoppingFiles) as Part[]

/** Someone who is limited to folders has the list of the first. */
export function listFolderOf({ folders }: Principal): string {
  return folders?.toSorted(comparePaths)[0] ?? ''
}

/** The aisles and the pantry may lie deeper, as when the recipes are one folder of the library. */
export async function pathOf(tables: Tables, principal: Principal, part: Part): Promise<string> {
  const usual = joinPath(listFolderOf(principal), shoppingFiles[part])
  if (part === 'list' || part === 'checked' || (await tables.files.byPath(usual))) return usual
  const found = await pathsNamed(tables, [nameOf(usual)], principal)
  return found.sort((a, b) => a.length - b.length || comparePaths(a, b))[0] ?? usual
}

/** Such a file is an attachment if it came in an encoding other than Unicode. */
export async function textOfAttachment(tables: Tables, { id, size }: FileRow): Promise<string> {
  const chunks: Uint8Array[] = []
  for (let at = 0; at < size; at += chunks.at(-1)?.length || size)
    chunks.push((await tables.contents.chunkAt(id, at)) ?? new Uint8Array())
  const bytes = Buffer.concat(chunks)
  return decodeFile(bytes)?.text ?? bytes.toString('latin1').replaceAll('\r', '')
}

export async function readTexts(tables: Tables, principal: Principal): Promise<ShoppingTexts> {
  const texts = { list: '', checked: '', aisles: '', pantry: '' }
  for (const part of parts) {
    const file = await tables.files.byPath(await pathOf(tables, principal, part))
    if (file?.kind === 'attachment') texts[part] = await textOfAttachment(tables, file)
    else if (file) texts[part] = (await tables.contents.textsOf(file.id)).base
  }
  return texts
}

/** Such as `2026-03-07`, in the server's time zone. */
export function today(): string {
  return new Date().toLocaleDateString('sv')
}
