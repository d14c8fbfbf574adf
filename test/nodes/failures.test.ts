// Nodes and the database come and go while people type.
import { expect, test } from 'vitest'
import { describeOnPostgres, postgres } from '../support/postgres.ts'
import { query } from '../support/postgres-server.js'
import { balance, healthOf, introduce, keepTyping, present, seesMoreFrom, twoNodes, wordsIn } from './support/nodes.ts'

/** Ana types on one node and Ben on the other. A reader on each only watches, and so can send nothing again. */
async function underTyping() {
  const nodes = await twoNodes({ 'log.md': '' })
  const { a, b } = nodes
  const reader = await a.tokenFor('recipes:read')
  const [ana, ben] = [await a.open('log.md'), await b.open('log.md')]
  const watchers = [await a.open('log.md', reader), await b.open('log.md', reader)]
  introduce(ana, 'Ana')
  introduce(ben, 'Ben')
  const stops = [keepTyping(ana, 'ana'), keepTyping(ben, 'ben')]
  for (const watcher of watchers) await seesMoreFrom(watcher, 'ana', 'ben')
  const stopTyping = () => stops.forEach((stop) => void stop())
  return {
    ...nodes,
    ana,
    ben,
    watchers,
    /** The typists leave for good, so that the store alone can have kept their words. */
    vanish: () => {
      stopTyping()
      for (const { provider } of [ana, ben]) provider.disconnect()
    },
    expectSeenWordsOn: async (node) => {
      const seen = watchers.flatMap((watcher) => wordsIn(watcher.text()))
      const stored = new Set(wordsIn(await node.text('log.md')))
      expect(seen.filter((word) => !stored.has(word))).toEqual([])
    },
    expectToConverge: async () => {
      for (const watcher of watchers) await seesMoreFrom(watcher, 'ana', 'ben')
      stopTyping()
      await expect.poll(() => new Set([ana, ben, ...watchers].map(({ text }) => text())).size).toBe(1)
      expect(await b.text('log.md')).toBe(ana.text())
      expect(new Set(wordsIn(ana.text())).size).toBe(wordsIn(ana.text()).length)
      await expect.poll(() => [ana, ben].map(present).join()).toBe('Ana,Ben,Ana,Ben')
    },
  }
}

describeOnPostgres('under typing', () => {
  test('kill -9 of a node loses nothing that anyone saw, and its cursors vanish', async () => {
    const { a, b, watchers, vanish, expectSeenWordsOn } = await underTyping()
    await expect.poll(() => present(watchers[1])).toEqual(['Ana', 'Ben'])
    await a.kill()
    vanish()
    // y-protocols would forget Ana by itself after 30 seconds, and calls that a timeout.
    const causes = []
    watchers[1].provider.awareness.on('change', ({ removed }, origin) => removed.length > 0 && causes.push(origin))
    await expect.poll(() => present(watchers[1])).toEqual([])
    expect(causes).not.toContain('timeout')
    await expectSeenWordsOn(b)
  })

  test("a killed node's editors carry on at the other, with their cursors", async () => {
    const { a, b, ana, watchers, expectToConverge } = await underTyping()
    for (const editor of [ana, watchers[0]]) balance(editor, [a, b])
    await a.kill()
    await expectToConverge()
  })

  test.each(['fast', 'immediate'])('a %s stop of PostgreSQL loses nothing that anyone saw', async (mode) => {
    const { a, b, vanish, expectSeenWordsOn } = await underTyping()
    const database = await postgres()
    await database.stop(mode)
    try {
      vanish()
      expect([await healthOf(a), await healthOf(b)]).toEqual([503, 503])
      expect((await a.fetch('/api/documents', { json: { path: 'late.md', text: '' } })).status).toBe(503)
    } finally {
      await database.start()
    }
    for (const node of [a, b]) await expect.poll(() => healthOf(node)).toBe(200)
    await expectSeenWordsOn(a)
  })

  test('what is typed while PostgreSQL is down is shown to nobody, and arrives once it is back', async () => {
    const { ana, watchers, expectToConverge } = await underTyping()
    const database = await postgres()
    await database.stop('immediate')
    try {
      ana.contents.insert(0, 'meanwhile ')
      await expect.poll(() => ana.closes.length).toBeGreaterThan(2)
      for (const watcher of watchers) expect(watcher.text()).not.toContain('meanwhile')
    } finally {
      await database.start()
    }
    await expectToConverge()
    expect(watchers[1].text()).toContain('meanwhile')
  })

  test('while nodes cannot listen they are unhealthy but stay in step, and then they recover', async () => {
    const { a, b, location, watchers, expectToConverge } = await underTyping()
    const admin = new URL(location.databaseUrl)
    const name = admin.pathname.slice(1)
    admin.pathname = '/postgres'
    await query(admin.href, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`)
    await query(
      admin.href,
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND query LIKE '%LISTEN %'",
      [name],
    )
    for (const node of [a, b]) await expect.poll(() => healthOf(node)).toBe(503)
    await seesMoreFrom(watchers[1], 'ana')
    await expect.poll(() => present(watchers[1])).toEqual(['Ben'])

    await query(admin.href, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`)
    for (const node of [a, b]) await expect.poll(() => healthOf(node)).toBe(200)
    await expectToConverge()
  })

  test('a worker that started while the database took no connections works once it does', async () => {
    const { a, location } = await twoNodes({ 'dal.md': 'Rinse the lentils.\n' })
    const agent = await a.mcp(await a.tokenFor('recipes:read'))
    const glob = async () => (await agent.callTool({ name: 'glob', arguments: { pattern: '*.md' } })).content[0].text
    const admin = new URL(location.databaseUrl)
    const name = admin.pathname.slice(1)
    admin.pathname = '/postgres'
    await query(admin.href, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`)
    expect(await glob()).toMatch(/not currently accepting connections.*try again/)
    await query(admin.href, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`)
    expect(await glob()).toContain('dal.md')
  })

  test('a frozen node holds nobody up for long, and catches up when it wakes', async () => {
    const { a, watchers, expectToConverge } = await underTyping()
    a.process.child.kill('SIGSTOP')
    await expect.poll(() => present(watchers[1])).toEqual(['Ben'])
    await seesMoreFrom(watchers[1], 'ben')
    a.process.child.kill('SIGCONT')
    await expectToConverge()
  })

  test('rolling restarts lose nothing', async () => {
    const { a, b, ana, ben, watchers, expectToConverge } = await underTyping()
    for (const editor of [ana, ben, ...watchers]) balance(editor, [a, b])
    for (const node of [a, b, a]) {
      expect((await node.stop()).code).toBe(0)
      await seesMoreFrom(watchers[0], 'ana', 'ben')
      await node.restart()
    }
    await expectToConverge()
    expect([...a.logs(), ...b.logs()].filter(({ level }) => level === 'error')).toEqual([])
  })
})
