export interface Picture {
  /** With its dot, such as `.jpg`. */
  extension: string
  bytes: Uint8Array
}

/** No SVG, which can hold scripts. */
const signatures: [RegExp, string][] = [
  [/^\xFF\xD8\xFF/, '.jpg'],
  [/^\x89PNG/, '.png'],
  [/^GIF8/, '.gif'],
  [/^RIFF.{4}WEBP/s, '.webp'],
  [/^.{4}ftypavi[fs]/s, '.avif'],
  [/^.{4}ftyp(hei[cx]|mif1)/s, '.heic'],
]

/** Goes by the bytes, because apps name a picture after the upload and then convert it. */
export function pictureIn(bytes: Uint8Array): Picture | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12))
  const extension = signatures.find(([signature]) => signature.test(head))?.[1]
  return extension ? { extension, bytes } : undefined
}

/** The bytes of base64 text or of a `data:` URL. Damaged text gives no bytes, and so no picture. */
export function fromBase64(text: string): Uint8Array {
  try {
    const binary = atob(text.slice(text.indexOf(',') + 1))
    const bytes = new Uint8Array(binary.length)
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at)
    return bytes
  } catch {
    return new Uint8Array()
  }
}
