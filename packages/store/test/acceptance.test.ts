// What every store must do.
import { randomBytes } from 'node:crypto'
import { wordsOf } from '@stockpot/core'
import { expect, test } from 'vitest'
import { backedUp, leftOut } from '../src/backup/dump.ts'
import { FORMAT } from '../src/migrations.ts'
import { openStore } from '../src/open.ts'
import { addFile, describeBothStores, gate, keystroke, opened } from './support/stores.ts'

function acceptance(newLocation) {
  const newStore = async () => opened(await newLocation())
  const paths = (files) => files.map(({ path }) => path)

  test('it keeps its identity and its rows when it is opened again', async () => {
    const location = await newLocation()
    const first = await opened(location)
    const file = await first.transaction((tables) => addFile(tables, 'dal.cook'))
    const facts = await first.library.read()
    await first.close()
    const second = await opened(location)
    expect([first.isNew, second.isNew]).toEqual([true, false])
    expect(await second.library.read()).toEqual(facts)
    expect(await second.files.byPath('DAL.cook')).toEqual(file)
  })

  test('a store from a newer release is refused', async () => {
    const location = await newLocation()
    const store = await opened(location)
    await store.driver.run('UPDATE library SET format = ?', [FORMAT + 1])
    await store.close()
    await expect(openStore(location)).rejects.toThrow(/newer release of Stockpot.*Upgrade/)
  })

  test('a closed store says that it is unavailable', async () => {
    const store = await newStore()
    await store.close()
    await expect(store.library.read()).rejects.toMatchObject({ code: 'unavailable' })
  })

  test('a transaction that throws leaves nothing, and nobody sees one before it commits', async () => {
    const store = await newStore()
    const failing = store.transaction(async (tables) => {
      await addFile(tables, 'dal.cook')
      expect(await store.files.byPath('dal.cook')).toBeUndefined()
      throw new Error('Burnt')
    })
    await expect(failing).rejects.toThrow('Burnt')
    expect(await store.files.list({ folders: null })).toEqual([])
  })

  test('a snapshot and a survey see one moment, and hold up neither writers nor each other', async () => {
    const store = await newStore()
    const count = async (sql) => (await sql.all('SELECT id FROM files')).length
    await store.driver.survey(async (survey) => {
      expect(await count(survey)).toBe(0)
      await store.transaction((tables) => addFile(tables, 'one.md'))
      await store.driver.snapshot(async (snapshot) => {
        expect(await count(snapshot)).toBe(1)
        await store.transaction((tables) => addFile(tables, 'two.md'))
        expect([await count(survey), await count(snapshot)]).toEqual([0, 1])
      })
    })
  })

  test('a lock makes racers take turns', async () => {
    const store = await newStore()
    const { id } = await store.transaction((tables) => addFile(tables, 'dal.cook'))
    const bump = async ({ files }) => {
      const [file] = await files.lock([id])
      await files.save({ ...file, size: file.size + 1 })
    }
    await Promise.all(Array.from({ length: 40 }, () => store.transaction(bump)))
    expect((await store.files.byId(id)).size).toBe(40)
  })

  test('a name with no value yet can be locked', async () => {
    const store = await newStore()
    const bump = async ({ entries }) => {
      await entries.lock('counts', 'eggs')
      const value = ((await entries.get('counts', 'eggs'))?.value ?? 0) + 1
      await entries.put('counts', { name: 'eggs', owner: '', updatedAt: 1, expiresAt: null, value })
    }
    await Promise.all(Array.from({ length: 20 }, () => store.transaction(bump)))
    expect((await store.entries.get('counts', 'eggs')).value).toBe(20)
  })

  test('paths are ordered, and folders bounded, by their bytes', async () => {
    const store = await newStore()
    const all = ['a b/x.md', 'a-b/x.md', 'a.md', 'a/-.md', 'a/z.md', 'a/é.md', 'a/🍲.md', 'a0/x.md', 'ab.md', 'z.md']
    await store.transaction(async (tables) => {
      for (const path of all.toReversed()) await addFile(tables, path)
    })
    expect(paths(await store.files.list({ folders: null }))).toEqual(all)
    expect(paths(await store.files.list({ folders: ['A'] }))).toEqual(all.slice(3, 7))
    expect(paths(await store.files.list({ folders: null, after: 'a.md', limit: 2 }))).toEqual(all.slice(3, 5))
  })

  test("a slug's family is found by its bytes", async () => {
    const store = await newStore()
    await store.transaction(async (tables) => {
      for (const slug of ['dal', 'dal-2', 'dal-makhani', 'dal2', 'dale', 'da-l'])
        await tables.recipes.put({ document: (await addFile(tables, `${slug}.cook`)).id, slug })
    })
    expect([...(await store.recipes.slugsLike('dal')).keys()].sort()).toEqual(['dal', 'dal-2', 'dal-makhani'])
  })

  test('big numbers, any bytes and any text come back as they went in', async () => {
    const store = await newStore()
    const file = await store.transaction((tables) =>
      addFile(tables, "what's ? $1.md", { size: Number.MAX_SAFE_INTEGER }),
    )
    expect(await store.files.byId(file.id)).toEqual(file)
    expect(await store.files.byId(999_999_999_999_999)).toBeUndefined()
    for (const [id, bytes] of [Buffer.alloc(0), Buffer.of(0, 92, 255), randomBytes(3_000_000).subarray(7)].entries()) {
      await store.contents.put(id, bytes)
      expect(bytes.equals(await store.contents.bytes(id))).toBe(true)
    }
    const value = 'NUL \0, a lone \ud800 and 🍲'
    await store.entries.put('notes', { name: 'a\0b', owner: '', updatedAt: 1, expiresAt: null, value })
    expect((await store.entries.get('notes', 'a\0b')).value).toBe(value)
    expect(await store.entries.get('notes', 'a')).toBeUndefined()
  })

  test('more ids than fit one statement are all found', async () => {
    const store = await newStore()
    const ids = await store.transaction(async (tables) => {
      const made = []
      for (let number = 0; number < 300; number++) made.push((await addFile(tables, `${number}.md`)).id)
      return made
    })
    expect((await store.transaction(({ files }) => files.lock(ids.toReversed()))).map(({ id }) => id)).toEqual(ids)
  })

  test('a group of keystrokes is numbered in order', async () => {
    const store = await newStore()
    const [a, b] = await store.transaction(async (tables) => [
      (await addFile(tables, 'a.md', { revision: 5 })).id,
      (await addFile(tables, 'b.md')).id,
    ])
    const group = new Map([
      [b, [keystroke(9)]],
      [a, [keystroke(1, 0), keystroke(), keystroke(2)]],
    ])
    // A document that does not exist takes nothing, and does not keep the others from theirs.
    expect((await store.appendKeystrokes(new Map([...group, [404, [keystroke(1)]]]))).locked.size).toBe(0)
    await store.driver.flush?.()
    const log = async (id) => (await store.log.since(id, 0)).map(({ revision, bytes }) => [revision, ...bytes])
    expect([await log(a), await log(b)]).toEqual([[[6, 1, 0], [7], [8, 2]], [[1, 9]]])
    expect(await store.files.stale()).toMatchObject([{ revision: 8 }, { revision: 1 }])
    expect(await store.log.typistsBetween(a, 0, 8)).toEqual(['cook'])

    await store.transaction((tables) => tables.log.compact(a, 7, Uint8Array.of(0), Uint8Array.of(42)))
    expect(await log(a)).toEqual([
      [7, 42],
      [8, 2],
    ])
  })

  test('each keystroke keeps its revision and its sender, however they took turns', async () => {
    const store = await newStore()
    const { id } = await store.transaction((tables) => addFile(tables, 'a.md'))
    const typed = [...'aabaaabb'].map((principal, index) => ({ principal, bytes: new Uint8Array(index).fill(index) }))
    for (const group of [typed.slice(0, 4), typed.slice(4)]) await store.appendKeystrokes(new Map([[id, group]]))
    await store.driver.flush?.()
    const { updates } = await store.authorship.logOf(id)
    expect(updates.map((update) => ({ ...update, bytes: Uint8Array.from(update.bytes) }))).toEqual(
      typed.map((update, index) => ({ ...update, revision: index + 1, typed: true })),
    )
    expect((await store.log.since(id, 4)).map(({ revision }) => revision)).toEqual([5, 6, 7, 8])
    expect((await store.log.typistsBetween(id, 0, 8)).sort()).toEqual(['a', 'b'])
  })

  test('an open transaction holds up no keystrokes but those of its own documents, which follow what it wrote', async () => {
    const store = await newStore()
    const { id } = await store.transaction((tables) => addFile(tables, 'a.md'))
    const other = await store.transaction((tables) => addFile(tables, 'b.md'))
    const [locked, done] = [gate(), gate()]
    const writer = store.transaction(async ({ files }) => {
      const [file] = await files.lock([id])
      await files.save({ ...file, revision: 3 })
      locked.open()
      await done.passed
    })
    await locked.passed
    const typedIn = (ids) => new Map([...ids].map((document) => [document, [keystroke(1)]]))
    const left = (await store.appendKeystrokes(typedIn([id, other.id]))).locked
    expect(left).not.toContain(other.id)
    done.open()
    await writer
    await store.appendKeystrokes(typedIn(left))
    await store.driver.flush?.()
    expect([await store.log.since(id, 0), await store.log.since(other.id, 0)]).toMatchObject([
      [{ revision: 4 }],
      [{ revision: 1 }],
    ])
  })

  test("a document's links are replaced whole, however many they are", async () => {
    const store = await newStore()
    const named = (from, to, kind) =>
      new Map(Array.from({ length: to - from }, (_, index) => [`n${from + index}`, [{ kind, target: 'a' }]]))
    const wanted = new Map([...named(500, 1500, 'wiki'), ...named(1500, 3001, 'markdown')])
    for (const links of [named(0, 2500, 'wiki'), wanted])
      await store.transaction((tables) => tables.links.replace(1, links))
    const rows = await store.links.from(1)
    expect([rows.length, new Map(rows.map(({ key, targets }) => [key, targets]))]).toEqual([wanted.size, wanted])
  })

  test('search finds words and a last prefix, puts titles first, and keeps to folders', async () => {
    const store = await newStore()
    const notes = {
      'mains/dal.md': ['Dal', 'Lentils, tomatoes and the crème. Борщ, 味噌汁.'],
      'soups/tomato.md': ['Tomato soup', 'Roast them.'],
      'long.md': ['', `${'語'.padEnd(3000, '\u0591')} saffron`],
      'huge.md': ['', Array.from({ length: 30_000 }, (_, n) => `${'ж'.repeat(58)}${n}`).join(' ')],
    }
    await store.transaction(async (tables) => {
      for (const [path, [title, body]] of Object.entries(notes))
        await tables.search.put((await addFile(tables, path)).id, wordsOf(title).join(' '), wordsOf(body).join(' '))
    })
    const find = async (query, all = true, folders = null) =>
      paths(await store.search.find({ words: wordsOf(query), all }, folders, 10))
    expect(await find('tomato')).toEqual(['soups/tomato.md', 'mains/dal.md'])
    expect(await find('tomato', true, ['mains'])).toEqual(['mains/dal.md'])
    for (const query of ['the CREME', 'tomato lent', 'борщ', '味噌'])
      expect(await find(query)).toEqual(['mains/dal.md'])
    expect(await find('lent tomato')).toEqual([])
    expect(await find('roast saffron', false)).toHaveLength(2)
    expect(await find('語'.padEnd(1500, '\u0591'))).toEqual(['long.md'])
    expect(await find(`${'ж'.repeat(58)}7`)).toEqual(['huge.md'])
    await store.search.remove((await store.files.byPath('soups/tomato.md')).id)
    expect(await find('tomato')).toEqual(['mains/dal.md'])
  })

  test('a transaction reads the rows that it has inserted, and stores the last of each', async () => {
    const store = await newStore()
    const ids = await store.transaction(async (tables) => {
      const files = []
      for (let index = 0; index < 1100; index++) files.push(await addFile(tables, `${index}.md`))
      const [first, second] = files
      await tables.files.setFormat(first.id, { bom: true })
      await tables.files.setFormat(second.id, { bom: true })
      await tables.files.setFormat(second.id, {})
      const read = await Promise.all([first, second].map(({ id }) => tables.files.formatOf(id)))
      expect([read, await tables.files.byPath('1099.md')]).toEqual([[{ bom: true }, {}], files.at(-1)])
      await tables.files.saveNew({ ...first, size: 3 })
      return files.map(({ id }) => id)
    })
    expect([new Set(ids).size, (await store.files.byId(ids[0])).size]).toEqual([1100, 3])
    await store.driver.run('DELETE FROM files')
    expect((await store.transaction((tables) => addFile(tables, 'next.md'))).id).toBeGreaterThan(Math.max(...ids))
  })

  test('an insert that fails takes its transaction along, even if the failure is caught', async () => {
    const store = await newStore()
    const twice = store.transaction(async (tables) => {
      await tables.files.setFormat(1, { bom: true })
      await addFile(tables, 'dal.md')
      await addFile(tables, 'dal.md')
      await tables.files.byPath('dal.md').catch(() => {})
    })
    await expect(twice).rejects.toThrow()
    expect([await store.files.formatOf(1), await store.files.byPath('dal.md')]).toEqual([{}, undefined])
  })

  test('a backup leaves out no table by mistake', async () => {
    const store = await newStore()
    const tables = await store.driver.migration(async (_sql, names) => names)
    expect(tables.filter((name) => !/^(search|sqlite)_/.test(name) && !leftOut.includes(name)).sort()).toEqual(
      Object.keys(backedUp).sort(),
    )
  })
}

describeBothStores('a store', acceptance)
