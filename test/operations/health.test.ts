import { statfs } from 'node:fs/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'
import { query } from '../support/postgres-server.js'

vi.mock('node:fs/promises', async (original) => {
  const fs = await original()
  return { ...fs, statfs: vi.fn(fs.statfs) }
})

const healthOf =
  ({ library }) =>
  () =>
    library.operations.checkHealth().then(
      () => 'ok',
      ({ message }) => message,
    )

test('a crowd that asks at once costs one write', async () => {
  const place = await kitchen()
  const probe = vi.spyOn(place.library.store.driver, 'checkHealth')
  expect(new Set(await Promise.all(Array.from({ length: 1000 }, healthOf(place))))).toEqual(new Set(['ok']))
  expect(probe).toHaveBeenCalledTimes(1)
})

test('a full disk is unhealthy even while the log has room, and is logged once', async () => {
  const place = await kitchen()
  vi.mocked(statfs).mockResolvedValue({ blocks: 1000, bavail: 0, bsize: 4096 })
  expect(await healthOf(place)()).toMatch(/disk .* is full/)
  await expect.poll(() => healthOf(place)().then(() => vi.mocked(statfs).mock.calls.length)).toBeGreaterThan(2)
  vi.mocked(statfs).mockReset()
  await expect.poll(healthOf(place)).toBe('ok')
  expect(place.logs.filter(({ level }) => level === 'error')).toHaveLength(1)
})

describeOnPostgres('health on PostgreSQL', () => {
  test.each([
    ['a read-only primary', 'default_transaction_read_only', 'on', /read-only transaction/],
    ['a synchronous standby that is down', 'synchronous_standby_names', 'gone', /has not committed/],
  ])('fails with %s, and recovers by itself', async (_, setting, value, cause) => {
    const location = await newDatabase()
    const place = await kitchen({}, { location })
    const alter = async (change) => {
      for (const statement of [`ALTER SYSTEM ${change}`, 'SELECT pg_reload_conf()'])
        await query(location.databaseUrl, statement)
    }
    onTestFinished(() => alter(`RESET ${setting}`))
    expect(await healthOf(place)()).toBe('ok')
    await alter(`SET ${setting} = '${value}'`)
    await expect.poll(healthOf(place), { timeout: 15_000 }).toMatch(cause)
    await alter(`RESET ${setting}`)
    await expect.poll(healthOf(place)).toBe('ok')
  })
})
