import { expect, test } from 'vitest'
import { FOREVER, messagesServer, use } from '../../packages/chat/test/support/messages-server.ts'
import { site } from '../../packages/library/test/support/site.ts'
import { startNode } from '../nodes/support/nodes.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'
import { startServer } from '../support/server.ts'
import { converse, DAL, PATH, withOutsideAgent } from './support/story.ts'

async function withAssistant(front, model) {
  const edit = (new_string) => [use('edit', { file_path: PATH, old_string: '2%tsp', new_string })]
  await converse(front, 'assistant', {
    suggests: () => model.replies([use('read', { file_path: PATH })], edit('1%tsp'), ['I suggested one.']),
    revises: () => model.replies(edit('0.5%tsp'), ['Now a half.']),
  })
  expect(model.requests, 'each question is answered once').toHaveLength(5)
}

async function nodes(env = {}) {
  const location = await newDatabase()
  const [a, b] = await Promise.all([startNode(location, { env }), startNode(location, { env })])
  await a.add({ [PATH]: DAL })
  return { a, b }
}

test('an agent is mentioned, suggests and revises; the accept is taken back, and later typing stays', async () => {
  const server = await startServer({ files: { [PATH]: DAL } })
  await withOutsideAgent(server, server)
})

test('the same with the built-in assistant', async () => {
  const model = await messagesServer()
  await withAssistant(await startServer({ files: { [PATH]: DAL }, env: model.env }), model)
})

test('a question that a stop cuts short is answered after the restart', async () => {
  const model = await messagesServer()
  const server = await startServer({ files: { [PATH]: DAL }, env: model.env })
  model.replies([FOREVER], ['Yes.'])
  const { id } = await server.api('POST', '/api/threads', {
    document_id: await server.idOf(PATH),
    text: '@assistant ok?',
  })
  await expect.poll(() => model.requests.length).toBe(1)
  await server.restart()
  await expect.poll(async () => (await server.api('GET', `/api/threads/${id}`)).comments[1]?.text).toBe('Yes.')
})

describeOnPostgres('across two nodes', () => {
  test('with the person on one and the agent on the other', async () => {
    const { a, b } = await nodes()
    await withOutsideAgent(a, b)
  })

  test('with the built-in assistant on both', async () => {
    const model = await messagesServer()
    await withAssistant((await nodes(model.env)).a, model)
  })

  test('a webhook gets each event once, and goes on when the node that made it dies', async () => {
    const { url, host, seen } = await site({ '/': '' })
    const { a, b } = await nodes({ STOCKPOT_FETCH_ALLOW: host })
    await a.tokenFor('recipes:suggest')
    await a.api('POST', '/api/webhooks', { url })
    const document_id = await a.idOf(PATH)
    const texts = Array.from({ length: 20 }, (_, n) => `@Agent ${n}`)
    const heard = () => seen.requests.map(({ body }) => JSON.parse(body).text)
    await Promise.all(texts.map((text, n) => [a, b][n % 2].api('POST', '/api/threads', { document_id, text })))
    await expect.poll(() => heard().sort()).toEqual(texts.sort())
    await a.kill()
    await b.api('POST', '/api/threads', { document_id, text: '@Agent last' })
    await expect.poll(heard).toContain('@Agent last')
  })
})
