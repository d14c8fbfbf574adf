// What only the PostgreSQL store has to do.
import { inspect } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeOnPostgres, newDatabase, postgres } from '../../../test/support/postgres.ts'
import { freePort, PASSWORD, query } from '../../../test/support/postgres-server.js'
import { openStore } from '../src/open.ts'
import { addressesOf } from '../src/postgres/address.ts'
import { pack, Unpacker } from '../src/postgres/packets.ts'
import { addFile, gate, keystroke, newFolder, opened } from './support/stores.ts'

test('any messages come through pieces that NOTIFY can carry', () => {
  const message = fc.tuple(fc.string({ unit: 'binary' }), fc.nat(2000)).map(([text, times]) => text.repeat(times))
  fc.assert(
    fc.property(fc.array(message, { maxLength: 3 }), (messages) => {
      const pieces = pack('0123456789ab', messages)
      for (const piece of pieces) expect(Buffer.byteLength(piece)).toBeLessThan(8000)
      const unpacker = new Unpacker()
      expect(pieces.flatMap((piece) => unpacker.take(piece) ?? [])).toEqual([{ node: '0123456789ab', messages }])
    }),
  )
})

test('the direct address is a host or a whole URL', () => {
  const url = 'postgres://cook:p%40ss@pooler:6432/pot?sslmode=verify-full'
  expect(addressesOf(`${url}&direct=db:5432`)).toEqual({
    pooled: { url, name: 'pooler:6432/pot' },
    direct: { url: 'postgres://cook:p%40ss@db:5432/pot?sslmode=verify-full', name: 'db:5432/pot' },
  })
  const whole = 'postgresql://listener:x@db/pot'
  expect(addressesOf(`${url}&direct=${encodeURIComponent(whole)}`).direct.url).toBe(whole)
  expect(addressesOf('postgres://cook@/pot?host=/run/postgresql').direct.name).toBe('/run/postgresql/pot')
})

test.each(['hunter2', 'mysql://a:hunter2@db/pot', 'postgres://a:1/hunter2@db/pot', 'postgres://a:1#hunter2@db/pot'])(
  '%s is refused without being repeated',
  (url) => {
    expect(() => addressesOf(url)).toThrow(/is not of the form/)
    expect(() => addressesOf(url)).not.toThrow(/hunter2/)
  },
)

describeOnPostgres('the PostgreSQL store', () => {
  const twoFiles = (store) =>
    store.transaction(async (tables) => [(await addFile(tables, 'a.md')).id, (await addFile(tables, 'b.md')).id])
  const cut = ({ databaseUrl }) =>
    query(
      databaseUrl,
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'stockpot' AND datname = current_database()",
    )

  test('a failure to connect names the way out, and never the password', async () => {
    const { databaseUrl } = await newDatabase()
    const cases = [
      [databaseUrl.replace(PASSWORD, `${PASSWORD}s`), /Check the user and the password/],
      [`${databaseUrl}x`, /Create the database first/],
      [databaseUrl.replace(`:${(await postgres()).port}`, `:${await freePort()}`), /does not answer.*ECONNREFUSED/],
      [(await newDatabase("TEMPLATE template0 ENCODING 'LATIN1'")).databaseUrl, /ENCODING 'UTF8'/],
    ]
    for (const [url, message] of cases) {
      const error = await openStore({ databaseUrl: url }).catch((refusal) => refusal)
      expect(error).toMatchObject({ code: 'unavailable', message: expect.stringMatching(message) })
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain(PASSWORD)
    }
  })

  test('of many that open a new store at once, one makes it', async () => {
    const location = await newDatabase()
    const stores = await Promise.all(Array.from({ length: 8 }, () => opened(location)))
    expect(stores.filter(({ isNew }) => isNew)).toHaveLength(1)
  })

  test("commits are flushed, and locks are waited for, whatever the database's defaults", async () => {
    const location = await newDatabase()
    const name = new URL(location.databaseUrl).pathname.slice(1)
    await query(location.databaseUrl, `ALTER DATABASE ${name} SET synchronous_commit = off`)
    await query(location.databaseUrl, `ALTER DATABASE ${name} SET default_transaction_isolation = serializable`)
    const { driver } = await opened(location)
    const settings =
      "SELECT current_setting('synchronous_commit') AS flush, current_setting('transaction_isolation') AS level"
    expect(await driver.transaction((sql) => sql.all(settings))).toEqual([{ flush: 'on', level: 'read committed' }])
  })

  test('the loser of a deadlock is run again', async () => {
    const store = await opened(await newDatabase())
    const [a, b] = await twoFiles(store)
    const gates = [gate(), gate()]
    let runs = 0
    const cross = (first, second, own) =>
      store.transaction(async ({ files }) => {
        runs++
        await files.lock([first])
        gates[own].open()
        await gates[1 - own].passed
        await files.lock([second])
      })
    await Promise.all([cross(a, b, 0), cross(b, a, 1)])
    expect(runs).toBeGreaterThan(2)
  })

  test('a transaction that ignores a failed statement is not called committed', async () => {
    const { driver } = await opened(await newDatabase())
    await expect(driver.transaction((sql) => sql.run('SELECT 1 / 0').catch(() => {}))).rejects.toThrow('rolled back')
  })

  test('writers that wait for a lock starve neither keystrokes nor readers', async () => {
    const store = await opened(await newDatabase())
    const [a, b] = await twoFiles(store)
    const done = gate()
    const writers = Array.from({ length: 20 }, () =>
      store.transaction(({ files }) => files.lock([a]).then(() => done.passed)),
    )
    await store.appendKeystrokes(new Map([[b, [keystroke(1)]]]))
    expect((await store.files.byId(b)).revision).toBe(1)
    done.open()
    await Promise.all(writers)
  })

  test('a node that freezes in a transaction loses its locks', async () => {
    const location = await newDatabase()
    const [frozen, other] = [await opened(location), await opened(location)]
    const [a] = await twoFiles(frozen)
    const [locked, thawed] = [gate(), gate()]
    const stuck = frozen.transaction(async ({ files }) => {
      await files.lock([a])
      locked.open()
      await thawed.passed
    })
    await locked.passed
    const stillLocked = async () => (await other.appendKeystrokes(new Map([[a, [keystroke(1)]]]))).locked.has(a)
    await expect.poll(stillLocked, { interval: 200 }).toBe(false)
    thawed.open()
    await expect(stuck).rejects.toMatchObject({ code: 'unavailable' })
    expect((await frozen.files.byId(a)).revision).toBe(1)
  })

  test('search ranks as it does on SQLite', async () => {
    const stores = [await opened(await newFolder()), await opened(await newDatabase())]
    const word = fc.nat(60).chain((most) => fc.nat(most).map((number) => `w${number}`))
    const notes = fc.sample(
      fc.tuple(fc.array(word, { maxLength: 3 }), fc.array(word, { maxLength: 40, size: 'max' })),
      80,
    )
    for (const store of stores) {
      await store.transaction(async (tables) => {
        for (const [index, [title, body]] of notes.entries())
          await tables.search.put((await addFile(tables, `${index}.md`)).id, title.join(' '), body.join(' '))
      })
    }
    const ranks = async ({ driver }, terms) => {
      const { statement, values } = driver.dialect.match(terms)
      const hits = await driver.all(`SELECT * FROM (${statement}) AS hits ORDER BY document`, values)
      return hits.map(({ document, rank }) => [document, rank.toPrecision(9)])
    }
    await fc.assert(
      fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 3 }), fc.boolean(), async (words, all) => {
        expect(await ranks(stores[1], { words, all })).toEqual(await ranks(stores[0], { words, all }))
      }),
    )
  })

  /** A user can see their own sessions' statements, and nobody else's. */
  async function channelIn({ databaseUrl }, name) {
    const statement = 'SELECT query FROM pg_stat_activity WHERE datname = current_database() ORDER BY backend_start'
    const queries = (await query(databaseUrl, statement)).map((row) => row.query).join()
    return new RegExp(`LISTEN "(\\w+_${name})"`).exec(queries)[1]
  }

  test('the names of channels cannot be known without reading the store', async () => {
    const channels = []
    for (const location of [await newDatabase(), await newDatabase()]) {
      await (await opened(location)).bus.subscribe('dal', () => {})
      channels.push(await channelIn(location, 'dal'))
    }
    expect(channels[0]).toMatch(/^stockpot_[0-9a-f]{24}_dal$/)
    expect(channels[0]).not.toBe(channels[1])
  })

  test('a hint of any size reaches the subscribers on other nodes, and nobody else', async () => {
    const location = await newDatabase()
    await query(location.databaseUrl, 'CREATE SCHEMA neighbours')
    const neighbours = { databaseUrl: `${location.databaseUrl}?options=-csearch_path%3Dneighbours` }
    const [one, two, stranger] = [await opened(location), await opened(location), await opened(neighbours)]
    const heard = { one: [], two: [], left: [], stranger: [] }
    await one.bus.subscribe('dal', (message) => heard.one.push(message))
    await two.bus.subscribe('dal', (message) => heard.two.push(message))
    await stranger.bus.subscribe('dal', (message) => heard.stranger.push(message))
    const leave = await two.bus.subscribe('dal', (message) => heard.left.push(message))
    leave()
    await query(location.databaseUrl, "SELECT pg_notify($1, 'not ours')", [await channelIn(location, 'dal')])
    const messages = ['same', 'same', '🍲'.repeat(50_000), "it's \0"]
    for (const message of messages) one.bus.publish('dal', message)
    await expect.poll(() => heard.two.length).toBe(4)
    two.bus.publish('dal', 'thanks')
    await expect.poll(() => heard).toEqual({ one: ['thanks'], two: messages, left: [], stranger: [] })
  })

  test('when every connection is cut it is unhealthy, and then recovers by itself', async () => {
    const location = await newDatabase()
    const health = []
    const note = () =>
      void one.driver.checkHealth().then(
        () => health.push('well'),
        ({ code }) => health.push(code),
      )
    const [one, two] = [await opened(location, { info: note, warn: note }), await opened(location)]
    const heard = []
    await one.bus.subscribe('dal', (message) => heard.push(message))
    await cut(location)
    await expect.poll(() => health).toEqual(['unavailable', 'well'])
    two.bus.publish('dal', 'again')
    await expect.poll(() => heard).toEqual(['again'])
    expect(await twoFiles(one)).toHaveLength(2)
  })

  test('a node that cannot hear its own hints does not start', async () => {
    const [{ databaseUrl }, elsewhere] = [await newDatabase(), await newDatabase()]
    const store = await opened({ databaseUrl: `${databaseUrl}?direct=${encodeURIComponent(elsewhere.databaseUrl)}` })
    await expect(store.bus.subscribe('dal', () => {})).rejects.toThrow(/No notifications arrive.*direct=HOST:PORT/)
  })
})
