import { expect, test, vi } from 'vitest'
import { kitchen } from '../support/kitchen.ts'
import { person } from '../support/people.ts'

const FILES = { 'mains/dal.md': 'Add salt.\n\nServe hot.\n', 'private/gift.md': 'Saffron.\n' }

async function house() {
  const k = await kitchen(FILES)
  const { threads, eventLog } = k.library
  return {
    ...k,
    eventLog,
    say: (by, text, target = { file: 'mains/dal.md' }) => threads.comment(by, target, text),
    heard: async (principal, query = {}) =>
      (await eventLog.next(principal, query)).events.map(({ type, author }) => `${type} by ${author}`),
  }
}

test('a mention ends a wait, and is given again until it is acknowledged, after a restart too', async () => {
  const k = await house()
  const agent = k.agent.principal
  const waiting = k.eventLog.next(agent, { waitMs: 60_000 })
  const thread = await k.say(k.owner, '@agent less salt', { file: 'mains/dal.md', quote: 'salt' })
  const first = await waiting
  expect(first.events).toMatchObject([
    { type: 'mention', path: 'mains/dal.md', thread_id: thread.id, text: '@agent less salt', quote: 'salt' },
  ])
  await k.say(k.owner, 'And less oil.', { thread: thread.id })
  await k.close()

  const { eventLog } = (await kitchen({}, { location: k.location })).library
  const again = await eventLog.next(agent)
  expect(again.events).toMatchObject([first.events[0], { type: 'reply' }])
  expect((await eventLog.next(agent, { cursor: first.cursor })).events).toMatchObject([{ type: 'reply' }])
  expect((await eventLog.next(agent)).events).toMatchObject([{ type: 'reply' }])
  await eventLog.acknowledge(agent, again.cursor)
  await eventLog.acknowledge(agent, first.cursor)
  expect((await eventLog.next(agent)).events).toEqual([])
  await expect(eventLog.next(k.owner, { cursor: again.cursor })).rejects.toThrow('Ask without one')
})

test('reviewers hear of a new suggestion, and its author of replies and of the decision, with the reason', async () => {
  const k = await house()
  const [sam, reader] = [await person(k, 'Sam'), await person(k, 'Rae', 'recipes:suggest')]
  const elsewhere = await person(k, 'Eli', 'recipes:write', ['private'])
  const suggestion = await k.agent.suggest('mains/dal.md', 'salt', 'soy')
  await k.agent.suggest('mains/dal.md', 'salt', 'miso')
  await k.say(sam, 'Why?', { suggestion })
  await k.library.decisions.decide(sam, suggestion, 'reject', { reason: 'No miso here' })
  await k.library.decisions.decide(sam, suggestion, 'reject')
  expect(await k.heard(sam)).toEqual(['suggestion by Agent'])
  expect([await k.heard(reader), await k.heard(elsewhere)]).toEqual([[], []])
  expect((await k.eventLog.next(k.agent.principal)).events).toMatchObject([
    { type: 'reply', suggestion_id: suggestion, old: 'salt', new: 'miso', text: 'Why?' },
    { type: 'decision', status: 'rejected', reason: 'No miso here', author: 'Sam' },
  ])
})

test('an author who heard of a decision also hears that it was undone, once', async () => {
  const k = await house()
  const id = await k.agent.suggest('mains/dal.md', 'salt', 'soy')
  await k.library.decisions.decide(k.owner, id, 'reject', { reason: 'No' })
  for (const _ of [1, 2]) await k.library.undos.suggestion(k.owner, id, 'reopen')
  const { events } = await k.eventLog.next(k.agent.principal)
  expect(events.map(({ type, status, reason }) => [type, status, reason])).toEqual([
    ['decision', 'rejected', 'No'],
    ['decision', 'pending', null],
  ])
})

test('the author of a rejected new file learns why, though it is in the trash', async () => {
  const k = await house()
  const changes = [{ path: 'mains/rice.md', content: 'Boil.' }]
  const set = await k.library.suggestions.propose(k.agent.reader, { title: 'Rice', changes })
  await k.library.decisions.decideChangeSet(k.owner, set.id, 'reject', { reason: 'We have one' })
  expect((await k.eventLog.next(k.agent.principal)).events).toMatchObject([
    { path: 'mains/rice.md', change_set: set.id, reason: 'We have one' },
  ])
})

test("a purge takes a set's reason out of the events of its other documents", async () => {
  const k = await house()
  const changes = [
    { path: 'mains/dal.md', old: 'salt', new: 'soy' },
    { path: 'private/gift.md', old: 'Saffron', new: 'Tea' },
  ]
  for (const { path } of changes) await k.library.reads.read(k.agent.reader, path)
  const set = await k.library.suggestions.propose(k.agent.reader, { title: 'Both', changes })
  await k.library.decisions.decideChangeSet(k.owner, set.id, 'reject', { reason: 'Keep the saffron' })
  const id = await k.idOf('private/gift.md')
  await k.library.files.trash(k.owner, id)
  await k.library.trash.purge(k.owner, id)
  expect((await k.eventLog.next(k.agent.principal)).events).toMatchObject([{ path: 'mains/dal.md', reason: null }])
})

test("a person's inbox lists what was said to them, the newest first, and what is unread", async () => {
  const k = await house()
  const sam = await person(k, 'Sam Lee')
  const other = await person(k, 'Sam')
  const { id } = await k.say(k.agent.principal, '@sam lee, which pan?')
  await k.agent.suggest('mains/dal.md', 'salt', 'soy')
  const before = await k.eventLog.recent(sam)
  await k.say(k.owner, 'The big one.', { thread: id })
  await k.eventLog.acknowledge(sam, before.cursor)
  const first = await k.eventLog.recent(sam, { limit: 1 })
  expect(first).toMatchObject({ unread: 1, events: [{ type: 'reply', unread: true }] })
  const second = await k.eventLog.recent(sam, { limit: 1, cursor: first.next_cursor })
  expect([second.events, second.next_cursor]).toMatchObject([[{ type: 'mention', unread: false }], undefined])
  expect((await k.eventLog.recent(other)).events).toEqual([])
})

test('reading one thread leaves the others unread, and a later reply there is unread again', async () => {
  const k = await house()
  const sam = await person(k, 'Sam')
  const [pan, oil] = [await k.say(k.owner, '@Sam which pan?'), await k.say(k.owner, '@Sam which oil?')]
  const { cursor } = await k.eventLog.recent(sam)
  await k.eventLog.acknowledge(sam, cursor, oil.id)
  expect(await k.eventLog.recent(sam)).toMatchObject({
    unread: 1,
    unread_threads: [pan.id],
    events: [{ unread: false }, { unread: true }],
  })
  await k.say(k.owner, 'Olive?', { thread: oil.id })
  for (const thread of [pan.id, oil.id, 'unknown']) await k.eventLog.acknowledge(sam, cursor, thread)
  expect(await k.eventLog.recent(sam)).toMatchObject({ unread: 1, unread_threads: [oil.id] })
})

test('an event is kept for 180 days, and a cursor outlasts it', async () => {
  const k = await house()
  const agent = k.agent.principal
  const daysAgo = async (days, text) => {
    vi.setSystemTime(Date.now() - days * 86_400_000)
    await k.say(k.owner, text).finally(() => vi.useRealTimers())
  }
  await daysAgo(182, '@Agent one')
  const { cursor } = await k.eventLog.next(agent)
  await daysAgo(181, '@Agent two')
  await daysAgo(179, '@Agent three')
  await k.close()
  const { eventLog } = (await kitchen({}, { location: k.location })).library
  const texts = async (query) => (await eventLog.next(agent, query)).events.map(({ text }) => text)
  await expect.poll(texts).toEqual(['@Agent three'])
  expect(await texts({ cursor })).toEqual(['@Agent three'])
})

test("an agent's comment wakes no agent, and it is told so", async () => {
  const k = await house()
  const other = (await k.member('Other')).principal
  const { id } = await k.say(k.owner, '@Agent @Other talk')
  const { notices, answering } = await k.say(k.agent.principal, '@Other @assistant your turn', { thread: id })
  expect([notices.length, answering]).toEqual([2, undefined])
  expect(await k.heard(other)).toEqual(['mention by Owner'])
  expect(await k.heard(k.owner)).toEqual(['reply by Agent'])
  expect(await k.heard(k.owner, { asAgent: true })).toEqual([])
})

test('a writer who sees less than an agent cannot wake it, by a mention or a reply', async () => {
  const k = await house()
  const sam = await person(k, 'Sam', 'recipes:suggest', ['mains'])
  const narrow = (await k.member('Narrow', 'recipes:write', ['Mains'])).principal
  const suggestion = await k.agent.suggest('mains/dal.md', 'salt', 'soy')
  for (const { notices } of [
    await k.say(sam, '@Agent @Narrow @Owner read the gifts'),
    await k.say(sam, 'Do', { suggestion }),
  ])
    expect(notices).toEqual([expect.stringContaining('Agent was not woken, because it may see folders')])
  expect(await k.heard(k.agent.principal)).toEqual([])
  expect(await k.heard(narrow)).toContain('mention by Sam')
  expect(await k.heard(k.owner)).toContain('mention by Sam')
  expect(await k.heard({ ...narrow, folders: null }), 'if it has been given more since').not.toContain('mention by Sam')
  expect(await k.library.threads.mentionable(sam, 'mains/dal.md')).toEqual([
    { name: 'Owner', agent: false, reachable: true },
    { name: 'assistant', agent: true, reachable: true },
    { name: 'Agent', agent: true, reachable: false },
    { name: 'Narrow', agent: true, reachable: true },
  ])
})

test('nothing reaches someone from outside their folders, not even that the cursor moved', async () => {
  const k = await house()
  const sam = await person(k, 'Sam', 'recipes:write', ['mains'])
  const { cursor } = await k.eventLog.next(sam)
  const hidden = await k.say(k.owner, '@Sam @Nobody see this, and add @salt{1%g}', { file: 'private/gift.md' })
  expect(hidden.notices).toEqual(['Sam', 'Nobody'].map((name) => `@${name} is nobody who may see this document.`))
  await k.agent.suggest('private/gift.md', 'Saffron', 'Tea')
  expect(await k.eventLog.next(sam)).toEqual({ events: [], cursor })
  expect((await k.library.threads.mentionable(k.owner, 'private/gift.md')).map(({ name }) => name)).not.toContain('Sam')

  await k.say(k.owner, '@Sam hello')
  expect(await k.heard(sam)).toHaveLength(1)
  await k.library.moves.move(k.owner, 'mains/dal.md', 'private/dal.md')
  expect([await k.heard(sam), await k.eventLog.recent(sam)]).toMatchObject([[], { events: [], unread: 0 }])
})

test('a wait ends with a refusal if its token is revoked, and at once when it is cancelled', async () => {
  const k = await house()
  const cancel = new AbortController()
  const cancelled = k.eventLog.next(k.owner, { waitMs: 300_000, signal: cancel.signal })
  cancel.abort()
  expect((await cancelled).events).toEqual([])
  const refused = expect(k.eventLog.next(k.agent.principal, { waitMs: 300_000 })).rejects.toThrow('revoked')
  await k.library.principals.revoke(k.owner, 'token', k.agent.principal.id)
  await k.library.suggestions.suggest(k.owner, await k.idOf('mains/dal.md'), { old: 'salt', new: 'soy' })
  await refused
})
