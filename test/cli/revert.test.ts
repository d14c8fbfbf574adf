import { expect, test } from 'vitest'
import { startServer, temporaryFolder } from '../support/server.ts'
import { suggest } from './support/tools.ts'

const DAL = 'Boil lentils.\nAdd miso.\n'

async function kitchen() {
  const server = await startServer({ files: { 'dal.md': DAL } })
  const agent = await server.mcp(await server.tokenFor('recipes:suggest', { name: 'Chef' }))
  const env = { STOCKPOT_URL: server.url, STOCKPOT_TOKEN: server.token, XDG_DATA_HOME: temporaryFolder() }
  const accepted = async (old, replacement) => {
    const id = await suggest(agent, 'dal.md', old, replacement)
    await server.api('POST', `/api/suggestions/${id}/accept`)
    return id
  }
  return { server, accepted, revert: (...args) => server.run(['revert', ...args], { env }) }
}

test('an accept and a version are taken back, and a suggestion is reopened', async () => {
  const { server, accepted, revert } = await kitchen()
  const id = await accepted('miso', 'sugar')
  await accepted('Boil', 'Fry')
  expect(await revert('accept', 'none', id)).toMatchObject({ code: 1, stdout: `Took back ${id} (dal.md).\n` })
  const [, revision] = /^(\d+) .* accepted +Chef/m.exec((await revert('version', 'dal.md')).stdout)
  expect(await revert('version', 'dal.md', revision)).toMatchObject({ code: 0 })
  expect(await server.text('dal.md')).toBe(DAL)
  await revert('reject', id)
  expect(await server.text('dal.md')).toContain('{--miso--}{++sugar++}')
})

test("all of an agent's changes are shown first, and taken back only when told", async () => {
  const { server, accepted, revert } = await kitchen()
  await accepted('miso', 'sugar')
  const plan = await revert('all', 'chef', '--since', '2h')
  expect(plan.stdout).toContain('Would take back 1 change:\n  dal.md  accepted  "miso" → "sugar"\nNothing has changed.')
  expect((await revert('all', 'Chef', '--since', 'lately', '--yes')).stderr).toContain('as in 30m')
  expect((await revert('all', 'Chief', '--since', '2h', '--yes')).stderr).toContain('Give a name or an id: ')
  const misspelt = { principal_id: 'owner', since: '2020-01-01', dryrun: true }
  await expect(server.api('POST', '/api/revert', misspelt)).rejects.toThrow('dryrun')
  expect(await server.text('dal.md')).toContain('sugar')
  expect(await revert('all', 'Chef', '--since', '2020-01-01', '--yes')).toMatchObject({ code: 0 })
  expect(await server.text('dal.md')).toBe(DAL)
})
