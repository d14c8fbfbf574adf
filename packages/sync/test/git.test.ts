// Real git, in a served folder with suggestions pending and just accepted.
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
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

describe('a stale buffer with bytes that git holds', () => {
  const SERVED = `${DAL}Serve.\n`
  const served = async () => {
    const k = await kitchen()
    const folder = repository()
    const sync = await startFolderSync({ folder: folder.root, library: k.library, logger: k.library.logger })
    onTestFinished(() => sync.close())
    await (await k.open('dal.md')).append('Serve.\n')
    await expect.poll(() => folder.read('dal.md')).toBe(SERVED)
    return { k, folder, git: gitIn(folder.root) }
  }

  test('is still stale after `git status` and `git add`', async () => {
    const { k, folder, git } = await served()
    folder.replace('dal.md', DAL)
    git('status')
    git('add', '-A')
    await expect.poll(() => k.pending()).toMatchObject([{ old: 'Serve.\n', new: '' }])
    await expect.poll(() => folder.read('dal.md')).toBe(SERVED)
  })

  test('is also stale if sync was off', async () => {
    const k = await kitchen()
    const folder = repository()
    const sync = () => syncedFolder(k).sync({ folder: folder.root })
    await sync()
    await (await k.open('dal.md')).append('Serve.\n')
    await sync()
    folder.replace('dal.md', DAL)
    // The file system's clock is coarse, and a person's next command comes in a later tick of it.
    const timeOf = (name) => statSync(folder.at(name)).mtimeMs
    do folder.write('tick.tmp', 'x')
    while (timeOf('tick.tmp') <= timeOf('dal.md'))
    gitIn(folder.root)('status')
    gitIn(folder.root)('commit', '--allow-empty', '-am', 'Again')
    await sync()
    expect([folder.read('dal.md'), await k.pending()]).toMatchObject([SERVED, [{ old: 'Serve.\n' }]])
  })

  test.runIf(process.platform === 'linux')('is told from `git restore`, even after `git status`', async () => {
    const { k, git } = await served()
    git('restore', 'dal.md')
    git('status')
    await expect.poll(() => k.text('dal.md')).toBe(DAL)
  })
})

describe("git's ignore rules", () => {
  const paths = async (k) => (await k.library.feed.changes(k.owner)).changes.flatMap(({ path }) => path ?? []).sort()

  test('still hold after a checkout or a stash has taken them away, until the user asks', async () => {
    const k = await kitchen()
    const folder = repository()
    const git = gitIn(folder.root)
    const { sync, heard } = syncedFolder(k)
    git('branch', 'old')
    folder.write('.gitignore', 'private/\n')
    git('add', '.')
    git('commit', '-m', 'Ignore')
    folder.write('.gitignore', 'private/\n*.log\n')
    await sync({ folder: folder.root })
    for (const name of ['private/diary.md', 'a.log']) folder.write(name, 'Mine.\n')
    for (const command of ['stash', 'checkout old', 'checkout main', 'checkout old']) {
      git(...command.split(' '))
      await sync({ folder: folder.root })
      expect(await paths(k)).toEqual(['dal.md'])
    }
    expect(heard.problems).toContainEqual(expect.stringMatching(/^private: Git ignored it .*`!\/private\/`/))
    folder.write('.gitignore', 'other\n')
    folder.write('.stockpotignore', '!/a.log\n')
    await sync({ folder: folder.root })
    expect(await paths(k)).toEqual(['a.log', 'dal.md'])
  })

  test('end when they are removed by hand', async () => {
    const k = await kitchen()
    const folder = repository()
    const sync = () => syncedFolder(k).sync({ folder: folder.root })
    folder.write('drafts/a.md', 'A\n')
    folder.write('.gitignore', 'drafts/\n')
    await sync()
    folder.write('.gitignore', '')
    await sync()
    expect(await paths(k)).toEqual(['dal.md', 'drafts/a.md'])
  })

  test('count from above the folder and from info/exclude, also when they change under a running sync', async () => {
    const k = await kitchen()
    const folder = repository('subfolder')
    folder.write('../.gitignore', 'private/\n/vault/top.md\n/dal.md\n')
    folder.write('../.git/info/exclude', 'ex.md\n')
    for (const name of ['private/d.md', 'ex.md', 'top.md', 'x/top.md']) folder.write(name, 'Text.\n')
    const sync = await startFolderSync({ folder: folder.root, library: k.library, logger: k.library.logger })
    onTestFinished(() => sync.close())
    folder.write('../.git/info/exclude', 'ex.md\nlater.md\n')
    for (const name of ['later.md', 'shared.md']) folder.write(name, 'Text.\n')
    await expect.poll(() => paths(k)).toEqual(['dal.md', 'shared.md', 'x/top.md'])
  })

  test('do not count in a folder that the repository ignores as a whole', async () => {
    const k = await kitchen()
    const home = repository()
    home.write('.gitignore', '*\n')
    home.write('notes/vault/a.md', 'A\n')
    await syncedFolder(k).sync({ folder: home.at('notes/vault') })
    expect(await paths(k)).toEqual(['a.md'])
  })
})
