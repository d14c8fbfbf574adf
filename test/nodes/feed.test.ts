import { expect, onTestFinished, test } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'

/** Runs `work` in a transaction that stays open. Resolves to the function that commits it. */
async function uncommitted({ library }, work) {
  let [reached, commit] = [() => {}, () => {}]
  const isReached = new Promise<void>((resolve) => (reached = resolve))
  const mayCommit = new Promise<void>((resolve) => (commit = resolve))
  const ended = library.store.transaction(async (tables) => {
    await work(tables)
    reached()
    await mayCommit
  })
  onTestFinished(() => commit())
  await isReached
  return () => {
    commit()
    return ended
  }
}

const touch = (id) => async (tables) => {
  const [file] = await tables.files.lock([id])
  await tables.files.save({ ...file, sequence: await tables.library.nextSequence() })
}

describeOnPostgres('the change feed on PostgreSQL', () => {
  test('suggestions, decisions and compactions pass a transaction that is committing, and a follower misses none', async () => {
    const k = await kitchen({ 'slow.md': '', 'dal.cook': 'Add @salt.' }, { location: await newDatabase() })
    const { feed, decisions, maintenance, store } = k.library
    const [slow, dal] = [await k.idOf('slow.md'), await k.idOf('dal.cook')]
    const { cursor } = await feed.changes(k.owner)
    const commit = await uncommitted(k, async (tables) => {
      await tables.library.lock('names')
      await touch(slow)(tables)
    })
    await decisions.decide(k.owner, await k.agent.suggest('dal.cook', 'salt', 'sugar'), 'accept')
    await maintenance.derive([dal], true)
    const page = feed.changes(k.owner, { cursor })
    await expect.poll(() => store.driver.all('SELECT pid FROM pg_locks WHERE NOT granted')).toHaveLength(1)
    await commit()
    expect((await page).changes).toMatchObject([{ path: 'slow.md' }, { path: 'dal.cook' }])
  })

  test('a cursor does not pass a change that began during the read and has yet to commit', async () => {
    const k = await kitchen({ 'slow.md': '', 'quick.md': '' }, { location: await newDatabase() })
    const { feed, store } = k.library
    const [slow, quick] = [await k.idOf('slow.md'), await k.idOf('quick.md')]
    let commit: () => Promise<void>
    const { files } = store
    files.changedAfter = async (...args) => {
      delete files.changedAfter
      commit = await uncommitted(k, touch(slow))
      await store.transaction(touch(quick))
      return files.changedAfter(...args)
    }
    const { changes, cursor } = await feed.changes(k.owner)
    expect(changes).toMatchObject([{ path: 'slow.md' }, { path: 'quick.md' }])
    await commit()
    expect((await feed.changes(k.owner, { cursor })).changes).toMatchObject([{ path: 'slow.md' }, { path: 'quick.md' }])
  })

  test('of writers that race, one gets the path, each gets its own slug, and one gets the last of a quota', async () => {
    const files = Object.fromEntries([0, 1, 2, 3].map((n) => [`${n}.md`, 'Stir.']))
    const k = await kitchen(files, { location: await newDatabase(), limits: { suggestionsPerPrincipal: 1 } })
    const { documents, store } = k.library
    const winners = async (attempts) => (await Promise.allSettled(attempts)).filter((one) => 'value' in one).length
    expect(await winners(['a', 'a/b.md', 'A'].map((path) => documents.create(k.owner, path, '')))).toBe(1)
    expect(await winners([0, 1, 2].map((n) => documents.create(k.owner, `${n}/dal.cook`, 'Stir.')))).toBe(3)
    expect((await store.recipes.list(null)).map(({ slug }) => slug)).toEqual(['dal', 'dal-2', 'dal-3'])
    expect(await winners(Object.keys(files).map((path) => k.agent.suggest(path, 'Stir', 'Whisk')))).toBe(1)
  })
})
