// No call undoes, deletes or accepts text that its caller has not seen.
import { expect, onTestFinished, test } from 'vitest'
import { connectSession } from '../src/in-process.ts'
import { agent, callerOf, DAL } from './support/agent.ts'

const failure = (text) => ({ isError: true, text: expect.stringContaining(text) })
const PATH = 'mains/dal.cook'
const TYPED = DAL.replace('servings: 2', 'servings: 3')
const lessButter = (text) => text.replace('30%g', '15%g')

/** Two chats of one credential, with no session. A person types between their reads. */
async function twoChats() {
  const k = await agent({ [PATH]: DAL })
  const client = await connectSession(k.library, (await k.member('Chats', 'recipes:write')).principal, '')
  onTestFinished(() => client.close())
  const chat = callerOf(client)
  const early = (await chat('recipe_get', { slug: 'dal' })).json.receipt
  await k.call('recipe_update', { slug: 'dal', category: 'mains', content: TYPED })
  const late = (await chat('recipe_get', { slug: 'dal' })).json.receipt
  const propose = (change) => chat('propose', { title: 'T', accept: true, changes: [{ file_path: PATH, ...change }] })
  const update = (change) => chat('recipe_update', { slug: 'dal', category: 'mains', ...change })
  return { ...k, early, late, propose, update }
}

test.each(['propose', 'update'])('%s needs a receipt only where the version read matters', async (tool) => {
  const k = await twoChats()
  expect(await k[tool]({ content: lessButter(DAL) })).toMatchObject(failure('Pass the receipt'))
  expect(await k.text(PATH)).toBe(TYPED)
  expect(await k[tool]({ content: lessButter(DAL), receipt: k.early })).toMatchObject({ isError: false })
  expect(await k.text(PATH)).toBe(lessButter(TYPED))

  const fresh = await twoChats()
  expect(await fresh[tool]({ content: lessButter(TYPED) })).toMatchObject({ isError: false })
  expect(await fresh.text(PATH)).toBe(lessButter(TYPED))
})

test("one chat's read does not let another delete what it has not seen", async () => {
  const k = await twoChats()
  expect(await k.propose({ delete: true })).toMatchObject(failure('Pass the receipt'))
  expect(await k.propose({ delete: true, receipt: k.early })).toMatchObject(failure('has changed'))
  expect(await k.propose({ delete: true, receipt: k.late })).toMatchObject({ isError: false })
})

test('recipe_update refuses a recipe that was only partly read', async () => {
  const k = await agent({ [PATH]: DAL })
  const update = (content) => k.call('recipe_update', { slug: 'dal', category: 'mains', content })
  await k.call('read', { file_path: PATH, limit: 4 })
  expect(await update('---\ntitle: Dal\nservings: 4\n---\n')).toMatchObject(failure('only a part'))
  await k.call('read', { file_path: PATH, offset: 5 })
  expect(await update(lessButter(DAL))).toMatchObject({ isError: false })
})

test("content with read's line numbers is refused", async () => {
  const k = await agent({ 'a.md': 'One.\nTwo.\n' })
  const { text: content } = await k.call('read', { file_path: 'a.md' })
  const answer = await k.call('propose', { title: 'T', changes: [{ file_path: 'a.md', content }] })
  expect(answer).toMatchObject(failure('line numbers'))
})

test.each([
  ['a passage', { old_string: 'salt', new_string: 'miso' }, { old_string: 'salt', new_string: 'sugar' }],
  ['a move', { move_to: 'b.md' }, { move_to: 'c.md' }],
  ['a move that became a deletion', { move_to: 'b.md' }, { delete: true }],
])('%s that its author revised is accepted only as seen', async (_, ...changes) => {
  const { call, library, owner, pending } = await agent({ 'a.md': 'Add salt.' })
  await call('read', { file_path: 'a.md' })
  for (const change of changes) await call('propose', { title: 'T', changes: [{ file_path: 'a.md', ...change }] })
  const [seen] = await pending()
  const { decisions } = library
  await expect(decisions.decide(owner, seen.id, 'accept')).rejects.toThrow('revised')
  await expect(decisions.decideChangeSet(owner, seen.change_set, 'accept')).rejects.toThrow('revised')
  expect(await decisions.decideMany(owner, [{ id: seen.id }], 'accept')).toMatchObject({ decided: [] })
  expect(await decisions.decide(owner, seen.id, 'accept', { seen })).toMatchObject({ status: 'accepted' })
})

test("a revised move does not name its earlier target outside the viewer's folders", async () => {
  const { call, library, member, pending } = await agent({ 'open/a.md': 'A' })
  await call('read', { file_path: 'open/a.md' })
  for (const move_to of ['secret/a.md', 'open/b.md'])
    await call('propose', { title: 'T', changes: [{ file_path: 'open/a.md', move_to }] })
  expect(await pending()).toMatchObject([{ revised: { previous: 'secret/a.md' } }])
  const { principal } = await member('Kim', 'recipes:write', ['open'])
  expect((await library.decisions.list(principal)).suggestions).toMatchObject([{ revised: { previous: '' } }])
})

test.each([
  ['recipes:suggest', false],
  ['recipes:write', true],
])('with %s, the destructive hint of propose is %s', async (scope, destructiveHint) => {
  const { annotations } = (await agent({}, scope)).tools.find(({ name }) => name === 'propose')
  expect(annotations).toMatchObject({ destructiveHint, idempotentHint: !destructiveHint })
})

test("one chat's whole read does not let another replace all with the part that it read", async () => {
  const k = await agent({ 'a.md': 'One.\nTwo.\nThree.\n' })
  const client = await connectSession(k.library, (await k.member('Chats', 'recipes:write')).principal, '')
  onTestFinished(() => client.close())
  const chat = callerOf(client)
  const read = async (range) => /receipt: (\w+)/.exec((await chat('read', { file_path: 'a.md', ...range })).notes)[1]
  const write = (content, receipt) =>
    chat('propose', { title: 'T', changes: [{ file_path: 'a.md', content, receipt }] })
  const whole = await read()
  const part = await read({ limit: 1 })
  expect(await write('Uno.\n')).toMatchObject(failure('only a part'))
  await read()
  expect(await write('Uno.\n', part)).toMatchObject(failure('only a part'))
  await read({ limit: 1 })
  expect(await write('Uno.\nTwo.\nThree.\n', whole)).toMatchObject({ isError: false })
  await read({ offset: 2 })
  expect(await write('Eins.\nTwo.\nThree.\n')).toMatchObject({ isError: false })
})

test("recipe_update refuses content with read's line numbers", async () => {
  const k = await agent({ [PATH]: DAL })
  const { text: content } = await k.call('read', { file_path: PATH })
  expect(await k.call('recipe_update', { slug: 'dal', category: 'mains', content })).toMatchObject(
    failure('line numbers'),
  )
})
