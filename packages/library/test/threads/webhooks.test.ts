import { Webhook } from 'standardwebhooks'
import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'
import { person } from '../support/people.ts'
import { site } from '../support/site.ts'

const FILES = { 'mains/dal.md': 'Add salt.\n', 'private/gift.md': 'Saffron.\n' }

async function hooked(answer = (response) => response.end()) {
  const { url, seen } = await site({ '/hook': answer })
  const k = await kitchen(FILES)
  const events = () => seen.requests.map(({ body }) => JSON.parse(body))
  return {
    ...k,
    seen,
    events,
    texts: () => events().map(({ text }) => text),
    hook: (by = k.owner, more = {}) => k.library.webhooks.create(by, { url: `${url}/hook`, ...more }),
    say: (by, text, file = 'mains/dal.md') => k.library.threads.comment(by, { file }, text),
  }
}

test('a webhook gets the events after its making, signed so that the reference library verifies them', async () => {
  const k = await hooked()
  await k.say(k.owner, '@Agent earlier')
  const { secret } = await k.hook()
  await k.say(k.owner, '@Agent héllo')
  await k.library.decisions.decide(k.owner, await k.agent.suggest('mains/dal.md', 'salt', 'soy'), 'accept')
  await expect.poll(() => k.seen.requests.length).toBe(3)
  expect(k.seen.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toMatchObject([
    { type: 'mention', text: '@Agent héllo', to: { name: 'Agent' }, id: k.seen.requests[0].headers['webhook-id'] },
    { type: 'suggestion', to: null },
    { type: 'decision', status: 'accepted' },
  ])
  expect(JSON.stringify(await k.library.webhooks.list(k.owner))).not.toContain(secret.slice(6))
})

test('a failed event is sent again under its id, after a restart too, and holds up no other', async () => {
  let isMended = false
  const k = await hooked((response) =>
    response.writeHead(isMended || k.texts().at(-1) === '@Agent 2' ? 204 : 500).end(),
  )
  await k.hook()
  await k.say(k.owner, '@Agent 1')
  await expect.poll(async () => (await k.library.webhooks.list(k.owner))[0].failure?.message).toContain('500')
  await k.say(k.owner, '@Agent 2')
  await expect.poll(k.texts).toContain('@Agent 2')
  await k.close()
  isMended = true
  k.seen.requests.length = Math.min(k.seen.requests.length, 1)
  await kitchen({}, { location: k.location })
  const firsts = () => k.events().filter(({ text }) => text === '@Agent 1')
  await expect.poll(() => firsts().length, { timeout: 30_000 }).toBe(2)
  expect(firsts()[1]).toEqual(firsts()[0])
})

test("it has its maker's present folders, is hidden from those with fewer, and ends with its maker", async () => {
  const k = await hooked()
  const { webhooks, principals } = k.library
  const max = await person(k, 'Max', 'admin')
  const { id } = await k.hook(max)
  expect(await webhooks.list(k.owner)).toMatchObject([{ id, granted_by: 'Max', folders: null, ends_with: [max.id] }])
  const mia = await person(k, 'Mia', 'admin', ['mains'])
  expect(await webhooks.list(mia)).toEqual([])
  await expect(webhooks.remove(mia, id)).rejects.toThrow('There is no webhook')

  await principals.updatePerson(k.owner, max.id, { folders: ['mains'] })
  await k.say(k.owner, '@Agent secret', 'private/gift.md')
  await k.agent.suggest('private/gift.md', 'Saffron', 'Tea')
  await k.say(k.owner, '@Agent open')
  await expect.poll(k.texts).toEqual(['@Agent open'])

  await principals.revoke(k.owner, 'person', max.id)
  expect(await webhooks.list(k.owner)).toEqual([])
  await k.say(k.owner, '@Agent after')
  await expect.poll(() => k.library.keyValueStore('webhooks').of('')).toEqual([])
  expect(k.texts()).toEqual(['@Agent open'])
})

test('no comment reaches it from an agent, or from a writer who sees less than whoever it would wake', async () => {
  const k = await hooked()
  const sam = await person(k, 'Sam', 'recipes:suggest', ['mains'])
  await k.member('Narrow', 'recipes:suggest', ['mains'])
  await k.hook()
  await k.say(k.agent.principal, '@Owner by an agent')
  await k.say(sam, '@Owner @Agent by someone limited')
  await k.say(k.owner, '@assistant not for outside')
  await k.say(sam, '@Narrow within the same folders')
  await expect.poll(k.texts).toEqual(['@Narrow within the same folders'])
})

test('it can be for one agent and some types, and stops when it is removed', async () => {
  const k = await hooked()
  await k.member('Other')
  const { id } = await k.hook(k.owner, { subject: k.agent.principal.id, events: ['mention'] })
  await k.say(k.owner, '@Other no')
  await k.library.decisions.decide(k.owner, await k.agent.suggest('mains/dal.md', 'salt', 'soy'), 'accept')
  await k.say(k.owner, '@Agent yes')
  await expect.poll(k.texts).toEqual(['@Agent yes'])
  await k.library.webhooks.remove(k.owner, id)
  expect(await k.library.webhooks.list(k.owner)).toEqual([])
})

test('an address that is not public is refused, by its number or its name, and never connected to', async () => {
  const { url, port, seen } = await site({ '/': '' }, { allowed: false })
  const { library, owner, agent } = await kitchen()
  for (const refused of [url, `http://localhost:${port}`])
    await expect(library.webhooks.create(owner, { url: refused })).rejects.toThrow('is not a public address')
  await expect(library.webhooks.create(agent.principal, { url })).rejects.toThrow('admin')
  expect(seen.connections).toBe(0)
})
