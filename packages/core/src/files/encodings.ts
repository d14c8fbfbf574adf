/** `windows-1252`, and UTF-16 with no BOM, are never read: only documents from a store of format 1 have them. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252'

export const BOM = '\uFEFF'

/** The characters of a text file, its BOM included. Undefined unless it is UTF-8, or UTF-16 with a BOM, and has no NUL. */
export function decodeBytes(bytes: Uint8Array): { raw: string; encoding: Encoding } | undefined {
  const encoding = declaredEncoding(bytes)
  const raw = decodeStrictly(bytes, encoding)
  return raw === undefined || raw.includes('\0') ? undefined : { raw, encoding }
}

/** What is wrong with bytes that `decodeBytes` refuses, as a clause. */
export function whyNotText(bytes: Uint8Array): string {
  const encoding = declaredEncoding(bytes)
  const raw = decodeStrictly(bytes, encoding)
  const lineOf = (text: string, character: string): number =>
    text.slice(0, text.indexOf(character)).split(/\r\n?|\n/).length
  const advice = 'open it in an editor, and save it with the encoding UTF-8'
  if (raw !== undefined) return `it is not UTF-8 text, as line ${lineOf(raw, '\0')} holds a NUL byte (${advice})`
  return `it is not UTF-8, from line ${lineOf(new TextDecoder(encoding).decode(bytes), '\uFFFD')} on (${advice})`
}

/** Undefined if the encoding lacks one of the characters. */
export function encodeAs(raw: string, encoding: Exclude<Encoding, 'utf-8'>): Uint8Array | undefined {
  if (encoding === 'windows-1252') {
    const bytes = Int16Array.from({ length: raw.length }, (_, at) => WINDOWS_1252.indexOf(raw.charAt(at)))
    return bytes.includes(-1) ? undefined : Uint8Array.from(bytes)
  }
  const view = new DataView(new ArrayBuffer(raw.length * 2))
  for (let at = 0; at < raw.length; at++) view.setUint16(at * 2, raw.charCodeAt(at), encoding === 'utf-16le')
  return new Uint8Array(view.buffer)
}

/** Each byte's character. It is Latin-1 but for 0x80 to 0x9F, where the five that Windows leaves open stand for themselves. */
const WINDOWS_1252 = Array.from(
  { length: 256 },
  (_, byte) => '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ'[byte - 0x80] ?? String.fromCharCode(byte),
).join('')

function declaredEncoding([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return 'utf-16le'
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8'
}

function decodeStrictly(bytes: Uint8Array, encoding: Encoding): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    return undefined
  }
}
