import { expect, test, vi } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

/** Followers that wait at the end of the feed. Resolves, once a poll has seen them, to their answers to come. */
async function waiting({ library: { feed } }, principals) {
  const cursors = await Promise.all(principals.map(async (who) => (await feed.changes(who)).cursor))
  const answers = principals.map((who, index) => feed.changes(who, { cursor: cursors[index], waitMs: 30_000 }))
  await feed.changes(principals[0], { cursor: cursors[0] })
  return answers
}

test('followers with the same folders share one query and one page, whatever their credentials', async () => {
  const k = await kitchen({ 'mains/dal.md': 'Dal.' })
  const members = await Promise.all(Array.from({ length: 20 }, (_, n) => k.member(`${n}`, 'recipes:read', ['mains'])))
  const answers = await waiting(
    k,
    members.map(({ principal }) => principal),
  )
  const queries = vi.spyOn(k.library.store.driver, 'all')
  await k.library.documents.create(k.owner, 'mains/rice.md', 'Rice.')
  const pages = new Set(await Promise.all(answers))
  expect([...pages]).toMatchObject([{ changes: [{ path: 'mains/rice.md' }] }])
  const count = (words) => queries.mock.calls.filter(([statement]) => statement.includes(words)).length
  expect(count('AS places')).toBe(1)
  expect(count('FROM principals')).toBeLessThanOrEqual(2)
})

test('typing in a hidden folder costs a waiting follower neither indexing nor a query', async () => {
  const k = await kitchen({ 'mains/dal.md': 'Dal.', 'private/gift.md': '' })
  const { principal } = await k.member('Ada', 'recipes:read', ['mains'])
  const { feed, store } = k.library
  const gift = await k.idOf('private/gift.md')
  const { cursor } = await feed.changes(principal)
  const [answer] = await waiting(k, [principal])
  const reads = vi.spyOn(store.visibleChanges, 'after')
  await (await k.open('private/gift.md')).append('A wok.')
  await k.library.documents.create(k.owner, 'private/list.md', '')
  expect(await feed.changes(principal, { cursor })).toMatchObject({ changes: [], cursor })
  expect(await store.files.byId(gift)).toMatchObject({ stale: true })
  expect(reads).not.toHaveBeenCalled()
  await (await k.open('mains/dal.md')).append(' More.')
  expect((await answer).changes).toMatchObject([{ path: 'mains/dal.md', size: 10 }])
})

test('while typing is throttled for a crowd, a suggestion is still told, and so is typing once time has passed', async () => {
  const k = await kitchen({ 'dal.md': 'Dal.', 'rice.md': 'Rice.' })
  const { feed } = k.library
  const crowd = (cursor) => Array.from({ length: 500 }, () => feed.changes(k.owner, { cursor, waitMs: 30_000 }))
  const dal = await k.open('dal.md')
  const first = await waiting(k, Array(500).fill(k.owner))
  // The clock stands still, so only a save can end the throttling.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now())
  try {
    await dal.append(' One.')
    const second = crowd((await first[0]).cursor)
    await dal.append(' Two.')
    await k.agent.suggest('rice.md', 'Rice', 'Pilaf')
    const { changes, cursor } = await second[0]
    expect(changes).toContainEqual(expect.objectContaining({ path: 'rice.md', pending: 1 }))
    const third = crowd(cursor)
    await dal.append(' Three.')
    const fourth = crowd((await third[0]).cursor)
    await dal.append(' Four.')
    clock.mockReturnValue(performance.now() + 5000)
    expect((await fourth[0]).changes).toMatchObject([{ path: 'dal.md', size: 27 }])
  } finally {
    clock.mockRestore()
  }
})

test('a follower that gives up is answered, and a bad limit fails nobody else', async () => {
  const k = await kitchen({ 'dal.md': 'Dal.' })
  const { feed } = k.library
  const { cursor } = await feed.changes(k.owner)
  const leaving = new AbortController()
  const [left, stayed] = [leaving.signal, undefined].map((signal) =>
    feed.changes(k.owner, { cursor, waitMs: 30_000, signal }),
  )
  await expect(feed.changes(k.owner, { cursor, limit: 0 })).rejects.toMatchObject({ code: 'invalid' })
  leaving.abort()
  expect(await left).toMatchObject({ changes: [], cursor })
  await k.library.moves.move(k.owner, 'dal.md', 'lentils.md')
  expect((await stayed).changes).toMatchObject([{ path: 'lentils.md' }])
})
