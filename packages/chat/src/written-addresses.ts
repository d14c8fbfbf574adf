// A document or a page can tell the model to fetch an address with the library's secrets in it. So the assistant
// fetches only what the person wrote.

/** An address as it is requested: `example.com/dal` is `https://example.com/dal`, and a fragment is never sent. */
function requested(address: string): string | undefined {
  const url = URL.parse(/^https?:\/\//i.test(address) ? address : `https://${address}`)
  if (url) url.hash = ''
  return url?.href
}

/** Whether one of these texts holds this very address, as a whole. */
export function isWritten(address: string, texts: readonly string[]): boolean {
  const wanted = /^https?:\/\//i.test(address.trim()) && requested(address.trim())
  const written = texts.flatMap(
    (text) =>
      text.match(/https?:\/\/[^\s<>"“”]+|(?<![^\s(<])(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\/[^\s<>"“”]*/gi) ?? [],
  )
  // The signs after an address may be its own, or the sentence's.
  const readings = (one: string): string[] => {
    const closing = /[.,;:!?'’*_)\]]{0,6}$/.exec(one.slice(-6))?.[0] ?? ''
    return Array.from({ length: closing.length + 1 }, (_, cut) => one.slice(0, one.length - cut))
  }
  return written
    .flatMap((one) => one.split(']('))
    .flatMap(readings)
    .some((one) => Boolean(wanted) && requested(one) === wanted)
}
