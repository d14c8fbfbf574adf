import { existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gzip, linkedRecipe, paprikaRecipe, zip } from '../../packages/cooklang/test/support/exports.ts'
import { run, startServer, temporaryFolder } from '../support/server.ts'
import { filesIn, folderWith } from './support/folders.ts'
import { call, suggest } from './support/tools.ts'

async function exported(server, ...flags) {
  const folder = temporaryFolder()
  expect(await server.run(['export', folder, ...flags])).toMatchObject({ code: 0, stderr: '' })
  return filesIn(folder)
}

const TEXT = 'Crème brûlée\nAdd sugar.\nChill.\n'
const asPeopleSaveThem = {
  'crlf.md': TEXT.replaceAll('\n', '\r\n'),
  'cr.md': TEXT.replaceAll('\n', '\r'),
  'mixed.md': 'Crème brûlée\r\nAdd sugar.\nChill.\r\r\n',
  'bom.cook': `\uFEFF${TEXT}`,
  'utf-16le.md': Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'utf-16be.md': Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(),
  'no final newline.COOK': `${TEXT.normalize('NFD')}Eat.  `,
  'own marks.md': `${TEXT}A {--small--}{++big++} {~~pot~>pan~~}, {==hot==}{>>really?<<} and {++new++}.\n`,
  '100% #1?/🍮 a+b&c.md': TEXT,
}

test('files come back byte for byte: as they came, with a suggestion pending, and after it is rejected', async () => {
  const odd = { 'empty.md': '', 'empty.png': '', 'big.jpg': Buffer.alloc(3_000_000, '\0\xff'), 'data.xyz': '\0\x01' }
  const [server, folder] = [await startServer(), folderWith({ ...asPeopleSaveThem, ...odd })]
  expect(await server.run(['import', folder])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Imported 13 files'),
    stderr: '',
  })
  expect(await exported(server)).toEqual(filesIn(folder))

  const agent = await server.mcp(await server.tokenFor('recipes:suggest'))
  const ids = []
  for (const path of Object.keys(asPeopleSaveThem))
    ids.push(await suggest(agent, path, 'sugar.\nChill', 'honey → 蜂蜜'))
  expect(await exported(server)).toEqual(filesIn(folder))
  expect(await server.run(['review', 'reject', ...ids])).toMatchObject({ code: 0 })
  expect(await exported(server, '--view', 'stored')).toEqual(filesIn(folder))
})

test('a recipe with a NUL in it comes in whole as an attachment, and import says why', async () => {
  const files = { 'dal.cook': 'Boil @lentils.\nStir.\0', 'plan.md': 'Friday\0: dal', 'data.xyz': '\0\x01' }
  const [server, folder] = [await startServer(), folderWith(files)]
  const alone = await server.run(['import', join(folder, 'plan.md')])
  expect(alone.stderr).toMatch(/plan\.md: It is kept as an attachment, not as text: .*line 1 holds a NUL byte/)
  const { code, stderr } = await server.run(['import', folder])
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^.*dal\.cook: .*line 2 holds a NUL byte.*\n$/)])
  expect(await exported(server)).toEqual(filesIn(folder))
})

test('a note in another encoding is never guessed at: it is kept byte for byte, and import says how to save it', async () => {
  const files = {
    'stray.md': Buffer.concat([Buffer.from(TEXT), Buffer.of(0x92)]),
    'борщ.cook': Buffer.from('c1eef0f9', 'hex'),
  }
  const [server, folder] = [await startServer(), folderWith(files)]
  const { stderr } = await server.run(['import', folder])
  expect(stderr).toMatch(/stray\.md: .*not UTF-8, from line 4 on.*save it with the encoding UTF-8/)
  expect(stderr).toMatch(/борщ\.cook: .*not UTF-8, from line 1 on/)
  expect(await server.api('GET', '/api/documents')).toEqual({ documents: [] })
  expect(await exported(server)).toEqual(filesIn(folder))
})

test('each view decides what becomes of suggestions and of files that are only proposed', async () => {
  const server = await startServer({ files: { 'a.md': 'Add miso{++ now++}.' } })
  const agent = await server.mcp(await server.tokenFor('recipes:suggest'))
  await suggest(agent, 'a.md', 'Add', 'Use')
  await call(agent, 'propose', { title: 'More', changes: [{ file_path: 'b.md', content: 'New.' }] })
  expect(await exported(server)).toEqual({ 'a.md': 'Add miso{++ now++}.' })
  expect(await exported(server, '--view', 'base')).toEqual({ 'a.md': 'Add miso.' })
  expect(await exported(server, '--view', 'accepted')).toEqual({ 'a.md': 'Use miso now.', 'b.md': 'New.' })
  expect((await exported(server, '--view', 'stored'))['a.md']).toBe('{--Add--}{++Use++} miso{++ now++}.')
})

test('importing again duplicates nothing, and keeps newer work', async () => {
  const [server, folder] = [await startServer(), folderWith({ 'a.md': 'A', 'b.md': 'B' })]
  await server.run(['import', folder])
  await (await server.open('a.md')).append(' and more')
  const { code, stdout } = await server.run(['import', folder])
  expect(code).toBe(0)
  expect(stdout).toContain("Kept the library's a.md")
  expect(stdout).toContain('Imported 0 files')
  expect(await exported(server)).toEqual({ 'a.md': 'A and more', 'b.md': 'B' })
})

test("other programs' folders, ignored files and a data folder stay out", async () => {
  const hidden = { '.git/config': 'x', '.obsidian/app.json': '{}', '.stockpotignore': 'private/', 'private/b.md': 'B' }
  const folder = folderWith({ 'a.md': 'A', ...hidden })
  const [data, copy] = [join(folder, 'data'), temporaryFolder()]
  for (const _time of [1, 2]) expect(await run(['import', folder, '--data', data])).toMatchObject({ code: 0 })
  await run(['export', copy, '--data', data])
  expect(filesIn(copy)).toEqual({ 'a.md': 'A' })
})

test('each file that cannot be taken is named, and the rest go in', async () => {
  const server = await startServer({
    env: { STOCKPOT_LIMIT_DOCUMENT_BYTES: '1000', STOCKPOT_LIMIT_FRAME_BYTES: '2000' },
  })
  const folder = folderWith({ 'a.md': 'A', 'long.md': 'x'.repeat(3000), 'film.mp4': '', 'huge.mp4': '', 'z.md': 'Z' })
  truncateSync(join(folder, 'film.mp4'), 60_000_000)
  truncateSync(join(folder, 'huge.mp4'), 3_000_000_000)
  symlinkSync('nowhere', join(folder, 'link.md'))
  const { code, stderr } = await server.run(['import', folder])
  expect(code).toBe(1)
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/link\.md: .*symbolic link/),
    expect.stringMatching(/film\.mp4: .*STOCKPOT_LIMIT_ATTACHMENT_BYTES/),
    expect.stringMatching(/huge\.mp4: .*too large/),
    expect.stringMatching(/long\.md: .*STOCKPOT_LIMIT_DOCUMENT_BYTES/),
  ])
  expect(await exported(server)).toEqual({ 'a.md': 'A', 'z.md': 'Z' })
})

test("another app's export and a saved page become recipes when named, and stay as they are in a folder", async () => {
  const folder = folderWith({
    'Mine.paprikarecipes': await zip({ 'Bread.paprikarecipe': gzip(paprikaRecipe) }),
    'page.html': `<script type="application/ld+json">${JSON.stringify(linkedRecipe)}</script>`,
    'Dal.cook': 'Add @miso{}.',
  })
  const server = await startServer()
  const named = Object.keys(filesIn(folder)).map((name) => join(folder, name))
  for (const _time of [1, 2]) expect(await server.run(['import', ...named, '--into', 'new'])).toMatchObject({ code: 0 })
  await server.run(['import', folder])
  expect(Object.keys(await exported(server)).sort()).toEqual([
    ...['Dal.cook', 'Mine.paprikarecipes'],
    ...['new/Dal.cook', 'new/flat-bread-the-1.cook', 'new/flat-bread-the-1.jpg', 'new/mac-cheese.cook'],
    'page.html',
  ])
})

test('export never writes through a symbolic link or into .git, and says what it left out', async () => {
  const server = await startServer({ files: { 'a.md': 'A', 'b.md': 'B', 'out/c.md': 'C', '.git/config': 'D' } })
  const [folder, outside] = [temporaryFolder(), folderWith({ 'b.md': 'mine' })]
  symlinkSync(outside, join(folder, 'out'))
  symlinkSync(join(outside, 'b.md'), join(folder, 'b.md'))
  const { code, stderr } = await server.run(['export', folder])
  expect(code).toBe(1)
  for (const path of ['b.md', 'out/c.md', '.git/config']) expect(stderr).toContain(`Skipped ${path}: `)
  expect(filesIn(outside)).toEqual({ 'b.md': 'mine' })
  expect(existsSync(join(folder, '.git'))).toBe(false)
  expect(readFileSync(join(folder, 'a.md'), 'utf8')).toBe('A')
})

test('more files than one page or one batch holds all go in and out', async () => {
  const [data, folder, copy] = [temporaryFolder(), temporaryFolder(), temporaryFolder()]
  mkdirSync(join(folder, 'notes'))
  for (let number = 0; number < 1100; number++) writeFileSync(join(folder, 'notes', `${number}.md`), `Note ${number}`)
  expect((await run(['import', folder, '--data', data])).stdout).toContain('Imported 1,100 files')
  await run(['export', copy, '--data', data])
  expect(filesIn(copy)).toEqual(filesIn(folder))
})
