import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { request } from 'node:http'
import { defaultLimits } from '@stockpot/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Unpacker } from '../../cooklang/src/importers/archive.ts'
import { gzip, jpeg, paprikaRecipe, zip } from '../../cooklang/test/support/exports.ts'
import { temporaryFolder } from '../../library/test/support/temporary-folder.ts'
import { bearer, ownerToken, site } from './support/site.ts'

const route = (path) => `/api/files/${path.split('/').map(encodeURIComponent).join('/')}`
const outcomes = ({ json }) => json.files.map(({ path, outcome }) => `${outcome} ${path}`)

test('a file comes back byte for byte, and is never overwritten', async () => {
  const { owner } = await site()
  const path = route('Süßes/100% rye #1?.md')
  const bytes = Buffer.from('\uFEFFone\r\ntwo', 'utf16le')
  expect(await owner.put(path, bytes)).toMatchObject({ status: 201, json: { path: 'Süßes/100% rye #1?.md' } })
  expect((await owner.put(path, bytes)).json.outcome).toBe('unchanged')
  expect((await owner.put(path, 'other')).json.outcome).toBe('kept')
  expect((await owner.get(path)).bytes).toEqual(bytes)
})

test('in a batch, one bad file does not stop the rest', async () => {
  const { owner } = await site()
  const files = ['../a.md', 'b.md'].map((path) => ({ path, base64: btoa('text') }))
  expect((await owner.post('/api/files', { files })).json.files).toMatchObject([
    { outcome: 'failed', error: { code: 'invalid', message: expect.stringContaining('..') } },
    { outcome: 'created', path: 'b.md' },
  ])
  expect((await owner.post('/api/files', { files: [{ path: 'c.md', base64: 'not base64!' }] })).status).toBe(400)
})

test.each([
  ['page.html', 'attachment'],
  ['drawing.svg', 'attachment'],
  ['note.md', 'attachment'],
  ['photo.png', 'inline'],
])('%s is served sandboxed, as %s', async (name, disposition) => {
  const { owner } = await site({ [name]: '<script>alert(1)</script>' })
  expect((await owner.get(route(name))).headers).toMatchObject({
    'content-disposition': expect.stringMatching(`^${disposition};`),
    'content-security-policy': expect.stringMatching(/^sandbox; default-src 'none'/),
    'x-content-type-options': 'nosniff',
  })
})

test("a file's name stays text in its header", async () => {
  const name = `Mum's "щи"; a=b.pdf`
  const { owner } = await site({ [name]: '%PDF' })
  expect((await owner.get(route(name))).headers['content-disposition']).toBe(
    `inline; filename="Mum_s _____ a_b.pdf"; filename*=UTF-8''Mum%27s%20%22%D1%89%D0%B8%22%3B%20a%3Db.pdf`,
  )
})

test('an attachment is revalidated by its tag, and served in ranges', async () => {
  const { owner } = await site({ 'clip.mp4': '0123456789' })
  const get = (headers) => owner.get('/api/files/clip.mp4', headers)
  const { etag } = (await get({})).headers
  expect(await get({ 'if-none-match': `W/${etag}` })).toMatchObject({ status: 304, text: '' })
  expect(await get({ range: 'bytes=2-4' })).toMatchObject({ status: 206, headers: { 'content-range': 'bytes 2-4/10' } })
  const texts = { 'bytes=2-4': '234', 'bytes=8-': '89', 'bytes=-3': '789', 'bytes=9-99': '9', 'lines=1': '0123456789' }
  for (const [range, text] of Object.entries(texts)) expect((await get({ range })).text).toBe(text)
  expect((await get({ range: 'bytes=10-' })).status).toBe(416)
  expect((await get({ range: 'bytes=2-4', 'if-range': '"older"' })).status).toBe(200)
})

test('a body past its limit is refused before it has all been sent', async () => {
  const { url, owner } = await site({}, { limits: { attachmentBytes: 100, documentBytes: 100, frameBytes: 200 } })
  const doors = [
    ['PUT', '/api/files/a.png', { 'content-length': 1e9 }, 'ATTACHMENT_BYTES'],
    ['PUT', '/api/files/a.png', {}, 'ATTACHMENT_BYTES'],
    ['POST', '/api/documents', {}, 'FRAME_BYTES'],
    ['POST', '/mcp', {}, 'FRAME_BYTES'],
    ['POST', '/api/session', { 'content-length': 1e6 }, 'takes up to'],
    ['POST', '/oauth/register', { 'content-length': 1e6 }, 'takes up to'],
  ]
  for (const [method, path, headers, words] of doors) {
    const endless = request(url + path, { method, agent: false, headers: { ...bearer(ownerToken), ...headers } })
    endless.write(Buffer.alloc(300))
    const [response] = await once(endless, 'response')
    expect([response.statusCode, (await response.toArray()).join('')]).toEqual([413, expect.stringContaining(words)])
    endless.destroy()
  }
  expect((await owner.get('/api/changes')).json.changes).toEqual([])
})

const bread = (changes) => gzip({ ...paprikaRecipe, name: 'Flat Bread', photo_data: null, ...changes })
const paprika = (...recipes) => zip(Object.fromEntries(recipes.map((recipe, n) => [`${n}.paprikarecipe`, recipe])))
const IMPORT = '/api/import?name=My.paprikarecipes&folder=baking'

test('an export becomes recipes with their pictures, and importing it again adds nothing', async () => {
  const { owner, open } = await site()
  const photo_data = Buffer.from(jpeg).toString('base64')
  const bytes = await paprika(bread({}), bread({ servings: '6', photo_data }), bread({}), bread({ name: '!!!' }))
  const paths = ['flat-bread.cook', 'flat-bread-2.cook', 'flat-bread-3.cook', 'recipe.cook', 'flat-bread-2.jpg']
  const first = await owner.post(IMPORT, bytes)
  expect(outcomes(first)).toEqual(paths.map((path) => `created baking/${path}`))
  expect(outcomes(await owner.post(IMPORT, bytes))).toEqual(paths.map((path) => `unchanged baking/${path}`))

  await (await open('baking/flat-bread.cook').synced()).append('Eat it warm.')
  await owner.patch(`/api/documents/${first.json.files[1].id}`, { path: 'sides/Naan.cook' })
  expect(outcomes(await owner.post(IMPORT, bytes))).toEqual([
    'kept baking/flat-bread.cook',
    'unchanged sides/Naan.cook',
    'unchanged baking/flat-bread-3.cook',
    'unchanged baking/recipe.cook',
    'unchanged sides/Naan.jpg',
  ])
  expect((await owner.get('/api/changes')).json.changes).toHaveLength(paths.length)
})

test("others get a turn while a large archive's files are listed", async () => {
  const bytes = await zip(Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.json`, '{}'])))
  const order = []
  setImmediate(() => order.push('other'))
  await new Unpacker('Large', defaultLimits).entries(bytes).then(({ length }) => order.push(length))
  expect(order).toEqual(['other', 300])
})

test('an export that is larger than an attachment goes through a temporary file, which is then removed', async () => {
  const temporary = temporaryFolder()
  vi.stubEnv('STOCKPOT_LIMIT_ATTACHMENT_BYTES', '2000')
  const { owner } = await site()
  vi.stubEnv('TMPDIR', temporary)
  onTestFinished(() => void vi.unstubAllEnvs())
  const bytes = await paprika(...[...'ABCDEFGH'].map((name) => bread({ name })))
  expect(bytes.length).toBeGreaterThan(2000)
  expect(outcomes(await owner.post(IMPORT, bytes))).toContain('created baking/h.cook')
  const other = await zip({ 'notes.txt': 'x'.repeat(3000) }, { level: 0 })
  expect((await owner.post('/api/import?name=other.zip', other)).json.error.details.limit).toBe('attachmentBytes')
  expect(readdirSync(temporary)).toEqual([])
})

test("an imported recipe does not take the place of the family's own", async () => {
  const { owner, text } = await site({ 'baking/flat-bread.cook': 'Ours.' })
  expect(outcomes(await owner.post(IMPORT, await paprika(bread({}))))).toEqual(['created baking/flat-bread-2.cook'])
  expect(await text('baking/flat-bread.cook')).toBe('Ours.')
})

test('a file that is no export is stored as it is, and a damaged export is reported', async () => {
  const { owner } = await site()
  expect(outcomes(await owner.post('/api/import?name=list.json', '[1]'))).toEqual(['created list.json'])
  expect((await owner.post(IMPORT, 'PK\x03\x04')).json).toMatchObject({
    files: [],
    problems: [{ name: 'My.paprikarecipes' }],
  })
  expect((await owner.post('/api/import?name=../a.md', 'text')).status).toBe(400)
})
