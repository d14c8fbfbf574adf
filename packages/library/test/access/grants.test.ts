import { describe, expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

/** A kitchen, and ways to see it as the holder of a token does at that moment. */
async function shared(paths) {
  const k = await kitchen(Object.fromEntries(paths.map((path) => [path, path])))
  const now = ({ token }) => k.library.credentials.authenticate(token)
  /** As folder sync sends it: one save for each file. */
  const syncMove = async (from, to, by = k.owner) => {
    const files = (await k.library.feed.changes(by, { limit: 1000 })).changes.filter(({ path }) =>
      path?.startsWith(`${from}/`),
    )
    const store = await k.library.feed.identity()
    for (const { id, path } of files) {
      const [result] = await k.library.saves.save(by, store, [
        { action: 'move', moves: [{ id, path: to + path.slice(from.length) }] },
      ])
      expect(result).not.toHaveProperty('error')
    }
  }
  return {
    ...k,
    now,
    moves: { route: (from, to, by = k.owner) => k.library.moves.moveFolder(by, from, to), sync: syncMove },
    foldersOf: async (who) => (await now(who)).folders,
    add: (path) => k.library.files.import(k.owner, [{ path, bytes: Buffer.from('New.') }]),
    sees: async (who) =>
      (await k.library.feed.changes(await now(who))).changes.flatMap(({ path }) => path ?? []).sort(),
  }
}

describe.each(['route', 'sync'])('a folder moved by %s', (way) => {
  test('takes its grants along, those inside it too, and back again', async () => {
    const k = await shared(['mains/a.md', 'mains/b.md', 'mains/hot/c.md', 'soups/d.md'])
    const ada = await k.member('Ada', 'recipes:read', ['Mains', 'soups'])
    const ben = await k.member('Ben', 'recipes:read', ['mains/hot', 'mains/empty'])
    await k.moves[way]('mains', 'food/dinners')
    await k.add('mains/hot/secret.md')
    expect(await k.foldersOf(ben)).toEqual(['food/dinners/hot', 'food/dinners/empty'])
    expect(await k.sees(ada)).toEqual(['food/dinners/a.md', 'food/dinners/b.md', 'food/dinners/hot/c.md', 'soups/d.md'])
    await k.moves[way]('food/dinners', 'suppers')
    expect(await k.foldersOf(ada)).toEqual(['suppers', 'soups'])
  })

  test('into a folder that exists shows nobody more, nor the next folder of its name', async () => {
    const k = await shared(['mains/a.md', 'mains/b.md', 'private/gift.md'])
    const { id } = await k.library.principals.createPerson(k.owner, {
      name: 'Ada',
      scopes: ['recipes:read'],
      folders: ['mains'],
    })
    const ben = await k.member('Ben', 'recipes:read', ['mains'])
    await k.moves[way]('mains', 'private')
    await k.add('mains/secret.md')
    expect(await k.sees(ben)).toEqual([])
    await k.library.principals.updatePerson(k.owner, id, { name: 'Ada L.' })
    expect((await k.library.credentials.principal(id)).folders).toEqual([])
  })

  test('takes its trash along, and shows none of an earlier folder of the new name', async () => {
    const k = await shared(['mains/a.md', 'mains/old.md', 'dinners/gift.md'])
    const ada = await k.member('Ada', 'recipes:write', ['mains'])
    for (const path of ['mains/old.md', 'dinners/gift.md']) await k.library.files.trash(k.owner, await k.idOf(path))
    await k.moves[way]('mains', 'dinners')
    expect(await k.library.trash.list(await k.now(ada))).toMatchObject([{ path: 'dinners/old.md' }])
    expect(await k.library.trash.list(k.owner)).toHaveLength(2)
  })

  test('by someone who sees a part of it moves no grant on the whole', async () => {
    const k = await shared(['mains/hot/a.md'])
    const mover = await k.member('Mover', 'recipes:write', ['mains', 'other/hot'])
    await k.moves[way]('mains', 'other', mover.principal)
    expect(await k.foldersOf(mover)).toEqual(['mains', 'other/hot'])
  })
})

test('moving the last file out of a folder moves no grant', async () => {
  const k = await shared(['inbox/a.md', 'mains/b.md', 'soups/c.md'])
  const agent = await k.member('Agent', 'recipes:read', ['inbox', 'soups'])
  await k.library.moves.move(k.owner, 'soups/c.md', 'private/c.md')
  await k.moves.sync('inbox', 'mains')
  expect(await k.foldersOf(agent)).toEqual(['inbox', 'soups'])
})

test('a reader who followed the feed through a rename, file by file, ends with every file', async () => {
  const k = await shared(['mains/a.md', 'mains/b.md'])
  const { principal } = await k.member('Ada', 'recipes:read', ['mains'])
  let { cursor, store } = await k.library.feed.changes(principal)
  const heard = []
  for (const name of ['a.md', 'b.md']) {
    const moves = [{ id: await k.idOf(`mains/${name}`), path: `dinners/${name}` }]
    await k.library.saves.save(k.owner, store, [{ action: 'move', moves }])
    const page = await k.library.feed.changes(principal, { cursor })
    cursor = page.cursor
    heard.push(page.changes.map(({ path }) => path ?? 'removed'))
  }
  expect(heard).toEqual([['removed'], ['dinners/a.md', 'dinners/b.md']])
})

describe('the change feed under a folder limit', () => {
  test('has no page for a hidden file, and its cursor does not stir when one changes', async () => {
    const k = await shared(['a/1.md', 'a/2.md', 'mains/dal.md', 'mains/gone.md', 'z/3.md'])
    const { principal } = await k.member('Ada', 'recipes:read', ['mains'])
    const { feed } = k.library
    const { id } = await k.library.moves.move(k.owner, 'mains/gone.md', 'z/gone.md')
    const first = await feed.changes(principal, { limit: 1 })
    const second = await feed.changes(principal, { limit: 1, cursor: first.cursor })
    expect([first, second]).toMatchObject([
      { changes: [{ path: 'mains/dal.md' }], more: true },
      { changes: [{ id, removed: true }], more: false },
    ])
    const { cursor } = second
    expect(cursor).toMatch(/^[\w-]{22}$/)
    const waiting = feed.changes(principal, { cursor, limit: 1, waitMs: 30_000 })
    for (const path of ['z/gone.md', 'a/1.md']) await (await k.open(path)).append('Typed.')
    await k.library.files.trash(k.owner, id)
    expect(await feed.changes(principal, { cursor, limit: 1 })).toMatchObject({ changes: [], cursor, more: false })
    await k.add('mains/new.md')
    expect((await waiting).changes).toMatchObject([{ path: 'mains/new.md' }])
  })

  test('takes a cursor of format 1 without a reset, and answers the same whatever place it names', async () => {
    const k = await shared(['mains/dal.md', 'z/1.md'])
    const { principal } = await k.member('Ada', 'recipes:read', ['mains'])
    const { id, epoch } = await k.library.feed.identity()
    const from = (who, place) => k.library.feed.changes(who, { cursor: `${id}.${epoch}.${place}` })
    expect(await from(principal, '1.2')).toMatchObject({ reset: false, changes: [{ path: 'mains/dal.md' }] })
    expect(await from(principal, '9000.1')).toEqual(await from(principal, '1.2'))
    expect(await from(k.owner, '1.1')).toMatchObject({ reset: false, changes: [{ path: 'z/1.md' }] })
    expect(await from(k.owner, '9000.1')).toMatchObject({ reset: true })
  })
})
