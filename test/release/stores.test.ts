// A store that each released format's own code wrote, and was then killed over. It must open whole in every release.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { DatabaseSync } from '@photostructure/sqlite'
import { FORMAT } from '@stockpot/store'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { startServer, temporaryFolder } from '../support/server.ts'
import { makeFixture } from './make-fixture.ts'

const fixtures = new URL('fixtures/', import.meta.url)

test('the current format has a fixture', async () => {
  if (process.env.MAKE_FIXTURE) await makeFixture(fileURLToPath(new URL(`format-${FORMAT}`, fixtures)))
  expect(readdirSync(fixtures)).toContain(`format-${FORMAT}`)
})

function unpack(name) {
  const data = temporaryFolder()
  const read = (file) => readFileSync(new URL(`${name}/${file}`, fixtures))
  for (const file of readdirSync(new URL(name, fixtures)).filter((file) => file.endsWith('.gz')))
    writeFileSync(join(data, file.slice(0, -'.gz'.length)), gunzipSync(read(file)))
  return { data, ...JSON.parse(read('expected.json')) }
}

test.each(readdirSync(fixtures))('the last keystrokes of %s are in its intake alone', (name) => {
  const { data } = unpack(name)
  const holdsThem = (file, table) => {
    const database = new DatabaseSync(join(data, file))
    const rows = database.prepare(`SELECT bytes FROM ${table}`).all()
    database.close()
    return rows.some(({ bytes }) => Buffer.from(bytes).includes('Last keystrokes.'))
  }
  expect([holdsThem('stockpot-intake.db', 'intake'), holdsThem('stockpot.db', 'updates')]).toEqual([true, false])
})

test.each(readdirSync(fixtures))('a store of %s opens whole', async (name) => {
  const { data, ownerToken, agentToken, answers, files, offlineClient } = unpack(name)
  const server = await startServer({ data, env: { STOCKPOT_OWNER_TOKEN: ownerToken } })

  for (const [route, answer] of Object.entries(answers))
    expect(await server.api('GET', route), route).toMatchObject(answer)
  for (const [path, base64] of Object.entries(files)) {
    expect(Buffer.from(await (await server.fetch(`/api/files/${path}`)).arrayBuffer()).toString('base64'), path).toBe(
      base64,
    )
  }
  expect((await server.api('GET', '/api/documents', undefined, agentToken)).documents.map(({ path }) => path)).toEqual([
    'mains/dal.cook',
  ])

  // A client that was offline all along still merges, by the path that the document had then.
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Buffer.from(offlineClient, 'base64'))
  await (await server.open('note.md', ownerToken, doc)).sees(
    'Offline. See [[dal.cook]]. {++Typed mark.++} Last keystrokes.',
  )

  const [{ id }] = (await server.suggestions()).filter(({ author }) => author === 'Agent')
  await server.api('POST', `/api/suggestions/${id}/reject`, {})
  expect(await server.text('mains/dal.cook')).toBe('---\ntitle: Dal\n---\nBoil @lentils{250%g} with @salt{1%tsp}.\n')
  expect(await server.run(['doctor'])).toMatchObject({ code: 0 })
})

test('the text of format 1 has no known author, and its accepts and what is typed next can be taken back', async () => {
  const { data, ownerToken } = unpack('format-1')
  const server = await startServer({ data, env: { STOCKPOT_OWNER_TOKEN: ownerToken } })
  const { documents } = await server.api('GET', '/api/documents')
  const authorsOf = async ({ id }) =>
    (await server.api('GET', `/api/documents/${id}/authorship`)).spans.map(({ author }) => author)
  expect(new Set((await Promise.all(documents.map(authorsOf))).flat())).toEqual(new Set([null]))

  const before = await server.text('mains/dal.cook')
  const since = new Date().toISOString()
  await (await server.open('mains/dal.cook', ownerToken)).append('Eat.')
  expect(await authorsOf({ id: 1 })).toEqual([null, 'Owner'])
  await server.api('POST', '/api/revert', { principal_id: 'owner', since })
  expect(await server.text('mains/dal.cook')).toBe(before)

  await server.api(
    'POST',
    `/api/suggestions/${(await server.suggestions()).find(({ document_id }) => document_id === 1).id}/reject`,
  )
  const [{ id }] = (await server.api('GET', '/api/suggestions?status=accepted')).suggestions
  expect(await server.api('POST', `/api/suggestions/${id}/revert`)).toMatchObject({ status: 'reverted' })
  expect(await server.text('mains/dal.cook')).toContain('@lentils{200%g}')
})
