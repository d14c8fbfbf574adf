import fc from 'fast-check'
import { expect, test } from 'vitest'
import { asDocument, attachmentWarning } from '../src/files/documents.ts'
import { decodeFile, decodeText, encodeFile } from '../src/files/format.ts'
import { isAttachmentPath, isImagePath, mediaTypeOf } from '../src/files/kinds.ts'

const bytesOf = (text: string, encoding: BufferEncoding = 'utf8') => new Uint8Array(Buffer.from(text, encoding))
const bigEndian = (text: string) => new Uint8Array(Buffer.from(text, 'utf16le').swap16())
const text = 'Crème “brûlée”\n€2\n'

test.each([
  [bytesOf(text), {}],
  [bytesOf(`\uFEFF${text}`), { bom: true }],
  [bytesOf(text.replaceAll('\n', '\r\n')), { lineEnd: '\r\n' }],
  [bytesOf(text.replaceAll('\n', '\r')), { lineEnd: '\r' }],
  [bytesOf(`\uFEFF${text}`, 'utf16le'), { encoding: 'utf-16le', bom: true }],
  [bigEndian(`\uFEFF${text}`), { encoding: 'utf-16be', bom: true }],
])('file %# gives the clean text, and comes back as it was', (bytes, format) => {
  expect(decodeFile(bytes)).toEqual({ text, format })
  expect(encodeFile(text, decodeFile(bytes)?.format ?? {})).toEqual(bytes)
})

test.each([
  ['utf-16le', bytesOf(text, 'utf16le')],
  ['utf-16be', bigEndian(text)],
  ['windows-1252', bytesOf('Cr\xe8me \x93br\xfbl\xe9e\x94\n\x802\n', 'latin1')],
])('%s with no BOM is never guessed, but a document that is stored so comes back as it was', (encoding, bytes) => {
  expect(decodeFile(bytes)).toBeUndefined()
  expect(encodeFile(text, { encoding })).toEqual(bytes)
})

test.each([
  ['a PNG', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR'],
  ['a JPEG', '\xff\xd8\xff\xdb\x01\x02'],
  ['UTF-16 cut short', '\xff\xfea\0b'],
  ['half a surrogate pair', '\xff\xfe\x3c\xd8a\0'],
  ['UTF-32', '\xff\xfe\0\0a\0\0\0'],
])('%s is binary', (_, bytes) => {
  expect(decodeFile(bytesOf(bytes, 'latin1'))).toBeUndefined()
})

test('whatever decodes comes back byte for byte, also through JSON', () => {
  const unit = fc.constantFrom(
    'a',
    '\r',
    '\n',
    '\r\n',
    '\0',
    'a\0',
    '\r\0',
    '\n\0',
    '\xff\xfe',
    '\xfe\xff',
    '\xef\xbb\xbf',
    '\xc3\xa9',
    '\x81',
    '\x9c',
  )
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit }).map((raw) => bytesOf(raw, 'latin1')),
  )
  fc.assert(
    fc.property(bytes, (original) => {
      const decoded = decodeFile(original)
      fc.pre(decoded !== undefined)
      expect(decoded.text).not.toContain('\r')
      expect(encodeFile(decoded.text, JSON.parse(JSON.stringify(decoded.format)))).toEqual(original)
    }),
  )
})

test('mixed line ends stay with their lines when others are edited', () => {
  const { format } = decodeText('a\r\nb\nc\r\nd\re\r\n')
  expect(encodeFile('new\nA\nb\nd\ne\n', format)).toEqual(bytesOf('new\r\nA\r\nb\nd\re\r\n'))
})

test('any edited text reads back the same, whatever the format', () => {
  const saved = fc.string({ unit: fc.constantFrom('a', 'b', '\r', '\n', '\r\n') })
  const edited = fc.string({ unit: fc.constantFrom('a', 'b', '\n', 'é', 'Ã©', 'ÿþ', 'щ', '🍲') })
  const encoding = fc.constantFrom({}, { encoding: 'utf-16le', bom: true }, { encoding: 'utf-16be', bom: true })
  fc.assert(
    fc.property(saved, edited, encoding, (raw, fresh, encoding) => {
      expect(decodeFile(encodeFile(fresh, { ...decodeText(raw).format, ...encoding }))?.text).toBe(fresh)
    }),
  )
})

test('what Windows-1252 cannot hold is written as UTF-8', () => {
  expect(encodeFile('⅓ crème\n', { encoding: 'windows-1252', lineEnd: '\r\n' })).toEqual(bytesOf('⅓ crème\r\n'))
  // In Windows-1252 these would be the UTF-8 of "é".
  expect(encodeFile('Ã©', { encoding: 'windows-1252' })).toEqual(bytesOf('Ã©'))
})

test('a name tells the kind of file', () => {
  const paths = ['a/Dal.JPG', 'logo.svg', 'page.html', 'menu.pdf', 'dal.cook', 'note.md', 'aisle.conf', 'LICENSE']
  expect(paths.filter(isAttachmentPath)).toEqual(paths.slice(0, 4))
  expect(paths.filter(isImagePath)).toEqual(paths.slice(0, 2))
  expect(['Dal.JPG', 'note.md', 'a.unknown'].map(mediaTypeOf)).toEqual([
    'image/jpeg',
    'text/markdown',
    'application/octet-stream',
  ])
})

test.each([
  [bytesOf('One\r\nTw\0o, and more'), 'line 2 holds a NUL byte'],
  [bytesOf('\uFEFFOne\rTwo\r\0', 'utf16le'), 'line 3 holds a NUL byte'],
  [bytesOf('\uFEFFOne', 'utf16le').subarray(0, -1), 'it is not UTF-8, from line 1 on'],
  [Buffer.concat([bytesOf('Crème\n'), Uint8Array.of(0x92)]), 'it is not UTF-8, from line 2 on'],
  [Uint8Array.of(0xc1, 0xee, 0xf0, 0xf9), 'save it with the encoding UTF-8'],
])('a recipe that is no text is an attachment, with the cause (%#)', (bytes, cause) => {
  expect(asDocument('Dal.COOK', bytes)).toBeUndefined()
  expect(attachmentWarning('Dal.COOK', bytes)).toContain(cause)
  expect(attachmentWarning('dal.xyz', bytes)).toBeUndefined()
})

test('a saved page that is not UTF-8 says why no recipe was read from it', () => {
  expect(attachmentWarning('page.html', bytesOf('Crème', 'latin1'))).toContain('it is not UTF-8')
  expect(attachmentWarning('page.html', bytesOf('Crème'))).toBeUndefined()
})
