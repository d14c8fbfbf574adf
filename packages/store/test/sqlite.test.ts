// What only the SQLite store has to do.
import { copyFileSync, cpSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { addFile, keystroke, newFolder, opened } from './support/stores.ts'

test('once the store is closed, the database file alone holds everything', async () => {
  const [location, copy] = [await newFolder(), await newFolder()]
  const store = await opened(location)
  const file = await store.transaction((tables) => addFile(tables, 'dal.cook'))
  await store.files.byId(file.id)
  await store.close()
  copyFileSync(join(location.data, 'stockpot.db'), join(copy.data, 'stockpot.db'))
  expect(await (await opened(copy)).files.byId(file.id)).toEqual(file)
})

test('keystrokes whose store has been taken away are never filed into a new one', async () => {
  const [location, emptied] = [await newFolder(), await newFolder()]
  const store = await opened(location)
  await store.appendKeystrokes(new Map([[1, [{ principal: 'cook', bytes: Uint8Array.of(0, 0) }]]]))
  for (const file of ['stockpot-intake.db', 'stockpot-intake.db-wal'])
    copyFileSync(join(location.data, file), join(emptied.data, file))
  await expect(opened(emptied)).rejects.toThrow(/intake\.db holds the last typing.*Put stockpot\.db back/)
})

test('many documents are filed in steps, and neither a reader nor a crash between two loses a keystroke', async () => {
  const [location, crashed] = [await newFolder(), await newFolder()]
  const store = await opened(location)
  const ids = await store.transaction(async (tables) => {
    const files = []
    for (let index = 0; index < 600; index++) files.push(await addFile(tables, `${index}.md`))
    return files.map(({ id }) => id)
  })
  const type = (...bytes) => store.appendKeystrokes(new Map(ids.map((id) => [id, [keystroke(...bytes)]])))
  const typedIn = (source) =>
    Promise.all(
      ids.map(async (id) => {
        const buffered = source.bufferedUpdates(id)
        const logged = (await source.log.since(id, 0)).map(({ bytes }) => bytes)
        return [...logged, ...buffered].map((bytes) => bytes[0])
      }),
    )

  // So many bytes that filing begins at once.
  await type(...Array(1000).fill(1))
  while (store.bufferedUpdates(ids[0]).length > 0) await setImmediate()
  expect(store.bufferedUpdates(ids.at(-1))).toHaveLength(1)
  await type(2)
  expect(await typedIn(store)).toEqual(ids.map(() => [1, 2]))
  cpSync(location.data, crashed.data, { recursive: true })

  await store.driver.flush()
  expect(await typedIn(store)).toEqual(ids.map(() => [1, 2]))
  const recovered = await typedIn(await opened(crashed))
  expect(recovered.map((keys) => [...new Set(keys)])).toEqual(ids.map(() => [1, 2]))
})

test('the write-ahead log stays small however much is written', async () => {
  const location = await newFolder()
  const store = await opened(location)
  const megabyte = Buffer.alloc(2 ** 20, 'soup')
  for (let file = 0; file < 40; file++) await store.contents.put(file, megabyte)
  expect(statSync(join(location.data, 'stockpot.db-wal')).size).toBeLessThan(8 * megabyte.length)
})

test('after SQLite has rolled a transaction back by itself, the rest of it is not written', async () => {
  const store = await opened(await newFolder())
  const careless = store.driver.transaction(async (sql) => {
    await sql.run("INSERT INTO change_sets VALUES ('one', '{}')")
    await sql.run("INSERT OR ROLLBACK INTO change_sets VALUES ('one', '{}')").catch(() => {})
    await sql.run("INSERT INTO change_sets VALUES ('two', '{}')")
  })
  await expect(careless).rejects.toMatchObject({ code: 'unavailable' })
  expect(await store.driver.all('SELECT id FROM change_sets')).toEqual([])
})
