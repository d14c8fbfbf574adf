import { expect, onTestFinished, test, vi } from 'vitest'
import { DEFAULT_MODEL } from '../src/model.ts'
import { chatSite, DAL } from './support/chat.ts'
import { FOREVER, gate, think, use } from './support/messages-server.ts'

const path = 'mains/dal.cook'
const CACHED = { type: 'ephemeral' }
const toolsOf = (model) => model.requests.at(-1).tools.map(({ name }) => name)

test('the assistant finds a recipe, shows it and goes on talking', async () => {
  const { model, say, ids } = await chatSite()
  model.replies(
    ['Let me look.', use('recipe_list', { query: 'dal' })],
    [use('display_recipe', { recipe_id: ids[path] })],
    ['Voilà 🍲\n\n', 'data: enjoy\r\n'],
  )
  const { events, id, response } = await say('Show me the dal')
  expect(events).toEqual([
    ['chunk', { text: 'Let me look.' }],
    ['tool_use', { tool: 'recipe_list', status: 'running' }],
    ['tool_use', { tool: 'recipe_list', status: 'done' }],
    ['recipe_artifact', { recipe_id: ids[path] }],
    ['chunk', { text: 'Voilà 🍲\n\n' }],
    ['chunk', { text: 'data: enjoy\r\n' }],
    ['done', { conversation_id: id }],
  ])
  expect(model.history()).toContain('mains/dal.cook')
  expect(model.results()).toEqual([
    { type: 'tool_result', tool_use_id: expect.any(String), content: 'Recipe displayed', cache_control: CACHED },
  ])
  expect(response.headers.get('content-type')).toContain('text/event-stream')
  expect(response.headers.get('cache-control')).toContain('no-transform')
  expect(response.headers.get('x-accel-buffering')).toBe('no')
})

test('the system prompt and the tools are cached, and the same for every message', async () => {
  const { model, say } = await chatSite()
  await say('One')
  vi.stubEnv('STOCKPOT_MODEL', 'a-local-model')
  await say('Two')
  const [first, second] = model.requests
  expect([first.model, second.model]).toEqual([DEFAULT_MODEL, 'a-local-model'])
  expect([second.system, second.tools]).toEqual([first.system, first.tools])
  for (const last of [first.system.at(-1), first.tools.at(-1)]) expect(last.cache_control).toEqual(CACHED)
  expect(first.system[0].text).toContain('display_recipe')
})

test('the history is marked for the cache up to each question, and to its latest result', async () => {
  const { model, say } = await chatSite()
  model.replies(['First.'], [use('recipe_list')], [use('recipe_list')], ['Second.'])
  await say('Two', { conversation_id: (await say('One')).id })
  const marked = ({ messages }) => messages.flatMap(({ content }, index) => (content.at(-1).cache_control ? index : []))
  expect(model.requests.map(marked)).toEqual([[0], [2], [2, 4], [2, 6]])
})

test('display_recipe looks nothing up, and announces only an integer', async () => {
  const { model, say } = await chatSite()
  model.replies(
    [999, '12', 'dal', 1.5, '', null].map((recipe_id) => use('display_recipe', { recipe_id })),
    ['There.'],
  )
  const { events } = await say('Show them')
  expect(events.slice(0, -2)).toEqual([999, 12].map((recipe_id) => ['recipe_artifact', { recipe_id }]))
  expect(model.results().map(({ content }) => content)).toEqual(Array(6).fill('Recipe displayed'))
})

test('several calls in one turn are all answered, in order, failures too', async () => {
  const { model, say } = await chatSite()
  model.replies(
    [' ', use('read', { file_path: path }), use('read', { file_path: 'no.md' }), use('teleport')],
    ['Done.'],
  )
  const { events } = await say('Go')
  expect(model.results()).toMatchObject([
    { content: expect.stringMatching(/lentils.*\n\nreceipt: \w+$/) },
    { is_error: true, content: expect.stringContaining('no.md') },
    { is_error: true, content: expect.stringContaining('There is no tool "teleport"') },
  ])
  expect(events.flatMap(([, { status }]) => status ?? []).join()).toBe('running,done,running,failed,running,failed')
})

test('a read lasts as long as its conversation, and an edit is a suggestion', async () => {
  const { model, say, text, owner } = await chatSite()
  const edit = use('edit', { file_path: path, old_string: '30%g', new_string: '15%g' })
  model.replies([use('read', { file_path: path })], ['Read.'], [edit], ['I cannot.'], [edit], ['Suggested.'])
  const { id } = await say('Read the dal')
  await say('Less butter')
  expect(model.results()[0].content).toContain('must `read`')
  const { events } = await say('Less butter', { conversation_id: id, suggestion_events: true })

  const [made] = (await owner.get('/api/suggestions')).json.suggestions
  expect(made).toMatchObject({ author: expect.stringMatching(/'s assistant$/), new: '15%g' })
  expect(events).toContainEqual(['suggestion', { id: made.id, document_id: made.document_id }])
  expect(await text(path, 'base')).toBe(DAL)
})

test('it writes directly only with the switch on, and for someone who may write', async () => {
  const { model, say, member, text } = await chatSite()
  const update = use('recipe_update', { slug: 'dal', category: 'mains', content: DAL.replace('30', '5') })
  const attempts = [{}, { allow_writes: true, token: (await member('recipes:suggest')).token }]
  for (const options of attempts) {
    model.replies([update], ['Refused.'])
    await say('Change it', options)
    expect(toolsOf(model)).toContain('propose')
    expect(toolsOf(model)).not.toContain('recipe_update')
    expect(model.results()).toMatchObject([{ is_error: true, content: expect.stringContaining('recipes:write') }])
    expect(await text(path)).toBe(DAL)
  }
  model.replies([update], ['Changed.'])
  await say('Change it', { allow_writes: true })
  expect(await text(path)).toContain('@butter{5%g}')
})

test("the assistant has no more than the asker's scope and folders, and stops when they are taken away", async () => {
  const { model, say, begin, member, owner } = await chatSite({ [path]: DAL, 'private/diary.md': 'Secret' })
  const guest = await member('recipes:read', ['mains'])
  model.replies([use('glob', { pattern: '**/*' })], ['That is all.'])
  await say('What is there?', { token: guest.token })
  expect(toolsOf(model)).not.toContain('edit')
  expect(model.results()[0].content).toBe(path)

  const revoked = gate()
  model.replies([revoked, use('read', { file_path: path })])
  const answer = await begin('Read it', { token: guest.token })
  await owner.delete(`/api/tokens/${guest.id}`)
  revoked.open()
  expect((await answer.ended()).events).toEqual([['error', { message: expect.stringContaining('access changed') }]])
})

test('conversations are stored, listed, private and deletable', async () => {
  const { model, say, owner, member } = await chatSite()
  model.replies(['One ', 'two.', use('display_recipe', { recipe_id: 1 }), use('recipe_list')], ['Three.'])
  const { id } = await say('  Count\nto three ')
  const later = await say('Another')
  const route = `/api/conversations/${id}`
  const { json } = await owner.get(route)
  expect(json).toMatchObject({ title: 'Count to three', running: false })
  expect(json.exchanges[0].events.map(({ data }) => data)).toEqual([
    { text: 'One two.' },
    { recipe_id: 1 },
    { tool: 'recipe_list', status: 'done' },
    { text: 'Three.' },
    { conversation_id: id },
  ])
  const first = (await owner.get('/api/conversations?limit=1')).json
  const second = (await owner.get(`/api/conversations?limit=1&cursor=${first.next_cursor}`)).json
  expect([...first.conversations, ...second.conversations].map(({ id }) => id)).toEqual([later.id, id])

  const other = await member('admin')
  expect((await other.get('/api/conversations')).json.conversations).toEqual([])
  expect([(await other.get(route)).status, (await other.delete(route)).status]).toEqual([404, 404])
  expect((await say('Mine now', { token: other.token, conversation_id: id })).response.status).toBe(404)

  expect((await owner.delete(route)).status).toBe(204)
  expect((await say('Still there?', { conversation_id: id })).response.status).toBe(404)
})

test('thinking goes back unchanged within an answer, and is dropped after it', async () => {
  const { model, say } = await chatSite()
  model.replies([think('Hmm'), use('recipe_list')], ['One recipe.'])
  const { id, text } = await say('How many?')
  expect([text, model.history()]).toEqual(['One recipe.', expect.stringContaining('signed Hmm')])
  await say('Thanks', { conversation_id: id })
  expect(model.history()).not.toContain('Hmm')
})

test.each([
  ['our limit', { limits: { chatHistoryChars: 30_000 } }],
  ["the model's window", { window: 30_000 }],
])('an answer that outgrows %s goes on without the thinking that the trimming spoils', async (_, options) => {
  const { model, say } = await chatSite({ 'long.md': 'word '.repeat(2500) }, options)
  const read = use('read', { file_path: 'long.md' })
  model.replies(...[1, 2, 3].map((turn) => [think(`Early ${turn}`), read]), [think('Late'), use('recipe_list')])
  expect((await say('Read it thrice')).error).toBeUndefined()
  expect(model.history()).toMatch(/left out to save room.*signed Late/)
  expect(model.history()).not.toContain('Early')
})

test.each([Infinity, 150_000])(
  'a long conversation is trimmed for a model that takes %d characters',
  async (window) => {
    const { model, say } = await chatSite({ 'long.md': `${'word '.repeat(19)}\n`.repeat(350) }, { window })
    let id: string | undefined
    for (let round = 0; round < 10; round++) {
      model.replies([use('read', { file_path: 'long.md' })], [`Answer ${round}.`])
      const answer = await say(`Question ${round}. ${'x'.repeat(30_000)}`, { conversation_id: id })
      expect(answer.error).toBeUndefined()
      id = answer.id
    }
    expect(model.history().length).toBeLessThanOrEqual(300_000)
    expect(model.history()).not.toContain('Question 0.')
    expect(model.results()[0].content).toContain('   350\tword')
  },
)

test('a silent model leaves a heartbeat on the stream', async () => {
  const { model, begin } = await chatSite()
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  model.replies([FOREVER])
  const answer = await begin('Think hard')
  vi.advanceTimersByTime(20_000)
  await vi.waitFor(() => expect(answer.raw).toContain(': heartbeat\n\n'.repeat(3)), { timeout: 30_000, interval: 20 })
})
