// A review as a conversation, from a mention to taking the accept back. People use `front`.
import { expect } from 'vitest'

export const PATH = 'mains/dal.cook'
export const DAL = 'Add @salt{2%tsp} and stir.\n\nServe hot.\n'

/** `suggests` and `revises` resolve once the agent has answered the comment before, or at least been set to. */
export async function converse(front, name, { suggests, revises }) {
  const cook = await front.open(PATH)
  const document_id = await front.idOf(PATH)
  const answering = suggests()
  const { id } = await front.api('POST', '/api/threads', { document_id, quote: '2%tsp', text: `@${name} less salt` })
  const said = async () => (await front.api('GET', `/api/threads/${id}`)).comments.map(({ text }) => text)
  await answering
  await expect.poll(said).toEqual([`@${name} less salt`, 'I suggested one.'])
  await cook.sees(DAL.replace('2%tsp', '{--2%tsp--}{++1%tsp++}'))
  const [first] = await front.suggestions()

  const revising = revises()
  await front.api('POST', `/api/threads/${id}/comments`, { text: 'Half of that.' })
  await revising
  await expect.poll(async () => (await said()).at(-1)).toBe('Now a half.')
  const [second, ...others] = await front.suggestions()
  expect([second, others]).toMatchObject([{ id: first.id, new: '0.5%tsp', revised: { previous: '1%tsp' } }, []])
  const accept = (seen) => front.fetch(`/api/suggestions/${first.id}/accept`, { json: { seen } })
  expect([(await accept(first)).status, (await accept(second)).status]).toEqual([409, 200])
  await cook.sees(DAL.replace('2%tsp', '0.5%tsp'))
  expect((await front.api('GET', `/api/threads/${id}`)).quote).toBe('0.5%tsp')

  await cook.typeBefore('hot', 'very ')
  await front.api('POST', `/api/suggestions/${first.id}/revert`)
  await cook.sees(DAL.replace('hot', 'very hot'))
  expect(await front.api('GET', `/api/threads/${id}`)).toMatchObject({ quote: '2%tsp', detached: false })
}

/** The SDK's client is the agent, on `back`. */
export async function withOutsideAgent(front, back) {
  const agent = await back.mcp(await front.tokenFor('recipes:suggest', { name: 'Agent' }))
  await agent.listTools()
  const call = async (name, input) => {
    const result = await agent.callTool({ name, arguments: input })
    expect(result.isError, result.content[0].text).toBeFalsy()
    return result.structuredContent ?? result.content.map(({ text }) => text).join('\n')
  }
  let cursor: string | undefined
  const wait = async () => {
    const page = await call('wait', { cursor })
    cursor = page.cursor
    return page.events
  }
  const answer = (type, new_string, text) => async () => {
    const [event, ...others] = await wait()
    expect([event, others]).toMatchObject([{ type, path: PATH, author: 'Owner', quote: '2%tsp' }, []])
    expect(await call('read', { file_path: event.path })).toContain(
      `Open threads (1):\n- ${event.thread_id} on "2%tsp"`,
    )
    await call('edit', { file_path: event.path, old_string: event.quote, new_string })
    await call('comment', { thread: event.thread_id, text })
  }
  await converse(front, 'agent', {
    suggests: answer('mention', '1%tsp', 'I suggested one.'),
    revises: answer('reply', '0.5%tsp', 'Now a half.'),
  })
  expect(await wait()).toMatchObject([{ status: 'accepted' }, { type: 'decision', status: 'reverted' }])
}
