import * as encoding from 'lib0/encoding'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

/** `[a>b]` replaces a by b. */
function edit({ contents }, change) {
  const [, before, old, added] = /^(.*)\[(.*)>(.*)\]/s.exec(change)
  const at = contents.toString().indexOf(before + old) + before.length
  contents.delete(at, old.length)
  contents.insert(at, added)
}

async function setting(text, { stock = false } = {}) {
  const k = await kitchen({ 'cake.md': text })
  const writer = async (name, clientID) => {
    const { token, principal } = await k.member(name, 'recipes:write')
    return { ...(await k.open('cake.md', token, Object.assign(new Y.Doc(), { clientID }))), principal }
  }
  const [ana, ben] = [await writer('Ana', 1), await writer('Ben', 2)]
  // As Stockpot's editor does, she follows her step 1 with her whole state.
  ana.provider.on('status', ({ status }) => {
    if (status !== 'connected' || stock) return
    const message = encoding.encode((encoder) => {
      encoding.writeUint8Array(encoder, Uint8Array.of(0, 1))
      encoding.writeVarUint8Array(encoder, Y.encodeStateAsUpdate(ana.doc))
    })
    queueMicrotask(() => ana.provider.ws.send(message))
  })
  const comeBack = async () => {
    ana.provider.connect()
    await (await ana.synced()).saved()
  }
  const meet = async (hers, his) => {
    ana.provider.disconnect()
    edit(ana, hers)
    edit(ben, his)
    await ben.saved()
    await comeBack()
  }
  const flags = async () => (await k.library.threads.list(k.owner)).threads
  return { k, ana, ben, meet, comeBack, flags }
}

test.each([
  ['Add @flour{200%g}.', '[200>300]', '[200>250]', '300250', '300', '250'],
  ['Add 200 g.', '[2>3]00', '2[0>5]0', '350', '300', '250'],
  ['Add 1.5 cups.', '[1>2].5', '1.[>7]5', '2.75', '2.5', '1.75'],
  ['Add 1/2 cup.', '[1>3]/2', '1/[2>4]', '3/4', '3/2', '1/4'],
  ['Stir teh pot.', '[teh>the]', '[teh>the]', 'thethe', 'the', 'the'],
  ['Add salt.', '[salt>soy sauce]', '[salt>miso]', 'soy saucemiso', 'soy sauce', 'miso'],
  ['砂糖を200グラム入れる。', '[200>300]', '[200>250]', '300250', '300', '250'],
])('in %s, %s and %s are flagged, and either can be chosen', async (text, hers, his, mixed, ...versions) => {
  const { k, meet, flags } = await setting(text)
  await meet(hers, his)
  const merged = await k.text('cake.md')
  const [flag, ...others] = await flags()
  expect([flag.quote, others]).toEqual([mixed, []])
  expect(flag.collision.versions).toEqual([
    { author: 'Ana', text: versions[0] },
    { author: 'Ben', text: versions[1] },
  ])
  const choose = () => k.library.collisions.choose(k.owner, flag.id, 1)
  await Promise.all([choose(), choose()])
  expect([await k.text('cake.md'), await flags()]).toEqual([merged.replace(mixed, versions[1]), []])
})

test.each([
  ['Sift it, add @rye flour{200%g} and stir. Bake.', '"add @rye flour{300250%g} and stir"'],
  ['---\nrecipe: true\n---\nSift it, add @rye flour{200%g} and stir. Bake.', '"add 300250 g rye flour and stir"'],
])('the flag in %j says what the number is of', async (text, clause) => {
  const { meet, flags } = await setting(text)
  await meet('[200>300]', '[200>250]')
  expect((await flags())[0].comments[0].text).toContain(`${clause}. Ana had "300". Ben had "250".`)
})

test.each([
  ['Add @flour{200%g}.', '[flour>rye]', '[200>250]'],
  ['Add salt.', 'Add [>sea ]', '[salt>sugar]'],
  ['- eggs', 'eggs[>\n- milk]', 'eggs[>\n- rice]'],
  ['Monday:', ':[> dal]', ':[> soup]'],
  ['Add fine salt.', '[fine >]', '[fine >]'],
  ['砂糖を入れて、塩を加える。', '[砂糖>蜂蜜]', '[塩>醤油]'],
])('in %s, %s and %s merge with no flag', async (text, hers, his) => {
  const { meet, flags } = await setting(text)
  await meet(hers, his)
  expect(await flags()).toEqual([])
})

test('people who type in one word while both are connected are not flagged, even after a reconnect', async () => {
  const { k, ana, ben, comeBack, flags } = await setting('Add 200 g.')
  edit(ana, '[200>300]')
  edit(ben, '[200>250]')
  await Promise.all([ana.saved(), ben.saved()])
  await ana.sees(await k.text('cake.md'))
  ana.provider.disconnect()
  edit(ana, '[Add>Use]')
  await comeBack()
  expect([await k.text('cake.md'), await flags()]).toEqual(['Use 300250 g.', []])
})

test('an offline edit is flagged against an accepted suggestion, and not against a pending one', async () => {
  const { k, ana, comeBack, flags } = await setting('Add 200 g and 50 ml.')
  const id = await k.agent.suggest('cake.md', '200', '250')
  await ana.sees(await k.text('cake.md'))
  ana.provider.disconnect()
  edit(ana, '[200>300]')
  edit(ana, 'and 50[>0]')
  await k.library.decisions.decide(k.owner, id, 'accept')
  await k.agent.suggest('cake.md', '50 ml', '60 ml')
  await comeBack()
  expect((await flags()).map(({ collision }) => collision.versions)).toEqual([
    [
      { author: 'Ana', text: '300' },
      { author: k.owner.name, text: '250' },
    ],
  ])
})

test('a version whose letters a stock client did not send is left out, never guessed', async () => {
  const { meet, flags } = await setting('Add 200 g.', { stock: true })
  await meet('[2>3]00', '[200>250]')
  expect(await flags()).toMatchObject([{ collision: { text: '3250', versions: [{ author: 'Ben', text: '250' }] } }])
})

test('choosing needs the write scope, and never overwrites what has been typed there since', async () => {
  const { k, ben, meet, flags } = await setting('Add 200 g.')
  await meet('[200>300]', '[200>250]')
  const [{ id }] = await flags()
  const choose = (principal, version = 0) => k.library.collisions.choose(principal, id, version)
  await expect(choose(k.agent.principal)).rejects.toMatchObject({ code: 'insufficient_scope' })
  await expect(choose((await k.member('Far', 'recipes:write', ['x'])).principal)).rejects.toMatchObject({
    code: 'not_found',
  })
  await expect(choose(k.owner, 2)).rejects.toMatchObject({ code: 'invalid' })
  await ben.sees('Add 300250 g.')
  await ben.typeBefore('250', ' or ')
  await expect(choose(k.owner)).rejects.toMatchObject({ code: 'conflict' })
  expect(await k.text('cake.md')).toBe('Add 300 or 250 g.')
})
