// Real git, in a served folder with suggestions pending and just accepted.
import { execFileSync } from 'node:child_process'
import { devNull } from 'node:os'
import { describe, expect, onTestFinished, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { startFolderSync } from '../src/folder-sync.ts'
import { localFolder, syncedFolder } from './support/folder.ts'

const DAL = '---\nrating: 7\n---\nRinse the lentils.\nAdd 2 tsp salt.\nSimmer until soft.\n'
const ACCEPTED = DAL.replace('soft', 'creamy')
const MARK = '{--2 tsp--}{++1 tbsp++}'
const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' }
const identity = ['-c', 'user.name=Cook', '-c', 'user.email=cook@example.com']
const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' })

/** A folder under git with one commit. */
function repository(layout = 'top') {
  const top = localFolder({ [layout === 'subfolder' ? 'vault/dal.md' : 'dal.md']: DAL })
  const git = gitIn(top.root)
  git('init', '-b', 'main')
  git('add', '.')
  git('commit', '-m', 'First')
  if (layout === 'subfolder') return localFolder({}, top.at('vault'))
  if (layout === 'top') return top
  const linked = localFolder()
  git('gc')
  git('worktree', 'add', '-b', 'linked', linked.root)
  return linked
}

async function withSuggestions(k) {
  const pending = [
    await k.agent.suggest('dal.md', 'rating', 'score'),
    await k.agent.suggest('dal.md', '2 tsp', '1 tbsp'),
  ]
  const accepted = await k.agent.suggest('dal.md', 'soft', 'creamy')
  const ids = async (status) => (await k.library.decisions.list(k.owner, { status })).suggestions.map(({ id }) => id)
  return {
    accept: () => k.library.decisions.decide(k.owner, accepted, 'accept'),
    expectUndecided: async () => {
      expect((await ids('pending')).sort()).toEqual(pending.toSorted())
      expect([await ids('accepted'), await ids('rejected'), await ids('withdrawn')]).toEqual([[accepted], [], []])
    },
  }
}

describe.each([false, true])('with marks: %s', (marks) => {
  const shown = (text) => (marks ? text.replace('2 tsp', MARK) : text)

  test('stash, pop, commit and checkout in a served folder are taken as written, and decide nothing', async () => {
    const k = await kitchen()
    const folder = repository()
    const git = gitIn(folder.root)
    const sync = await startFolderSync({ folder: folder.root, library: k.library, logger: k.library.logger, marks })
    onTestFinished(() => sync.close())
    const { accept, expectUndecided } = await withSuggestions(k)
    let rounds = 0
    /** Sync has written all that it is going to by the time that a later file has come and gone. */
    const rest = async (text) => {
      await expect.poll(() => k.text('dal.md', 'authored')).toBe(text)
      const { id, path } = await k.library.documents.create(k.owner, `later${++rounds}.md`, 'Later.\n')
      await expect.poll(() => folder.read(path)).toBe('Later.\n')
      await k.library.files.trash(k.owner, id)
      await expect.poll(() => folder.read(`.trash/${path}`)).toBe('Later.\n')
      folder.remove('.trash')
    }
    await rest(DAL)
    expect(git('status', '--porcelain')).toBe(marks ? ' M dal.md\n' : '')

    await accept()
    await expect.poll(() => folder.read('dal.md')).toBe(shown(ACCEPTED))
    git('stash')
    await rest(DAL)
    expect(git('status', '--porcelain')).toBe('')
    git('stash', 'pop')
    await rest(ACCEPTED)
    expect(folder.read('dal.md')).toBe(shown(ACCEPTED))

    git('checkout', '-b', 'creamy')
    git('commit', '-am', 'Creamy')
    for (const [branch, text] of Object.entries({ main: DAL, creamy: ACCEPTED })) {
      git('checkout', branch)
      await rest(text)
      expect(git('status', '--porcelain')).toBe('')
    }
    await expectUndecided()
  })

  test.each(['top', 'subfolder', 'worktree'])('so they are while sync is off (%s)', async (layout) => {
    const k = await kitchen()
    const folder = repository(layout)
    const git = gitIn(folder.root)
    const sync = () => syncedFolder(k).sync({ folder: folder.root, marks })
    await sync()
    const { accept, expectUndecided } = await withSuggestions(k)
    await accept()
    await sync()
    for (const [command, text] of Object.entries({ stash: DAL, 'stash pop': ACCEPTED, 'checkout .': DAL })) {
      git(...command.split(' '))
      const written = folder.read('dal.md')
      git('status')
      await sync()
      expect([folder.read('dal.md'), await k.text('dal.md', 'authored')]).toEqual([written, text])
    }
    await expectUndecided()
  })

  test('a pull is taken as written, and keeps what was typed meanwhile', async () => {
    const k = await kitchen()
    const [origin, folder] = [repository(), syncedFolder(k)]
    const git = gitIn(folder.root)
    git('clone', origin.root, '.')
    await folder.sync({ marks })
    const cook = await k.open('dal.md')
    await cook.append('Serve.\n')
    await folder.sync({ marks })
    git('commit', '-am', 'Serve')
    const elsewhere = gitIn(origin.root)
    elsewhere('pull', folder.root, 'main')
    origin.write('dal.md', DAL.replace('Rinse', 'Wash'))
    elsewhere('commit', '-am', 'Wash, and do not serve')
    git('pull')
    await cook.typeBefore('salt', 'sea ')
    await folder.sync({ marks })
    expect(await k.text('dal.md')).toBe(DAL.replace('Rinse', 'Wash').replace('salt', 'sea salt'))
  })
})

test('a stale buffer that is committed at once is still a stale buffer', async () => {
  const k = await kitchen()
  const folder = repository()
  const sync = () => syncedFolder(k).sync({ folder: folder.root })
  await sync()
  await (await k.open('dal.md')).append('Serve.\n')
  await sync()
  folder.replace('dal.md', DAL.replace('Rinse', 'Wash'))
  gitIn(folder.root)('status')
  gitIn(folder.root)('commit', '-am', 'Wash')
  await sync()
  expect(folder.read('dal.md')).toBe(`${DAL.replace('Rinse', 'Wash')}Serve.\n`)
})

test('a stash and then a save, both while sync is off, reject nothing', async () => {
  const k = await kitchen({ 'dal.md': DAL })
  const id = await k.agent.suggest('dal.md', '2 tsp', '1 tbsp')
  const folder = repository()
  const sync = () => syncedFolder(k).sync({ folder: folder.root, marks: true })
  await sync()
  await (await k.open('dal.md')).append('Serve.\n')
  await sync()
  gitIn(folder.root)('stash')
  folder.write('dal.md', `${DAL}Serve.\nEat.\n`)
  await sync()
  expect([await k.pending(), await k.text('dal.md', 'base')]).toMatchObject([[{ id }], `${DAL}Serve.\nEat.\n`])
})
