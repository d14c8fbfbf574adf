const webAddress = /(?<![\w./@-])(?:https?:\/\/|www\.)(?:[^\s<>()[\]{}"`]|\([^\s<>()]{0,200}\)){1,4096}/iy

/** The web address that starts at `at` in running text, without the punctuation that follows it. */
export function webAddressAt(text: string, at: number): string | undefined {
  webAddress.lastIndex = at
  const found = webAddress.exec(text)?.[0]
  if (!found) return undefined
  let { length } = found
  while (".,;:!?'*_~".includes(found[length - 1] as string)) length--
  return found.slice(0, length)
}

/** A URL that is safe to link to outside the app, or undefined. */
export function outsideUrl(href: string): string | undefined {
  return /^(https?:\/\/|mailto:|tel:)/i.test(href) ? href : undefined
}

/** Where an address that stands alone in a text leads. */
export function hrefOfAddress(address: string): string {
  if (/^www\./i.test(address)) return `https://${address}`
  return /^[^:]+@/.test(address) ? `mailto:${address}` : address
}
