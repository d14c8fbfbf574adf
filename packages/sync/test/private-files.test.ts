import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { loadIgnore } from '../src/ignore-file.ts'
import { localFolder, syncedFolder } from './support/folder.ts'
import { asReleased } from './support/released.ts'

const filled = (...names) => Object.fromEntries(names.map((name) => [name, `The text of ${name}\n`]))
const KEYS = filled('.env.local', '.ssh/config', '.netrc', 'secrets/id_rsa', 'Passwords.kdbx')
const paths = async (k) => (await k.library.feed.changes(k.owner)).changes.flatMap(({ path }) => path ?? []).sort()

test('a first sync leaves private files out, and says how many, why, and how to bring them in', async () => {
  const k = await kitchen()
  const shared = ['.shopping-checked', '.shopping-list', 'a.md', 'id_rsa.pub', 'x/keep.log', 'y/draft.md']
  const folder = syncedFolder(k, {
    ...KEYS,
    ...filled(...shared, 'private/a.md', 'private/b/c.md', 'a.log', 'x/draft.md', 'Taxes (2024)/a.md'),
    '.gitignore': 'private/\n*.log\n',
    'x/.gitignore': '!keep.log\n/draft.md\n',
    '.stockpotignore': 'taxes (2024)/\n',
  })
  await folder.sync()
  await folder.sync()
  expect(await paths(k)).toEqual(shared)
  expect(folder.heard.notices).toEqual([
    expect.stringMatching(
      /^Left out 12 files: 5 for a name .*; 2 named like .*; 4 ignored by .*; 1 named in .*`!\/a\.log`/,
    ),
  ])

  folder.write('.stockpotignore', 'taxes (2024)/\n!/a.log\n!private/\n!.ssh/config\n!.git\n!.env\n')
  for (const name of ['.ssh/known_hosts', '.env', '.git/config', 'private/server.pem']) folder.write(name, 'x')
  await folder.sync()
  expect(await paths(k)).toEqual([...shared, '.ssh/config', 'a.log', 'private/a.md', 'private/b/c.md'].sort())
})

test('a `!` for a kind of file does not reach into a folder that is left out', async () => {
  const ignore = await loadIgnore(
    localFolder({ '.stockpotignore': '!*.md\n!.notes/a.txt', '.gitignore': 'private' }).root,
  )
  expect(['private/a.md', '.notes/a.md', '.notes/a.txt', '.a.md'].map((path) => ignore(path))).toEqual([
    'git',
    'dot',
    undefined,
    undefined,
  ])
})

test.each([
  ['*.{pdf,key}', '`*.pdf`, `*.key`'],
  ['!{a,b}/', '`!a/`, `!b/`'],
  ['@(tax|bank)/', '`tax/`, `bank/`'],
  ['20{23..24}.md', '`2023.md`, `2024.md`'],
  ['./inbox.md', '`/inbox.md`'],
  ['  drafts/', '`drafts/`'],
  ['!(public)/', 'one line for each'],
])('the line %j stops sync, with the way to rewrite it', async (line, advice) => {
  const { root } = localFolder({ '.stockpotignore': `# {a,b}\nTaxes (2024)/\n\\{a,b\\}\n${line}\n` })
  await expect(loadIgnore(root)).rejects.toThrow(advice)
  await expect(loadIgnore(root)).rejects.toThrow(/stockpotignore\. Line 4,/)
})

describe('a library that already holds private files', () => {
  const everything = '!.*\n!id_rsa\n!*.kdbx\n'
  async function leaked() {
    const k = await kitchen()
    const folders = [{ ...KEYS, 'a.md': 'A\n' }, {}].map((files) =>
      syncedFolder(k, { ...files, '.stockpotignore': everything }),
    )
    for (const folder of folders) {
      await folder.sync()
      await asReleased(folder)
      folder.remove('.stockpotignore')
    }
    return { k, folders }
  }

  test.each([0, 1])('has them moved to its trash, and every folder keeps them (folder %i first)', async (first) => {
    const { k, folders } = await leaked()
    for (const index of [first, 1 - first, first]) await folders[index].sync()
    expect(await paths(k)).toEqual(['a.md'])
    expect((await k.library.trash.list(k.owner)).map(({ path }) => path).sort()).toEqual(Object.keys(KEYS).sort())
    for (const folder of folders) {
      expect([folder.contents(), existsSync(folder.at('.trash'))]).toEqual([{ ...KEYS, 'a.md': 'A\n' }, false])
    }
    expect(folders[first].heard.notices.at(-1)).toMatch(/Moved 5 files.*`stockpot trash purge( \d+){5}`/)
  })

  test('a folder that asks for one keeps it too', async () => {
    const { folders } = await leaked()
    folders[1].write('.stockpotignore', '!.netrc\n')
    for (const folder of folders) await folder.sync()
    expect(folders[1].read('.netrc')).toBe(KEYS['.netrc'])
  })

  test('a folder with no state moves them too, and one that may only read says that they are there', async () => {
    const k = await kitchen(KEYS)
    const mirror = syncedFolder(k, KEYS, (await k.member('Ana', 'recipes:read')).principal)
    await mirror.sync()
    expect(mirror.heard.notices.at(-1)).toMatch('still holds 5 files')
    await syncedFolder(k, KEYS).sync()
    expect(await paths(k)).toEqual([])
  })
})
