import fc from 'fast-check'
import { expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { suggester } from './support/suggester.ts'

async function setting(text, path = 'dal.md') {
  const k = await kitchen({ [path]: text })
  const { principal } = await k.member('Sam')
  const id = await k.idOf(path)
  const tab = () => suggester(k, principal, id, path)
  const decide = async (decision) => {
    for (const { id, old, new: added } of await k.pending(path))
      await k.library.decisions.decide(k.owner, id, decision, { seen: { old, new: added } })
  }
  return { k, tab, decide, sam: await tab(), stored: () => k.text(path) }
}

test('a run of typing is one suggestion and one event, and looks the same before and after the server has it', async () => {
  const { k, sam, stored, decide } = await setting('Add salt.')
  await sam.after('salt').erase('backspace', 2).type('f').send()
  await sam.type('fr').send(() => sam.type('ox'))
  sam.erase('backspace').type('n')
  expect(sam.shows()).toBe('Add sa{--lt--}{++ffron|++}.')
  await sam.sendAll()
  expect([sam.shows(), await stored()]).toEqual(['Add sa{--lt--}{++ffron|++}.', sam.text()])
  expect(await k.pending()).toMatchObject([{ author: 'Sam', state: 'intact' }])
  expect((await k.library.eventLog.next(k.owner)).events).toMatchObject([{ type: 'suggestion' }])
  await decide('reject')
  expect(await stored()).toBe('Add salt.')
})

test('typing goes on after someone else has replaced the words around the selection', async () => {
  const { k, sam, stored } = await setting('Stir.\n\nAdd some salt now.')
  const { contents } = await k.open('dal.md')
  sam.after('Stir').type('!').selectText('me sa')
  contents.delete(11, 9)
  contents.insert(11, 'PEPPER')
  await expect.poll(stored).toContain('PEPPER')
  await sam.hear()
  await sam.type('?').sendAll()
  expect(await stored()).toBe('Stir{----}{++!++}.\n\nAdd PEPPER{----}{++?++} now.')
})

test('Backspace goes through one’s own words and then strikes, and Delete strikes forwards', async () => {
  const { k, sam, stored } = await setting('Add 🍅 now.')
  await sam.after('🍅').type('es').sendAll()
  await sam.erase('backspace', 3).sendAll()
  expect(sam.shows()).toBe('Add |{--🍅--}{++++} now.')
  await sam.after('++}').erase('delete', 4).type('🥕').sendAll()
  expect(await stored()).toBe('Add {--🍅 now--}{++🥕++}.')
  expect((await k.library.decisions.list(k.owner, { status: 'withdrawn' })).suggestions).toEqual([])
})

test('a suggestion that is taken back key by key, or typed back to what it was, is withdrawn', async () => {
  const { k, sam, stored } = await setting('Add salt.')
  await sam.after('Add').type(' a').sendAll()
  await sam.erase('backspace', 2).sendAll()
  await sam.after('salt').erase('backspace').sendAll()
  await sam.type('t').sendAll()
  expect([sam.shows(), await stored(), await k.pending()]).toEqual(['Add salt|.', 'Add salt.', []])
})

test('undo and redo go through a suggestion’s steps, and pass over one that has been decided', async () => {
  const { sam, stored, decide } = await setting('Add salt.')
  await sam.selectText('salt').type('soy').pause().type(' sauce').sendAll()
  await sam.travel('undo').sendAll()
  expect(await stored()).toBe('Add {--salt--}{++soy++}.')
  await sam.travel('undo').sendAll()
  expect(await stored()).toBe('Add salt.')
  await sam.travel('redo').travel('redo').sendAll()
  expect(await stored()).toBe('Add {--salt--}{++soy sauce++}.')
  await decide('accept')
  await sam.hear()
  await sam.travel('undo').sendAll()
  expect(await stored()).toBe('Add soy sauce.')
})

test('undo puts an addition back in its place, after a selection around it was typed over', async () => {
  const { sam, stored } = await setting('Add salt and stir.')
  await sam.after('salt').type('s').pause().sendAll()
  await sam.select(0, sam.text().length).type('Z').sendAll()
  await sam.travel('undo').sendAll()
  expect(await stored()).toBe('Add salt{----}{++s++} and stir.')
})

test('each undo shows what there was before that edit, and each redo what there was after', async () => {
  const text = 'abcdefghijkl'
  const { k, tab } = await setting(text)
  const edit = fc.record({
    at: fc.nat(),
    span: fc.nat(6),
    key: fc.constantFrom('letter', 'backspace', 'delete'),
    sent: fc.boolean(),
  })
  const steps = fc.asyncProperty(fc.array(edit, { maxLength: 6 }), fc.boolean(), async (edits, undoSent) => {
    for (const { id } of await k.pending()) await k.library.decisions.decide(k.owner, id, 'reject')
    const sam = await tab()
    const seen = [text]
    for (const [index, { at, span, key, sent }] of edits.entries()) {
      const stops = sam.stops()
      const from = at % stops.length
      sam.pause().select(stops[from], stops[from + span] ?? stops[from])
      if (key === 'letter') sam.type(`${index}`)
      else sam.erase(key)
      if (sent) await sam.sendAll()
      if (sam.text() !== seen.at(-1)) seen.push(sam.text())
    }
    for (const [way, screens] of [
      ['undo', seen.toReversed()],
      ['redo', seen],
    ]) {
      const shown = [sam.text()]
      for (const _ of edits) {
        sam.travel(way)
        if (undoSent) await sam.sendAll()
        if (sam.text() !== shown.at(-1)) shown.push(sam.text())
      }
      expect(shown, way).toEqual(screens)
    }
  })
  await fc.assert(steps, { numRuns: fc.readConfigureGlobal().numRuns / 8 })
})

test.each([
  ['accept', 'Add soy{----}{++ sauce|++}.'],
  ['reject', 'Add {--salt--}{++soy sauce|++}.'],
])('what is typed while someone presses %s is suggested anew', async (decision, expected) => {
  const { sam, stored, decide } = await setting('Add salt.')
  await sam
    .selectText('salt')
    .type('soy')
    .send(async () => {
      sam.type(' sauce')
      await decide(decision)
    })
  await sam.sendAll()
  expect([sam.shows(), await stored()]).toEqual([expected, expected.replace('|', '')])
})

test('an answer that was lost does not suggest the same again, even after a rejection', async () => {
  const { sam, stored, decide } = await setting('Add salt.')
  await expect(
    sam
      .selectText('salt')
      .type('soy')
      .send(() => Promise.reject(new Error('Offline'))),
  ).rejects.toThrow()
  await decide('reject')
  await sam.sendAll()
  expect([sam.text(), await stored()]).toEqual(['Add salt.', 'Add salt.'])
})

test('other people’s suggestions, and their words in one’s own, stay as they are', async () => {
  const { k, sam, stored } = await setting('Add salt and stir.')
  sam.selectText('Add salt and').type('Just')
  await k.agent.suggest('dal.md', 'salt', 'soy')
  await sam.sendAll()
  expect(await stored()).toBe('{--Add --}{++++}{--salt--}{++soy++}{-- and--}{++Just++} stir.')
  sam.after('soy').erase('backspace')
  expect(sam.notices).toMatchObject([expect.stringContaining('You cannot change that suggestion')])

  sam.after('Just').erase('backspace', 2).type('mp')
  await (await k.open('dal.md')).typeBefore('Just', 'Then ')
  await sam.sendAll()
  expect(await stored()).toContain('{++soy++}{-- and--}{++Then Just++}{----}{++mp++} stir.')
})

test('two tabs that type in one suggestion both keep their words', async () => {
  const { sam, tab, stored } = await setting('Add salt.')
  await sam.after('salt').type(' and').sendAll()
  const second = await tab()
  second.after(' and').type(' oil')
  await sam.type(' soy').sendAll()
  await second.sendAll()
  expect(await stored()).toBe('Add salt{----}{++ and soy++}{----}{++ oil++}.')
})

test('a recipe and its front matter may be invalid on the way', async () => {
  const text = '---\nservings: 2\n---\nAdd @salt{1%tsp}.'
  const { sam, stored, decide } = await setting(text, 'dal.cook')
  for (const key of '\ntags: [hot]') await (key === '\n' ? sam.after('2') : sam).type(key).sendAll()
  for (const key of ' @soy{1/2%tsp}') await (key === ' ' ? sam.after('tsp}') : sam).type(key).sendAll()
  expect(sam.outbox.refusal.value).toBeUndefined()
  await decide('accept')
  expect(await stored()).toBe('---\nservings: 2\ntags: [hot]\n---\nAdd @salt{1%tsp} @soy{1/2%tsp}.')
})

test('a suggestion that the server refuses stays on screen with the reason, and holds up no other', async () => {
  const { sam, stored } = await setting('Add salt.')
  await sam.after('Add').type('!').pause().after('salt').paste(' {++soy').sendAll()
  expect([sam.text(), await stored()]).toEqual(['Add{----}{++!++} salt{----}{++ {++soy++}.', 'Add{----}{++!++} salt.'])
  expect(sam.outbox.refusal.value).toContain('{++')
  await sam.erase('backspace', 6).type('soy').sendAll()
  expect([await stored(), sam.outbox.refusal.value]).toEqual(['Add{----}{++!++} salt{----}{++ soy++}.', undefined])
})

test('a phone’s keyboard that writes the whole word again suggests only what differs, once it is done', async () => {
  const { sam, stored } = await setting('Add salt.')
  sam.view.compositionStarted = true
  await sam.selectText('salt').paste('salty', 'input.type.compose').send()
  expect([sam.text(), await stored()]).toEqual(['Add salty.', 'Add salt{----}{++y++}.'])
  sam.selectText('salty').paste('salted', 'input.type.compose')
  sam.view.compositionStarted = false
  await expect.poll(sam.shows).toBe('Add salt{----}{++ed|++}.')
  await sam.sendAll()
  expect(await stored()).toBe(sam.text())
})

test('a tap elsewhere that ends a composition keeps the caret there', async () => {
  const { sam } = await setting('Add salt.')
  sam.view.compositionStarted = true
  sam.after('Add').paste('s', 'input.type.compose').after('sa')
  sam.view.compositionStarted = false
  await expect.poll(sam.shows).toBe('Add{----}{++s++} sa|lt.')
})

test('with the switch off again, edits are written around a suggestion that is still unsent', async () => {
  const { sam } = await setting('Add salt.')
  sam.selectText('Add').type('Use')
  sam.mode.value = 'editing'
  sam.after('salt').type('s')
  expect([sam.shows(), sam.stored()]).toEqual(['{--Add--}{++Use++} salts|.', 'Add salts.'])
})

test('a reader’s edit is taken out of the view again, and reaches nothing', async () => {
  const { sam } = await setting('- salt')
  sam.mode.value = 'reading'
  sam.after('salt').paste('\n- ')
  expect([sam.text(), sam.stored(), sam.outbox.drafts.value.size]).toEqual(['- salt', '- salt', 0])
})
