import { BOM, decodeBytes, type Encoding, encodeAs } from './encodings.ts'
import { type LineEnds, restoreLineEnds, stripLineEnds } from './line-ends.ts'

/** How a text was saved, as JSON. `{}` is UTF-8 with LF and no BOM. */
export interface FileFormat extends LineEnds {
  encoding?: Exclude<Encoding, 'utf-8'>
  bom?: true
}

export interface DecodedFile {
  /** With LF for line ends, and without the BOM. */
  text: string
  format: FileFormat
}

/** A file's text, from which `encodeFile` gives back the same bytes. Undefined for any other bytes. */
export function decodeFile(bytes: Uint8Array): DecodedFile | undefined {
  const decoded = decodeBytes(bytes)
  if (!decoded) return undefined
  const { text, format } = decodeText(decoded.raw)
  return { text, format: decoded.encoding === 'utf-8' ? format : { encoding: decoded.encoding, ...format } }
}

/** As `decodeFile`, for a string that may still hold a BOM and CRs. */
export function decodeText(raw: string): DecodedFile {
  const bom = raw.startsWith(BOM)
  const { text, ends } = stripLineEnds(bom ? raw.slice(1) : raw)
  return { text, format: bom ? { bom, ...ends } : ends }
}

/** The bytes of a file. It is UTF-8 where its own encoding lacks a character, or would be read as another text. */
export function encodeFile(text: string, format: FileFormat): Uint8Array {
  const raw = (format.bom ? BOM : '') + restoreLineEnds(text.toWellFormed(), format)
  const bytes = format.encoding && encodeAs(raw, format.encoding)
  return bytes && (decodeBytes(bytes)?.raw ?? raw) === raw ? bytes : new TextEncoder().encode(raw)
}
