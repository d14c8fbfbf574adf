import { statSync } from 'node:fs'
import { StockpotError } from '@stockpot/core'
import { describe, expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { syncedFolder } from './support/folder.ts'

const DAL = 'Rinse the lentils.\nAdd 2 tsp salt.\nSimmer until soft.\n'

async function synced(path = 'dal.md', text = DAL, scope = undefined, marks = false) {
  const k = await kitchen({ [path]: text })
  const folder = syncedFolder(k, {}, scope && (await k.member('Ana', scope)).principal)
  Object.assign(folder.options, { marks })
  await folder.sync()
  const sides = async () => (await k.pending()).map((suggestion) => [suggestion.old, suggestion.new])
  const outcomes = async (status) =>
    (await k.library.decisions.list(k.owner, { status })).suggestions.map(({ id }) => id)
  return { ...k, folder, sides, outcomes, cook: await k.open(path) }
}

describe('both sides', () => {
  test('changes made on both sides while sync was off all survive', async () => {
    const { folder, cook, sides } = await synced()
    await cook.typeBefore('lentils', 'red ')
    folder.edit('dal.md', '2 tsp', '3 tsp')
    await folder.sync()
    await cook.sees('Rinse the red lentils.\nAdd 3 tsp salt.\nSimmer until soft.\n')
    expect(folder.read('dal.md')).toBe(cook.text())
    expect(await sides()).toEqual([])
  })

  test("where both changed one line, the file's side becomes a suggestion", async () => {
    const { folder, cook, text } = await synced()
    await cook.typeBefore('salt', 'sea ')
    folder.edit('dal.md', '2 tsp', '3 tsp')
    await folder.sync()
    expect(await text('dal.md')).toBe(DAL.replace('Add 2 tsp salt.', '{--Add 2 tsp sea salt.--}{++Add 3 tsp salt.++}'))
    expect(folder.read('dal.md')).toBe(DAL.replace('salt', 'sea salt'))
  })

  test('nothing echoes', async () => {
    const { folder, library, owner } = await synced()
    folder.edit('dal.md', '2 tsp', '3 tsp')
    const { mtimeMs, ino } = statSync(folder.at('dal.md'))
    expect(await folder.sync()).toEqual(['sent dal.md'])
    const { revision } = await library.documents.get(owner, 'dal.md')
    expect(await folder.sync()).toEqual([])
    expect(statSync(folder.at('dal.md'))).toMatchObject({ mtimeMs, ino })
    expect(await library.documents.get(owner, 'dal.md')).toMatchObject({ revision })
  })

  test('a save that lands while the new text is on its way is not overwritten', async () => {
    const { folder, cook } = await synced()
    await cook.append('Serve hot.\n')
    const { client } = folder.options
    let saved = false
    const read = (...args) => {
      if (!saved) folder.edit('dal.md', '2 tsp', '3 tsp')
      saved = true
      return client.read(...args)
    }
    await folder.sync({ client: { ...client, read } })
    await folder.sync()
    expect(folder.read('dal.md')).toBe(`${DAL.replace('2', '3')}Serve hot.\n`)
  })

  test('a change is fetched even if a read had counted a keystroke twice, and so gave its revision', async () => {
    const { folder, cook } = await synced()
    await cook.append('Serve hot.\n')
    const { client } = folder.options
    const read = async (...args) =>
      (await client.read(...args)).map((file) => ({ ...file, revision: file.revision + 1 }))
    await folder.sync({ client: { ...client, read } })
    await cook.append('With rice.\n')
    await folder.sync()
    expect(folder.read('dal.md')).toBe(`${DAL}Serve hot.\nWith rice.\n`)
  })

  test('a save whose answer was lost is not applied twice', async () => {
    const { folder, cook, sides } = await synced()
    folder.write('dal.md', `${DAL}Serve hot.\n`)
    const { client } = folder.options
    const save = (...args) =>
      client.save(...args).then(() => Promise.reject(new StockpotError('unavailable', 'Cut off.')))
    await expect(folder.sync({ client: { ...client, save } })).rejects.toThrow('Cut off.')
    await cook.sees(`${DAL}Serve hot.\n`)
    await cook.erase('Serve hot.\n')
    folder.edit('dal.md', '2 tsp', '3 tsp')
    await folder.sync()
    expect(folder.read('dal.md')).toBe(DAL.replace('2', '3'))
    expect(await sides()).toEqual([])
  })

  test('what can be neither merged nor suggested is kept in .trash', async () => {
    const { folder, cook } = await synced()
    await cook.typeBefore('salt', 'sea ')
    folder.edit('dal.md', 'salt.', 'salt. --} oops')
    await folder.sync()
    expect(folder.read('.trash/dal.md')).toContain('salt. --} oops')
    expect(folder.heard.problems).toEqual([expect.stringContaining('.trash/dal.md')])
  })
})

describe('stale buffers', () => {
  async function typedSince() {
    const all = await synced()
    await all.cook.append('Serve with rice.\n')
    await all.folder.sync()
    return all
  }

  test('a buffer opened before someone typed keeps their typing, save after save', async () => {
    const { folder, sides } = await typedSince()
    for (const amount of ['3', '4']) {
      folder.write('dal.md', DAL.replace('2', amount))
      await folder.sync()
      expect(folder.read('dal.md')).toBe(`${DAL.replace('2', amount)}Serve with rice.\n`)
    }
    expect(await sides()).toEqual([['Serve with rice.\n', '']])
  })

  test.each([
    ['added', (cook) => cook.append('Serve.\n'), ['Serve.\n', '']],
    ['changed', (cook) => cook.typeBefore('soft', 'very '), ['Simmer until very soft.', 'Simmer until soft.']],
    ['removed', (cook) => cook.erase('Simmer until soft.\n'), ['', 'Simmer until soft.\n']],
  ])('undoing a line that someone just %s, beside another change, waits as one suggestion', async (_, type, undo) => {
    const { folder, cook, sides, text } = await synced()
    await type(cook)
    const typed = cook.text()
    await folder.sync()
    for (const word of ['Wash', 'Soak']) {
      folder.write('dal.md', DAL.replace('Rinse', word))
      expect(await folder.sync()).toContain('suggested dal.md')
      expect([folder.read('dal.md'), await sides()]).toEqual([typed.replace('Rinse', word), [undo]])
      expect(await text('dal.md', 'accepted')).toBe(DAL.replace('Rinse', word))
    }
  })

  test.each([
    ['far from', 'Flour 100 g\nWater\nYeast\n', 'Salt\n'],
    ['next to', 'Water\nYeast\nFlour 100 g\n', 'Salt\n'],
  ])(
    'after a stale buffer has merged, a line %s the typing can be changed again and again',
    async (_, start, typed) => {
      const { folder, cook, sides, text } = await synced('dal.md', start)
      await cook.append(typed)
      await folder.sync()
      folder.write('dal.md', start.replace('100', '150'))
      await folder.sync()
      for (const amount of ['200', '250', '100', '300']) {
        folder.edit('dal.md', /\d+/, amount)
        await folder.sync()
        const wanted = start.replace('100', amount) + typed
        expect([folder.read('dal.md'), await text('dal.md', 'base')]).toEqual([wanted, wanted])
      }
      expect(await sides()).toEqual([[typed, '']])
    },
  )

  test("a save that does nothing but undo someone's work is a suggestion", async () => {
    const { folder, sides } = await typedSince()
    folder.write('dal.md', DAL)
    await folder.sync()
    expect(await sides()).toEqual([['Serve with rice.\n', '']])
  })

  test.each([
    ['removed', DAL.replace('Add 2 tsp salt.\n', ''), (cook) => cook.typeBefore('Simmer', 'Add 2 tsp salt.\n')],
    ['added', `${DAL}Serve.\n`, (cook) => cook.erase('Serve.\n')],
  ])('once someone has undone it, a line that the saver %s is no longer theirs to change', async (_, saved, undo) => {
    const { folder, cook, sides, text } = await synced()
    folder.write('dal.md', saved)
    await folder.sync()
    await cook.sees(saved)
    await undo(cook)
    await folder.sync()
    folder.write('dal.md', saved)
    expect(await folder.sync()).toContain('suggested dal.md')
    expect([folder.read('dal.md'), await text('dal.md', 'accepted'), (await sides()).length]).toEqual([DAL, saved, 1])
  })

  test.each([
    ['below', '- honey\n- syrup\n'],
    ['above', '- syrup\n- honey\n'],
  ])("after a conflict, one's own line can be put %s the other", async (_, both) => {
    const list = (lines) => `- flour\n${lines}- butter\n`
    const { folder, library, owner, agent, sides } = await synced('a.md', list('- sugar\n'))
    await library.decisions.decide(owner, await agent.suggest('a.md', 'sugar', 'honey'), 'accept')
    await folder.sync()
    for (const lines of ['- syrup\n', both]) {
      folder.write('a.md', list(lines))
      await folder.sync()
    }
    expect([folder.read('a.md'), await sides()]).toEqual([list(both), [['- honey', '- syrup']]])
  })

  test('a line that someone typed can be edited', async () => {
    const { folder, text } = await typedSince()
    folder.edit('dal.md', 'with rice', 'with brown rice')
    await folder.sync()
    expect(await text('dal.md')).toBe(`${DAL}Serve with brown rice.\n`)
  })

  test('a typed line can be removed by a save that shows it had seen a later one', async () => {
    const { folder, cook, text } = await typedSince()
    await cook.type(0, 'Soak overnight.\n')
    await folder.sync()
    folder.edit('dal.md', 'Serve with rice.\n', '')
    await folder.sync()
    expect(await text('dal.md')).toBe(`Soak overnight.\n${DAL}`)
  })

  test("one's own saves can be undone", async () => {
    const { folder, text } = await typedSince()
    const before = folder.read('dal.md')
    for (const saved of [`${before}Freeze the rest.\nLabel it.\nEat it soon.\n`, `${before}Or not.\n`, before]) {
      folder.write('dal.md', saved)
      await folder.sync()
      expect(await text('dal.md')).toBe(saved)
    }
  })

  test('a buffer opened in the middle of long typing loses none of it', async () => {
    const { folder, cook, text } = await synced()
    const buffers = []
    for (let line = 0; line < 60; line++) {
      await cook.append(`step${line} note${line}\n`)
      await folder.sync()
      buffers.push(folder.read('dal.md'))
    }
    const typed = cook.text()
    for (const at of [5, 17, 29, 41]) {
      folder.write('dal.md', `from${at}\n${buffers[at]}`)
      await folder.sync()
      expect(await text('dal.md', 'base')).toContain(typed)
      expect(await text('dal.md', 'base')).toContain(`from${at}\n`)
    }
  })
})

describe('review in a Markdown file, with marks', () => {
  async function suggested(path = 'dal.md', scope = undefined) {
    const all = await synced(path, DAL, scope, true)
    const id = await all.agent.suggest(path, '2 tsp', '1 tbsp')
    await all.folder.sync()
    return { ...all, id }
  }
  const MARK = '{--2 tsp--}{++1 tbsp++}'

  test.each([
    ['1 tbsp', 'accepted'],
    ['2 tsp', 'rejected'],
    ['1 tbsp fine', 'accepted'],
  ])('resolving it as %j is recorded as %s', async (side, status) => {
    const { folder, id, outcomes, text } = await suggested()
    folder.edit('dal.md', MARK, side)
    const saved = folder.read('dal.md')
    await folder.sync()
    expect(await outcomes(status)).toEqual([id])
    expect(await text('dal.md')).toBe(saved)
  })

  test('words of its own in place of the mark may be from a stale buffer, so they go inside it', async () => {
    const { folder, pending, id } = await suggested()
    folder.edit('dal.md', MARK, '3 tsp')
    await folder.sync()
    expect(await pending()).toMatchObject([{ id, old: '3 tsp', new: '1 tbsp' }])
  })

  test('of two marks that read the same, the one resolved is decided', async () => {
    const { folder, agent, outcomes, library, idOf } = await synced(
      'a.md',
      'salt here, and salt there\n',
      undefined,
      true,
    )
    const at = (from) =>
      library.suggestions.suggest(agent.principal, 1, { old: 'salt', new: 'miso', at: { from, to: from + 4 } })
    expect(await idOf('a.md')).toBe(1)
    const [second, first] = [await at(15), await at(0)]
    await folder.sync()
    folder.edit('a.md', '{--salt--}{++miso++} there', 'miso there')
    await folder.sync()
    expect([await outcomes('accepted'), await outcomes('pending')]).toEqual([[second.id], [first.id]])
  })

  test('a mark that a stale buffer lacks decides nothing, even on its own line', async () => {
    const { folder, id, outcomes } = await suggested()
    folder.write('dal.md', DAL.replace('salt', 'sea salt'))
    await folder.sync()
    expect(await outcomes('pending')).toEqual([id])
    expect(folder.read('dal.md')).toBe(DAL.replace('2 tsp salt', `${MARK} sea salt`))
  })

  test('editing around a mark or inside it leaves it pending', async () => {
    const { folder, pending, id } = await suggested()
    folder.edit('dal.md', `Add ${MARK}`, 'Stir in {--2 tsp--}{++2 tbsp++}')
    await folder.sync()
    expect(await pending()).toMatchObject([{ id, state: 'edited', new: '2 tbsp' }])
  })

  test('accepting in the file what was rejected meanwhile becomes a suggestion', async () => {
    const { folder, library, owner, id, sides } = await suggested()
    await library.decisions.decide(owner, id, 'reject')
    folder.edit('dal.md', MARK, '1 tbsp')
    await folder.sync()
    expect(await sides()).toEqual([['Add 2 tsp salt.', 'Add 1 tbsp salt.']])
  })

  test('a .cook file holds no marks, and saving it keeps its suggestions', async () => {
    const { folder, id, pending, text } = await suggested('dal.cook')
    expect(folder.heard.actions).toEqual([])
    folder.edit('dal.cook', 'salt', 'sea salt')
    expect(await folder.sync()).toEqual(['sent dal.cook'])
    expect(await text('dal.cook')).toBe(DAL.replace('2 tsp salt', `${MARK} sea salt`))
    folder.edit('dal.cook', '2 tsp', '3 tsp')
    await folder.sync()
    expect(await text('dal.cook', 'base')).toBe(DAL.replace('2 tsp salt', '3 tsp sea salt'))
    expect(await pending()).toMatchObject([{ id, old: '3 tsp', new: '1 tbsp' }])
  })

  test('whoever may only suggest cannot decide, and loses nothing on a marked line', async () => {
    const { folder, id, outcomes, text } = await suggested('dal.md', 'recipes:suggest')
    folder.edit('dal.md', MARK, '1 tbsp')
    await folder.sync()
    expect(await outcomes('pending')).toEqual([id])
    expect(folder.read('dal.md')).toContain(MARK)
    folder.edit('dal.md', MARK, '{--2 tsp--}{++5 tbsp++}')
    await folder.sync()
    expect(await text('dal.md', 'base')).toBe(DAL)
    expect(await text('dal.md', 'accepted')).toContain('Add 5 tbsp salt.')
  })
})

describe('weaker credentials', () => {
  test.each(['dal.md', 'dal.cook'])('saves of %s become one suggestion, revised as they go on', async (path) => {
    const { folder, text, sides } = await synced(path, DAL, 'recipes:suggest')
    for (const amount of ['3', '4']) {
      folder.write(path, DAL.replace('2', amount))
      await folder.sync()
      expect(await sides()).toEqual([['Add 2 tsp salt.', `Add ${amount} tsp salt.`]])
    }
    expect(await text(path, 'base')).toBe(DAL)
  })

  test("removing one's own mark withdraws it", async () => {
    const { folder, outcomes } = await synced('dal.md', DAL, 'recipes:suggest', true)
    folder.edit('dal.md', '2', '3')
    await folder.sync()
    folder.write('dal.md', DAL)
    await folder.sync()
    expect(await outcomes('withdrawn')).toHaveLength(1)
  })

  test('a thousand changed lines make few suggestions, which accept to the saved text', async () => {
    const lines = (word) => Array.from({ length: 2000 }, (_, n) => `${n % 2 ? word : 'same'} ${n}\n`).join('')
    const { folder, text, sides } = await synced('a.md', lines('old'), 'recipes:suggest')
    folder.write('a.md', lines('new'))
    await folder.sync()
    expect((await sides()).length).toBeLessThanOrEqual(40)
    expect([await text('a.md', 'base'), await text('a.md', 'accepted')]).toEqual([lines('old'), lines('new')])
  })

  test('a new file is proposed, stays as saved, and reaches other folders once accepted', async () => {
    const k = await synced('dal.md', DAL, 'recipes:suggest')
    const other = syncedFolder(k)
    for (const text of ['Knead.\n', 'Knead well.\n']) {
      k.folder.write('naan.md', text)
      await k.folder.sync()
      expect([await k.sides(), k.folder.read('naan.md')]).toEqual([[['', text]], text])
    }
    await other.sync()
    expect(other.names()).toEqual(['dal.md'])
    const seen = { old: '', new: 'Knead well.\n' }
    await k.library.decisions.decide(k.owner, (await k.pending())[0].id, 'accept', { seen })
    await other.sync()
    expect(other.read('naan.md')).toBe('Knead well.\n')
    expect(await k.folder.sync()).toEqual([])
  })

  test('a rejected new file goes to .trash, and a deleted one is withdrawn', async () => {
    const { folder, library, owner, pending, outcomes } = await synced('dal.md', DAL, 'recipes:suggest')
    folder.write('a.md', 'A\n')
    folder.write('b.md', 'B\n')
    await folder.sync()
    await library.decisions.decide(owner, (await pending('a.md'))[0].id, 'reject')
    folder.remove('b.md')
    await folder.sync()
    expect([folder.names(), folder.read('.trash/a.md')]).toEqual([['dal.md'], 'A\n'])
    expect(await outcomes('withdrawn')).toHaveLength(1)
  })

  test.each(['recipes:suggest', 'recipes:read'])('with %s a delete and a rename are undone', async (scope) => {
    const { folder, text } = await synced('dal.md', DAL, scope)
    for (const change of [() => folder.remove('dal.md'), () => folder.rename('dal.md', 'x/other.md')]) {
      change()
      await folder.sync()
      expect([folder.contents(), await text('dal.md')]).toEqual([{ 'dal.md': DAL }, DAL])
    }
  })

  test('a mirror keeps a local edit until the library changes too, and then in .trash', async () => {
    const { folder, cook } = await synced('dal.md', DAL, 'recipes:read')
    folder.write('dal.md', 'Mine.\n')
    await folder.sync()
    expect([folder.read('dal.md'), cook.text(), folder.heard.problems.length]).toEqual(['Mine.\n', DAL, 1])
    await cook.append('Serve.\n')
    await folder.sync()
    expect([folder.read('dal.md'), folder.read('.trash/dal.md')]).toEqual([`${DAL}Serve.\n`, 'Mine.\n'])
  })

  test('the library itself refuses what the credential may not do', async () => {
    const k = await kitchen({ 'open/a.md': 'A\n', 'closed/b.md': 'B\n' })
    const { saves, feed } = k.library
    const store = await feed.identity()
    const codes = async (principal, id, path) => {
      const [{ hash }] = await saves.read(k.owner, store, [id])
      const results = await saves.save(principal, store, [
        { action: 'edit', id, path, key: 'k', text: 'X\n', format: {}, since: new Date().toISOString() },
        { action: 'move', moves: [{ id, path: 'open/c.md' }] },
        { action: 'trash', id, hash },
      ])
      return results.map((result) => result.error?.code)
    }
    expect(await codes(k.agent.principal, 1, 'open/a.md')).toEqual([
      undefined,
      'insufficient_scope',
      'insufficient_scope',
    ])
    const { principal } = await k.member('Ben', 'recipes:write', ['open'])
    expect(await codes(principal, 2, 'open/b.md')).toEqual(['not_found', 'not_found', undefined])
    expect(await saves.read(principal, store, [2])).toEqual([])
    expect([await k.text('open/a.md', 'base'), await k.text('closed/b.md')]).toEqual(['A\n', 'B\n'])
    await expect(saves.attach(k.agent.principal, store, { path: 'a.png', bytes: Buffer.of(1) })).rejects.toThrow(
      'recipes:write',
    )
    await expect(saves.read(k.owner, { ...store, epoch: 'other' }, [1])).rejects.toThrow('another library')
  })
})
