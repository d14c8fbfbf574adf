// Format 1 guessed at encodings. The store and the backup here were written by it, and are never written again.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { run, startServer, temporaryFolder } from '../support/server.ts'

const fixture = (name) => fileURLToPath(new URL(`format-1-encodings/${name}`, import.meta.url))
const files = {
  'windows-1252.md': Buffer.from('Cr\xe8me br\xfbl\xe9e\r\nIt\x92s 5 \x80.\r\n', 'latin1'),
  'utf-16le.md': Buffer.from('Crème\n', 'utf16le'),
}

test.each([
  ['store', (data) => writeFileSync(join(data, 'stockpot.db'), gunzipSync(readFileSync(fixture('stockpot.db.gz'))))],
  ['backup', (data) => run(['restore', fixture('stockpot.backup'), '--data', data])],
])('documents in a guessed encoding open and export as they were, from a %s of format 1', async (_, fill) => {
  const data = temporaryFolder()
  await fill(data)
  const server = await startServer({ data })
  expect(await server.text('windows-1252.md')).toBe('Crème brûlée\nIt’s 5 €.\n')
  const suggestion = { document_id: await server.idOf('windows-1252.md'), old: 'brûlée', new: 'борщ' }
  await server.api(
    'POST',
    `/api/suggestions/${(await server.api('POST', '/api/suggestions', suggestion)).id}/reject`,
    {},
  )
  const folder = temporaryFolder()
  expect(await server.run(['export', folder])).toMatchObject({ code: 0 })
  for (const [name, bytes] of Object.entries(files)) expect(readFileSync(join(folder, name))).toEqual(bytes)
})
