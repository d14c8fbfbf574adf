import { expect, test, vi } from 'vitest'
import { person } from '../../library/test/support/people.ts'
import { chatSite, DAL } from './support/chat.ts'
import { gate, refuse, use } from './support/messages-server.ts'

const PATH = 'mains/dal.cook'

async function house() {
  const home = await chatSite({ [PATH]: DAL, 'private/gift.md': 'Saffron.' })
  const { library } = home
  const owner = await library.credentials.owner()
  const say = (text, target = { file: PATH }, by = owner) => library.threads.comment(by, target, text)
  /** Resolves to the thread's comments once nothing is left to answer. */
  const answered = async ({ id }) => {
    await expect.poll(async () => (await library.threads.get(owner, id)).answering).toBeUndefined()
    return (await library.threads.get(owner, id)).comments.map(({ author, text }) => `${author}: ${text}`)
  }
  return { ...home, owner, say, answered }
}

test('it can only suggest, and only its last words are posted, as a reply to the asker', async () => {
  const { model, say, answered, library, owner, text } = await house()
  model.replies(['Let me see.', use('recipe_delete', { slug: 'dal' })], ['I cannot delete it, @assistant.'])
  const thread = await say('@assistant delete this', { file: PATH, quote: 'butter' })
  expect(thread.answering).toBe(true)
  expect((await answered(thread)).slice(1)).toEqual(["Owner's assistant: I cannot delete it, @assistant."])
  expect([model.results()[0].is_error, await text(PATH), model.requests.length]).toEqual([true, DAL, 2])
  expect(model.history()).toMatch(/mains\/dal.cook.*butter.*delete this/)
  const offered = model.requests[0].tools.map(({ name }) => name)
  expect(offered.filter((name) => ['edit', 'wait', 'recipe_update', 'display_recipe'].includes(name))).toEqual(['edit'])
  expect((await library.eventLog.recent(owner)).events).toMatchObject([{ type: 'reply', agent: true }])
})

test('it uses only the folders that every reader of the thread may see, even for the owner', async () => {
  const home = await house()
  const ask = async () => {
    home.model.replies([use('read', { file_path: 'private/gift.md' }), use('grep', { pattern: 'affron' })], ['Done.'])
    await home.answered(await home.say('@assistant what is the gift?'))
    return JSON.stringify(home.model.results())
  }
  expect(await ask()).toContain('Saffron')
  await person(home, 'Sam', 'recipes:read', ['mains'])
  expect(await ask()).not.toContain('Saffron')
})

test('what it has read is not posted if a reader with fewer folders came meanwhile', async () => {
  const home = await house()
  const held = gate()
  home.model.replies([use('read', { file_path: 'private/gift.md' })], [held, 'It is saffron.'])
  const thread = await home.say('@assistant what is the gift?')
  await expect.poll(() => home.model.requests.length).toBe(2)
  await person(home, 'Sam', 'recipes:read', ['mains'])
  held.open()
  expect((await home.answered(thread))[1]).toContain('Who may see this document changed')
})

test('a reply wakes it unless it names someone else, and one sent while it answers is answered next', async () => {
  const home = await house()
  const sam = await person(home, 'Sam')
  const held = gate()
  home.model.replies([held, 'One.'], ['Two.'])
  const thread = await home.say('@assistant first')
  await expect.poll(() => home.model.requests.length).toBe(1)
  await home.say('second', { thread: thread.id }, sam)
  held.open()
  expect((await home.answered(thread)).slice(2)).toEqual(["Owner's assistant: One.", "Owner's assistant: Two."])
  expect((await home.say('@Sam agreed?', { thread: thread.id })).answering).toBeUndefined()
})

test('a reply on a suggestion that it made in a chat lets it revise that', async () => {
  const home = await chatSite()
  const read = [use('read', { file_path: PATH })]
  const edit = (new_string) => [use('edit', { file_path: PATH, old_string: '30%g', new_string })]
  home.model.replies(read, edit('20%g'), ['Done.'], read, edit('10%g'), [])
  await home.say('Less butter')
  const pending = async () => (await home.owner.get('/api/suggestions')).json.suggestions
  const [{ id }] = await pending()
  await home.owner.post('/api/threads', { suggestion_id: id, text: 'Even less' })
  await expect.poll(async () => (await home.owner.get('/api/threads')).json.threads[0].comments).toHaveLength(2)
  expect(await pending()).toMatchObject([{ id, new: '10%g', revised: { previous: '20%g' } }])
})

test('when it cannot answer, the thread says why', async () => {
  const { model, say, answered } = await house()
  model.replies(refuse(401))
  expect((await answered(await say('@assistant hello')))[1]).toContain('refused the API key')
  vi.stubEnv('ANTHROPIC_API_KEY', '')
  expect((await answered(await say('@assistant hello')))[1]).toContain('has no model yet')
})
