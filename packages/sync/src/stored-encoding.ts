// A document from a store of format 1 may be in Windows-1252, or in UTF-16 with no BOM. Its record says so, not its bytes.
import { type DecodedFile, decodeFile, decodeText, encodeFile } from '@stockpot/core'

/** The text of a document's file, given what the file held `before`. Nothing is guessed. */
export function decodeDocument(bytes: Uint8Array, before: DecodedFile): DecodedFile | undefined {
  const decoded = decodeFile(bytes)
  const { encoding } = before.format
  // A file that could be read by its bytes alone, and now cannot, has been damaged.
  if (decoded || !encoding || decodeFile(encodeFile(before.text, before.format))) return decoded
  // As a stream, since Node 20 otherwise reads Windows-1252 as Latin-1.
  const raw = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: true })
  const { text, format } = decodeText(raw)
  const file = { text, format: { encoding, ...format } }
  const isExact = !raw.includes('\0') && Buffer.compare(encodeFile(text, file.format), bytes) === 0
  // A file that has been converted to UTF-8 but for a stray byte holds the document's letters in UTF-8.
  const letters = new Set(before.text.match(/\P{ASCII}/gu))
  const isSameEncoding = encoding === 'windows-1252' ? !holdsInUtf8(bytes, letters) : bytes.includes(0)
  return isExact && isSameEncoding ? file : undefined
}

function holdsInUtf8(bytes: Uint8Array, letters: ReadonlySet<string>): boolean {
  return (new TextDecoder().decode(bytes).match(/[^\p{ASCII}\uFFFD]/gu) ?? []).some((letter) => letters.has(letter))
}
