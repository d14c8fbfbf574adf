// Whether a file becomes a document or an attachment. Import and sync must agree on it.
import { whyNotText } from './encodings.ts'
import { type DecodedFile, decodeFile } from './format.ts'
import { isAttachmentPath, isDocumentPath, mediaTypeOf } from './kinds.ts'

/** A file's text if it is a document, and undefined if it is an attachment. */
export function asDocument(path: string, bytes: Uint8Array): DecodedFile | undefined {
  return isAttachmentPath(path) ? undefined : decodeFile(bytes)
}

/** For an attachment that is named like a document or a web page: why its text was not read. */
export function attachmentWarning(path: string, bytes: Uint8Array): string | undefined {
  const unread = isDocumentPath(path) || (mediaTypeOf(path) === 'text/html' && !decodeFile(bytes))
  return unread ? `It is kept as an attachment, not as text: ${whyNotText(bytes)}.` : undefined
}
