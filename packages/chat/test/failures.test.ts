import { expect, onTestFinished, test, vi } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { temporaryFolder } from '../../library/test/support/kitchen.ts'
import { app } from '../../server/test/support/app.ts'
import { site } from '../../server/test/support/site.ts'
import { chatSite, DAL } from './support/chat.ts'
import { DROP, END_EARLY, FOREVER, failWith, gate, refuse, stopFor, use } from './support/messages-server.ts'

const list = use('recipe_list')
const spendLimit = refuse(400, {}, { message: 'You have reached your specified API usage limits.' })

test.each([
  ['a rate limit', refuse(429), 'rate limit'],
  ['a rate limit that lasts an hour', refuse(429, { 'retry-after-ms': '', 'retry-after': '3600' }), 'rate limit'],
  ['an overload', refuse(529), 'overloaded'],
  ['a fault at the provider', refuse(500), 'fault'],
  ['an unknown model', refuse(404), 'STOCKPOT_MODEL'],
  ['a key without the right', refuse(403), 'may not use'],
  ['an unpaid bill', refuse(402), 'billing'],
  ['a spend limit', spendLimit, 'billing'],
  [
    "the provider's monthly cap",
    refuse(429, {}, { details: { error_code: 'enforced_spend_limit_reached' } }),
    'billing',
  ],
  ['a request that is too large', refuse(413), 'more than the model can take'],
  ['a request refused in mid-stream', [failWith(400)], '"Scripted"'],
  ['a refused request', refuse(400), '"Scripted"'],
  ['an overload in mid-stream', ['Half ', list, failWith(529)], 'overloaded'],
  ['a dropped connection', ['Half ', list, DROP], 'connection'],
  ['a stream that ends early', ['Half ', list, END_EARLY], 'connection'],
  ['text cut at the token limit', ['Half ', stopFor('max_tokens')], 'token limit'],
  [
    'a call cut at the token limit',
    [{ name: 'recipe_get', json: '{"slug": "da' }, stopFor('max_tokens')],
    'token limit',
  ],
  ['a refusal', [list, stopFor('refusal')], 'refused'],
  ['an empty reply', [], 'no answer'],
])('%s ends in one clear error, and the next message works', async (_, reply, cause) => {
  const { model, say } = await chatSite()
  model.replies(reply, ['Fine now.'])
  const { id, error, events } = await say('First')
  expect(error).toContain(cause)
  expect(events.map(([name]) => name)).not.toContain('tool_use')
  expect(await say('Second', { conversation_id: id })).toMatchObject({ text: 'Fine now.', error: undefined })
})

test('a model that falls silent is given up once, and what it had said is kept', async () => {
  const { model, say } = await chatSite(undefined, { limits: { chatSilenceMs: 1500 } })
  model.replies(['So far', FOREVER])
  const { text, error } = await say('First')
  expect([text, error]).toEqual(['So far', expect.stringContaining('STOCKPOT_LIMIT_CHAT_SILENCE_MS')])
  await expect.poll(() => model.requests.map(({ cancelled }) => cancelled)).toEqual([true])
})

test('an empty reply after a tool says so, unless a recipe has just been shown', async () => {
  const { model, say } = await chatSite()
  model.replies(['Let me look.', list], [], [use('display_recipe', { recipe_id: 1 })], [])
  expect([(await say('First')).error, (await say('Second')).error]).toEqual([
    expect.stringContaining('no answer'),
    undefined,
  ])
})

test('a refused message is not sent again', async () => {
  const { model, say } = await chatSite()
  model.replies([stopFor('refusal')])
  await say('Second', { conversation_id: (await say('First')).id })
  expect(model.requests.at(-1).messages).toMatchObject([{ role: 'user', content: [{ text: 'Second' }] }])
})

test('a spend limit is no fault of the message, whose work is kept', async () => {
  const { model, say } = await chatSite()
  model.replies([list], spendLimit)
  await say('Go on', { conversation_id: (await say('What is there?')).id })
  expect(model.history()).toMatch(/What is there.*dal\.cook.*Go on/)
})

test('a missing key, a bad key and an absent endpoint each name their setting', async () => {
  const { model, say, owner, logs } = await chatSite()
  vi.stubEnv('ANTHROPIC_API_KEY', '')
  expect((await say('Hello')).error).toContain('Set ANTHROPIC_API_KEY')
  expect((await owner.get('/api/conversations')).json.conversations).toEqual([])
  vi.stubEnv('ANTHROPIC_API_KEY', 'a-wrong-key')
  expect((await say('Hello')).error).toContain('refused the API key')
  expect(JSON.stringify(logs)).not.toContain('a-wrong-key')
  model.close()
  expect((await say('Hello')).error).toContain('ANTHROPIC_BASE_URL')
})

test('a bad message is refused before any stream', async () => {
  const { say, model } = await chatSite()
  const statusOf = async (message, options) => (await say(message, options)).response.status
  expect([await statusOf(' \n'), await statusOf(7), await statusOf('x'.repeat(100_001))]).toEqual([400, 400, 413])
  expect(await statusOf('Hi', { conversation_id: 'x'.repeat(5000) })).toBe(404)
  expect(await statusOf('Hi', { token: 'wrong' })).toBe(401)
  expect(model.requests).toEqual([])
  expect((await say('Half a character: \ud83c, and \0')).error).toBeUndefined()
})

test('the limits on a message, its turns and a reply can be set, and are named', async () => {
  const limits = { chatMessageChars: 10, chatTurnsPerMessage: 3, chatReplyTokens: 500 }
  const { model, say } = await chatSite(undefined, { limits })
  expect((await say('Far too long')).raw).toContain('STOCKPOT_LIMIT_CHAT_MESSAGE_CHARS')
  model.replies([list], [list], [list], ['Back.'])
  const { id, error } = await say('Never stop')
  expect(error).toContain('STOCKPOT_LIMIT_CHAT_TURNS_PER_MESSAGE')
  expect(model.requests.map(({ max_tokens }) => max_tokens)).toEqual([500, 500, 500])
  expect((await say('Stop', { conversation_id: id })).text).toBe('Back.')
})

test("a credential's model calls end for the day, its apps' too, and nobody else's", async () => {
  vi.setSystemTime(new Date().setUTCHours(23, 30, 0, 0))
  onTestFinished(() => void vi.useRealTimers())
  const { model, say, member, url } = await chatSite(undefined, { limits: { chatTurnsPerDay: 3 } })
  const { token } = await member('recipes:read')
  const { access_token } = await (await app(url)).connect({ token })
  model.replies(['One.'], [list], [list])
  await say('Hello', { token })
  const { id, error } = await say('Never stop', { token })
  expect([error, model.requests.length]).toEqual([expect.stringContaining('STOCKPOT_LIMIT_CHAT_TURNS_PER_DAY'), 3])
  for (const spent of [token, access_token]) {
    const { response } = await say('More', { token: spent })
    expect([response.status, response.headers.get('retry-after')]).toEqual([429, '1800'])
  }
  expect((await say('The owner asks')).error).toBeUndefined()
  vi.setSystemTime(Date.now() + 1_800_000)
  expect((await say('Go on', { token, conversation_id: id })).error).toBeUndefined()
})

test('leaving cancels the model call, keeps what was said, and frees the conversation', async () => {
  const { model, begin, say } = await chatSite()
  model.replies([list], ['So far', list, FOREVER], ['Again.'])
  const answer = await begin('Start')
  await expect.poll(() => answer.text).toBe('So far')
  answer.leave()
  expect((await say('Go on', { conversation_id: answer.id })).text).toBe('Again.')
  await expect.poll(() => model.requests[1].cancelled).toBe(true)
  expect(model.history()).toContain('So far')
})

test('leaving between two tool calls answers both, and runs only the first', async () => {
  const { model, begin, say, library, text } = await chatSite()
  const left = gate()
  vi.spyOn(library.queries, 'glob').mockImplementation(() => left.then(() => []))
  model.replies([use('glob', { pattern: '*' }), use('recipe_delete', { slug: 'dal' })], ['Fine.'])
  const answer = await begin('Start', { allow_writes: true })
  await expect.poll(() => answer.events).toHaveLength(1)
  answer.leave()
  await say('Go on', { conversation_id: answer.id })
  left.open()
  expect(model.history()).toContain('Not run')
  expect(await text('mains/dal.cook')).toBe(DAL)
})

test('a second message, or a delete, is refused while the first is being answered', async () => {
  const { model, begin, say, owner } = await chatSite()
  const finish = gate()
  model.replies([finish, 'First.'])
  const answer = await begin('One')
  const route = `/api/conversations/${answer.id}`
  const [second, deleted] = await Promise.all([say('Two', { conversation_id: answer.id }), owner.delete(route)])
  expect([second.response.status, deleted.status, (await owner.get(route)).json.running]).toEqual([409, 409, true])
  finish.open()
  expect((await answer.ended()).text).toBe('First.')
})

test('an answer in the background goes on when the asker leaves, and can be followed meanwhile', async () => {
  const { model, begin, owner } = await chatSite()
  const finish = gate()
  model.replies(['So far', finish, ', so good.'])
  const answer = await begin('Start', { background: true })
  answer.leave()
  const stored = async () => {
    const { running, exchanges } = (await owner.get(`/api/conversations/${answer.id}`)).json
    return [running, exchanges[0]?.events[0]?.data.text]
  }
  await expect.poll(stored).toEqual([true, 'So far'])
  finish.open()
  await expect.poll(stored).toEqual([false, 'So far, so good.'])
})

async function stopsThrough(other, { model, begin, say, member }) {
  model.replies(['So far', FOREVER], ['Again.'])
  const answer = await begin('Start', { background: true })
  await expect.poll(() => answer.text).toBe('So far')
  const route = `/api/conversations/${answer.id}/stop`
  expect((await (await member('admin')).post(route)).status).toBe(404)
  for (const _click of [1, 2]) expect((await other.owner.post(route)).status).toBe(204)
  await expect.poll(() => model.requests[0].cancelled).toBe(true)
  expect(await say('Go on', { conversation_id: answer.id })).toMatchObject({ text: 'Again.', error: undefined })
}

test('only its owner stops an answer, and the next one is not stopped', async () => {
  const chat = await chatSite()
  await stopsThrough(chat, chat)
})

describeOnPostgres('on two nodes', () => {
  test('an answer is stopped through the other', async () => {
    const options = { data: undefined, ...(await newDatabase()) }
    await stopsThrough(await site({}, options), await chatSite(undefined, options))
  })
})

test('a server that stops stores an answer that nobody listens to', async () => {
  const data = temporaryFolder()
  const { model, begin, stockpot } = await chatSite(undefined, { data })
  model.replies(['So far', FOREVER])
  const answer = await begin('Start', { background: true })
  await expect.poll(() => answer.text).toBe('So far')
  answer.leave()
  await stockpot.close()
  const { json } = await (await site({}, { data })).owner.get(`/api/conversations/${answer.id}`)
  expect(json).toMatchObject({ running: false, exchanges: [{ events: [{ event: 'chunk' }, { event: 'error' }] }] })
})

test('a server that is stopping says so', async () => {
  const { model, begin, stockpot } = await chatSite()
  model.replies(['So far', FOREVER])
  const answer = await begin('Start')
  await expect.poll(() => answer.text).toBe('So far')
  await stockpot.close()
  expect((await answer.ended()).error).toContain('stopping')
})
