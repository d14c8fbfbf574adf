import mime from 'mime'
import { extensionOf } from '../paths.ts'

const BINARY = 'application/octet-stream'

const extensions = (names: string): string[] => names.split(' ').map((name) => `.${name}`)

const images = new Set(extensions('apng avif bmp gif heic heif ico jpeg jpg jxl png svg tif tiff webp'))
const attachments = new Set([
  ...images,
  ...extensions('aac flac m4a mp3 oga ogg opus wav 3gp avi m4v mkv mov mp4 ogv webm'),
  ...extensions('7z bz2 gz rar tar tgz xz zip otf ttf woff woff2'),
  ...extensions('htm html xhtml doc docx epub odp ods odt pdf ppt pptx rtf xls xlsx'),
  ...extensions('bin db dmg exe mhtml paprikarecipe paprikarecipes psd sqlite webarchive'),
])
const documents = new Set(extensions('base canvas conf cook csv json markdown md menu toml txt yaml yml'))

/** Where the library has no type, or one with which a browser would treat the file wrongly. */
const ownTypes: Record<string, string> = {
  '.canvas': 'application/json',
  '.flac': 'audio/flac',
  '.ico': 'image/x-icon',
  '.m4v': 'video/mp4',
  '.mhtml': BINARY,
  '.psd': BINARY,
  '.tgz': 'application/gzip',
  '.toml': 'text/plain',
  '.yaml': 'text/plain',
  '.yml': 'text/plain',
}

/** Whether the name alone says that a file is kept as bytes, even if it holds text, as SVG and HTML do. */
export function isAttachmentPath(path: string): boolean {
  return attachments.has(extensionOf(path))
}

/** Whether the name promises text, so that a file which holds none is worth a word. */
export function isDocumentPath(path: string): boolean {
  return documents.has(extensionOf(path))
}

export function isImagePath(path: string): boolean {
  return images.has(extensionOf(path))
}

/** The media type that the name implies, with no charset. Other names get none, so that no upload is served as a script. */
export function mediaTypeOf(path: string): string {
  const extension = extensionOf(path)
  if (!attachments.has(extension) && !documents.has(extension)) return BINARY
  return ownTypes[extension] ?? mime.getType(extension) ?? (documents.has(extension) ? 'text/plain' : BINARY)
}
