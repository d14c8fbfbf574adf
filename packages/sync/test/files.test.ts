import { chmodSync, cpSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { makeIgnore } from '@stockpot/core'
import { describe, expect, test } from 'vitest'
import { kitchen, temporaryFolder } from '../../library/test/support/kitchen.ts'
import { localClient } from '../src/library-client.ts'
import { localPath, nameFault } from '../src/local-paths.ts'
import { dryRun } from '../src/sync.ts'
import { localFolder, syncedFolder } from './support/folder.ts'

const note = (name) => `# ${name}\n\nThe first thing about ${name}.\nThe second thing about ${name}.\n`
const notes = (...names) => Object.fromEntries(names.map((name) => [name, note(name)]))
const picture = (...bytes) => Buffer.of(0x89, 0, 0, 1, ...bytes)

async function synced(files, options = undefined) {
  const k = await kitchen({}, options)
  const folder = syncedFolder(k, files)
  await folder.sync()
  return { ...withViews(k), folder }
}

function withViews(k) {
  const live = async () => (await k.library.feed.changes(k.owner)).changes.filter(({ removed }) => !removed)
  return {
    ...k,
    ids: async () => Object.fromEntries((await live()).map(({ path, id }) => [path, id])),
    paths: async () => (await live()).map(({ path }) => path).sort(),
    trash: async () => (await k.library.trash.list(k.owner)).map(({ path }) => path).sort(),
    move: (from, to) => k.library.moves.move(k.owner, from, to, { relink: false }),
  }
}

describe('formats and names', () => {
  test.each([
    ['CRLF and a BOM', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('%s come back as they were, here and in another folder', async (_, encode) => {
    const text = '---\ntitle:   "Crème"\n---\nWhisk.\n'
    const k = await synced({ 'a.md': encode(text) })
    await (await k.open('a.md')).append('Brûlée.\n')
    const other = syncedFolder(k)
    for (const folder of [k.folder, other]) {
      await folder.sync()
      expect(folder.bytes('a.md')).toEqual(encode(`${text}Brûlée.\n`))
    }
  })

  test('odd names travel, and an NFD folder is not doubled', async () => {
    const names = [
      'a #1 100% 🍲.md',
      'Crème/brûlée.md'.normalize('NFD'),
      '[x] (y) {z}!*.md',
      'back\\slash.md',
      '.shopping-list',
    ]
    const k = await synced(notes(...names))
    expect(await k.paths()).toEqual(names.map((name) => name.normalize('NFC')).sort())
    await k.library.documents.create(k.owner, 'Crème/new.md', 'New.\n')
    expect(await k.folder.sync()).toEqual([`fetched ${'Crème'.normalize('NFD')}/new.md`])
  })

  test('names that differ by case alone, and one too long to hold, are reported and skipped', async () => {
    const k = await synced(notes('Dal.md', 'dal.md', 'other.md'))
    await k.library.documents.create(k.owner, `${'x'.repeat(300)}.md`, 'Long.\n')
    await k.folder.sync()
    expect(await k.paths()).toEqual(['other.md', `${'x'.repeat(300)}.md`])
    expect(k.folder.heard.problems.join()).toMatch(/Dal.md: Its name differs.*longer than 255/)
  })

  test.each(['a:b.md', 'con.md', 'dot./a.md', 'GIT~1/config', 'a\\b.md'])('Windows cannot hold %s', (path) => {
    expect([nameFault(path, 'win32'), nameFault(path, 'linux')]).toEqual([expect.any(String), undefined])
  })

  test('permissions survive a replacement', async () => {
    const k = await synced(notes('a.md'))
    chmodSync(k.folder.at('a.md'), 0o640)
    await (await k.open('a.md')).append('More.\n')
    expect(await k.folder.sync()).toEqual(['fetched a.md'])
    expect(statSync(k.folder.at('a.md')).mode & 0o777).toBe(0o640)
  })

  test('a file over the limit is reported, and the others go on', async () => {
    const k = await synced(
      { 'big.md': 'x'.repeat(150), 'huge.png': Buffer.alloc(500), 'a.md': 'A' },
      { limits: { documentBytes: 100, attachmentBytes: 300 } },
    )
    expect(await k.paths()).toEqual(['a.md'])
    expect(k.folder.heard.problems.join()).toMatch(/DOCUMENT_BYTES/)
    expect(k.folder.heard.problems.join()).toMatch(/ATTACHMENT_BYTES/)
  })
})

describe('what is left out', () => {
  test('the rules read as git reads its own', () => {
    const ignore = makeIgnore(['# private', 'drafts/', '/top.md', '*.pdf', '!keep.pdf', 'Journal/**', '!.git'])
    const ignored = [
      'drafts/a.md',
      'x/drafts/a.md',
      'top.md',
      'x/a.PDF',
      'journal/a/b.md',
      '.GIT/config',
      'x/.a.md.swp',
      'a.md~',
      '#a.md#',
      '.#a.md',
      '4913',
      'a.sync-conflict-1.md',
      "a (Ana's conflicted copy 2024).md",
      '$RECYCLE.BIN/a',
    ]
    expect(ignored.filter((path) => !ignore(path))).toEqual([])
    expect(['drafts', 'x/top.md', 'keep.pdf', '#1 dal.md', 'git.md', 'temp.md'].filter((path) => ignore(path))).toEqual(
      [],
    )
  })

  test('ignored files go neither way, and newly ignoring one does not delete it', async () => {
    const k = await synced({ ...notes('a.md', 'b.md', 'private/c.md', '.obsidian/d.md'), '.stockpotignore': 'private' })
    await k.library.documents.create(k.owner, '.git/config', 'x')
    k.folder.write('.stockpotignore', 'private\nb.md')
    expect(await k.folder.sync()).toEqual([])
    expect([await k.paths(), existsSync(k.folder.at('.git'))]).toEqual([['.git/config', 'a.md', 'b.md'], false])
    expect(k.folder.read('.stockpot/.gitignore')).toBe('*\n')
  })

  test.each([
    ['CR line ends', 'drafts\rprivé\r'],
    ['UTF-16, as PowerShell writes it', Buffer.from('\uFEFFdrafts\r\nprivé\r\n', 'utf16le')],
  ])('an ignore file in %s keeps its files at home', async (_, rules) => {
    const k = await synced({ ...notes('a.md', 'drafts/b.md', 'privé/c.md'), '.stockpotignore': rules })
    expect(await k.paths()).toEqual(['a.md'])
  })

  test('an ignore file that is no text stops sync before anything is sent', async () => {
    const home = await kitchen()
    const folder = syncedFolder(home, { ...notes('drafts/b.md'), '.stockpotignore': 'drafts\0\n' })
    await expect(folder.sync()).rejects.toThrow(/\.stockpotignore \(.*line 1 holds a NUL byte/)
    expect((await home.library.documents.list(home.owner)).documents).toEqual([])
  })

  test('symbolic links lead nowhere, in either direction', async () => {
    const outside = localFolder(notes('secret.md'))
    const k = await synced(notes('a.md', 'b.md'))
    symlinkSync(outside.root, k.folder.at('out'))
    k.folder.remove('a.md')
    symlinkSync(outside.at('secret.md'), k.folder.at('a.md'))
    await k.library.documents.create(k.owner, 'out/new.md', 'New.\n')
    await (await k.open('a.md')).append('More.\n')
    await k.move('b.md', 'out/b.md')
    await k.folder.sync()
    expect(outside.contents()).toEqual(notes('secret.md'))
    expect([await k.paths(), await k.text('a.md')]).toEqual([
      ['a.md', 'out/b.md', 'out/new.md'],
      `${note('a.md')}More.\n`,
    ])
    for (const path of ['../a.md', '/a.md', 'out/a.md']) expect(() => localPath(k.folder.root, path)).toThrow()
  })
})

describe('renames', () => {
  test('a renamed folder keeps ids and suggestions, and no link is rewritten', async () => {
    const k = await synced({ ...notes('old/a.md'), 'old/b.png': picture(), 'index.md': '[a](old/a.md)\n' })
    const before = await k.ids()
    const id = await k.agent.suggest('old/a.md', 'first', '1st')
    k.folder.rename('old', 'new')
    await k.folder.sync()
    expect(await k.ids()).toEqual({
      'new/a.md': before['old/a.md'],
      'new/b.png': before['old/b.png'],
      'index.md': before['index.md'],
    })
    expect([await k.pending(), await k.text('index.md')]).toMatchObject([[{ id }], '[a](old/a.md)\n'])
  })

  // Steps are "FROM>TO" for a rename, "FROM=TO" for a copy, "-NAME" for a delete and "+NAME" for an added line.
  const step = (folder, text) => {
    const [from, to] = text.split(/[>=]/)
    if (to) text.includes('>') ? folder.rename(from, to) : folder.write(to, folder.read(from))
    else if (text[0] === '-') folder.remove(text.slice(1))
    else folder.write(text.slice(1), `${folder.read(text.slice(1)) ?? ''}More.\n`)
  }
  test.each([
    ['by case alone', 'a.md>A.md', { 'A.md': 'a.md', 'b.md': 'b.md' }],
    ['by copy and delete', 'a.md=c.md -a.md', { 'c.md': 'a.md', 'b.md': 'b.md' }],
    ['and edited', 'a.md=c.md +c.md -a.md', { 'c.md': 'a.md', 'b.md': 'b.md' }],
    ['in a swap', 'a.md>t b.md>a.md t>b.md', { 'a.md': 'b.md', 'b.md': 'a.md' }],
    ['in a chain', 'b.md>c.md a.md>b.md', { 'b.md': 'a.md', 'c.md': 'b.md' }],
    ['over another', 'a.md>b.md', { 'b.md': 'a.md' }],
    ['with a new file in its place', 'a.md>c.md +a.md', { 'c.md': 'a.md', 'b.md': 'b.md', 'a.md': undefined }],
  ])('renamed %s', async (_, steps, sources) => {
    const k = await synced(notes('a.md', 'b.md'))
    const other = syncedFolder(k)
    await other.sync()
    const before = await k.ids()
    for (const text of steps.split(' ')) step(k.folder, text)
    const wanted = k.folder.contents()
    await k.folder.sync()
    await other.sync()
    expect(await k.ids()).toEqual(
      Object.fromEntries(Object.entries(sources).map(([path, source]) => [path, before[source] ?? 3])),
    )
    expect([k.folder.contents(), other.contents()]).toEqual([wanted, wanted])
  })

  test('a move in the library carries an unsent edit along, and leaves no empty folder', async () => {
    const k = await synced(notes('old/a.md'))
    await k.move('old/a.md', 'new/a.md')
    k.folder.edit('old/a.md', 'first', '1st')
    await k.folder.sync()
    expect(k.folder.contents()).toEqual({ 'new/a.md': note('old/a.md').replace('first', '1st') })
    expect([await k.text('new/a.md'), existsSync(k.folder.at('old'))]).toEqual([k.folder.read('new/a.md'), false])
  })

  test("a file gives way to the library's of the same name, and both are kept", async () => {
    const k = await synced(notes('a.md', 'b.md'))
    await k.move('a.md', 'c.md')
    await k.library.documents.create(k.owner, 'd.md', 'Theirs.\n')
    k.folder.write('c.md', 'Mine.\n')
    k.folder.rename('b.md', 'd.md')
    await k.folder.sync()
    expect(k.folder.contents()).toEqual({
      'c.md': note('a.md'),
      'c (2).md': 'Mine.\n',
      'd.md': 'Theirs.\n',
      'd (2).md': note('b.md'),
    })
    expect(await k.paths()).toEqual(k.folder.names())
  })
})

describe('deleting', () => {
  test('each side goes to the trash of the other, and does not come back', async () => {
    const k = await synced(notes('a.md', 'x/b.md', 'c.md'))
    k.folder.remove('a.md')
    await k.library.files.trash(k.owner, await k.idOf('x/b.md'))
    await k.folder.sync()
    expect(await k.folder.sync()).toEqual([])
    expect([await k.trash(), k.folder.names(), k.folder.read('.trash/x/b.md')]).toEqual([
      ['a.md', 'x/b.md'],
      ['c.md'],
      note('x/b.md'),
    ])
  })

  test('an edit beats a delete, either way round', async () => {
    const k = await synced(notes('a.md', 'b.md'))
    const ids = await k.ids()
    k.folder.remove('a.md')
    await (await k.open('a.md')).append('Typed.\n')
    await k.library.files.trash(k.owner, ids['b.md'])
    k.folder.write('b.md', `${note('b.md')}Saved.\n`)
    await k.folder.sync()
    expect(k.folder.contents()).toEqual({ 'a.md': `${note('a.md')}Typed.\n`, 'b.md': `${note('b.md')}Saved.\n` })
    expect([await k.ids(), await k.text('b.md')]).toEqual([ids, k.folder.read('b.md')])
  })

  test('a file that comes back unchanged is the same document', async () => {
    const k = await synced(notes('a.md'))
    const ids = await k.ids()
    k.folder.remove('a.md')
    await k.folder.sync()
    k.folder.write('a.md', note('a.md'))
    await k.folder.sync()
    expect([await k.ids(), await k.trash()]).toEqual([ids, []])
  })

  test("a replaced attachment's old bytes are in the trash, and two replacements are both kept", async () => {
    const k = await synced({ 'a.png': picture(1) })
    const other = syncedFolder(k)
    await other.sync()
    k.folder.write('a.png', picture(2))
    other.write('a.png', picture(3))
    for (const folder of [k.folder, other, k.folder]) await folder.sync()
    for (const folder of [k.folder, other])
      expect([folder.bytes('a.png'), folder.bytes('a (2).png')]).toEqual([picture(2), picture(3)])
    await k.library.trash.restore(k.owner, 1, 'first.png')
    expect(Buffer.from((await k.library.files.read(k.owner, 1)).bytes)).toEqual(picture(1))
  })

  const many = notes(...Array.from({ length: 8 }, (_, n) => `${n}.md`))
  test.each([
    ['deleted', (folder, name) => folder.remove(name)],
    ['emptied', (folder, name) => folder.write(name, '')],
  ])('most files %s at once stops sync, until it is told to fetch them', async (_, lose) => {
    const k = await synced(many)
    for (const name of Object.keys(many).slice(2)) lose(k.folder, name)
    await expect(k.folder.sync()).rejects.toThrow(/mostly empty: 6 of its 8 files.*--missing fetch/)
    expect([await k.trash(), await k.text('7.md')]).toEqual([[], note('7.md')])
    await k.folder.sync({ missing: 'fetch' })
    expect(k.folder.contents()).toEqual(many)
  })

  test('or told that it was meant', async () => {
    const k = await synced(many)
    for (const name of Object.keys(many)) k.folder.remove(name)
    await k.folder.sync({ missing: 'trash' })
    expect(await k.trash()).toEqual(Object.keys(many))
  })

  test('a missing folder and an empty mount point stop sync, and are left as they are', async () => {
    const k = await synced(many)
    await expect(k.folder.sync({ folder: k.folder.at('nowhere') })).rejects.toThrow('is missing')
    for (const name of readdirSync(k.folder.root)) k.folder.remove(name)
    await expect(k.folder.sync()).rejects.toThrow('unmounted')
    expect([readdirSync(k.folder.root), await k.trash()]).toEqual([[], []])
    await k.folder.sync({ missing: 'fetch' })
    expect(k.folder.contents()).toEqual(many)
  })
})

describe('another store', () => {
  /** A folder, and a library that has gone back to before the folder's last changes. */
  async function rewound() {
    const first = await synced({ ...notes('a.md', 'b.cook', 'c.md'), 'p.png': picture(1) })
    await first.close()
    const copy = temporaryFolder()
    cpSync(first.location.data, copy, { recursive: true })
    const { folder } = first
    const later = await kitchen({}, { location: first.location })
    for (const name of ['a.md', 'b.cook']) folder.edit(name, 'first', 'newer')
    folder.write('d.md', note('d.md'))
    folder.write('p.png', picture(2))
    await folder.sync({ client: localClient(later.library, later.owner) })
    const k = withViews(await kitchen({}, { location: { data: copy } }))
    return { ...k, folder, sync: () => folder.sync({ client: localClient(k.library, k.owner) }) }
  }

  test('one put back from an old copy never overwrites newer files', async () => {
    const { folder, sync, text, paths, pending } = await rewound()
    const before = folder.contents()
    expect((await sync()).sort()).toEqual(['sent a.md', 'sent b.cook', 'sent d.md', 'sent p.png'])
    expect([folder.contents(), await paths(), await pending()]).toEqual([before, folder.names(), []])
    expect([await text('b.cook'), folder.heard.notices]).toEqual([
      before['b.cook'],
      [expect.stringContaining('restored')],
    ])
  })

  test('what was typed in it since is merged, though its ids and revisions have been used again', async () => {
    const { folder, sync, open, library, owner } = await rewound()
    const cook = await open('b.cook')
    for (const line of ['One.\n', 'Two.\n', 'Three.\n']) await cook.append(line)
    await library.documents.create(owner, 'e.md', 'Other.\n')
    await sync()
    expect(folder.contents()).toMatchObject({
      'b.cook': `${note('b.cook').replace('first', 'newer')}One.\nTwo.\nThree.\n`,
      'd.md': note('d.md'),
      'e.md': 'Other.\n',
    })
  })

  test('a different library deletes nothing and loses no line of either side', async () => {
    const { folder } = await synced({ 'a.md': 'Same.\nAdd 2 eggs.\nSame too.\nOnly here.\n', 'mine.md': 'Mine.\n' })
    const k = await kitchen({ 'theirs.md': 'Theirs.\n', 'a.md': 'Only there.\nSame.\nAdd 3 eggs.\nSame too.\n' })
    await folder.sync({ client: localClient(k.library, k.owner), marks: true })
    expect(folder.contents()).toEqual({
      'a.md': 'Only there.\nSame.\n{--Add 3 eggs.--}{++Add 2 eggs.++}\nSame too.\nOnly here.\n',
      'mine.md': 'Mine.\n',
      'theirs.md': 'Theirs.\n',
    })
    expect(folder.read('.trash/a.md')).toBe('Same.\nAdd 2 eggs.\nSame too.\nOnly here.\n')
  })
})

test('a dry run plans, and changes nothing', async () => {
  const k = await kitchen(notes('theirs.md'))
  const folder = syncedFolder(k, notes('mine.md'))
  expect(await dryRun(folder.options)).toMatchObject({
    add: [{ file: { name: 'mine.md' } }],
    fetch: [{ name: 'theirs.md' }],
  })
  expect([readdirSync(folder.root), await withViews(k).paths()]).toEqual([['mine.md'], ['theirs.md']])
})

test('a damaged state is named, and the files are left alone', async () => {
  const { folder } = await synced(notes('a.md'))
  folder.write('.stockpot/sync.db', 'x'.repeat(5000))
  await expect(folder.sync()).rejects.toThrow('If it is damaged, delete it')
  folder.remove('.stockpot')
  expect([await folder.sync(), folder.contents()]).toEqual([[], notes('a.md')])
})

test('a note with a NUL in it is reported, and is a document in every folder once it is mended', async () => {
  const home = await kitchen()
  const [here, there] = [syncedFolder(home, { 'plan.md': 'Friday:\ndal\0' }), syncedFolder(home)]
  await here.sync()
  await there.sync()
  expect(here.heard.problems).toEqual([expect.stringMatching(/^plan\.md: .*attachment.*line 2 holds a NUL byte/)])

  here.write('plan.md', 'Friday:\ndal')
  await here.sync()
  await there.sync()
  expect([await home.text('plan.md'), there.contents()]).toEqual(['Friday:\ndal', { 'plan.md': 'Friday:\ndal' }])

  here.write('plan.md', 'Friday:\ndal\n\0')
  await here.sync()
  expect(here.heard.problems.at(-1)).toMatch(/It is no longer text: .*line 3 holds a NUL byte/)
  expect(await home.text('plan.md')).toBe('Friday:\ndal')
})
