import { extensionOf, type Limits } from '@stockpot/core'
import type { Conversion, WebPage } from './conversion.ts'
import { inArchives, pages } from './extensions.ts'

export function isPageName(name: string): boolean {
  return pages.includes(extensionOf(name))
}

export function mayHoldRecipes(name: string): boolean {
  return [...inArchives, ...pages].includes(extensionOf(name))
}

/**
 * Turns another app's export, or a saved page, into Cooklang. Undefined if the file is no such thing, but a
 * page with no recipe has a problem that says so.
 * Throws only `too_large`, when the file unpacks to more than `limits.importUnpackedBytes`.
 */
export async function convertRecipes(
  name: string,
  bytes: Uint8Array | Blob,
  limits: Limits,
): Promise<Conversion | undefined> {
  if (!mayHoldRecipes(name)) return undefined
  // The readers of archives and pages are large, and most processes never need them.
  const { runConversion } = await import('./conversion.ts')
  return runConversion(name, bytes, limits)
}

export async function convertPage(page: WebPage, limits: Limits): Promise<Conversion> {
  return (await import('./conversion.ts')).runPageConversion(page, limits)
}
