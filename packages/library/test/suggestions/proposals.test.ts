import { encodeFile } from '@stockpot/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const conflict = (message) => ({ code: 'conflict', message: expect.stringContaining(message) })

async function place(files = {}) {
  const k = await kitchen(files)
  const { reads, suggestions, decisions } = k.library
  const proposeAs = async ({ reader }, changes, accept = false) => {
    for (const { path } of changes) if (path in files) await reads.read(reader, path)
    return suggestions.propose(reader, { title: 'Set', changes, accept })
  }
  return {
    ...k,
    proposeAs,
    propose: (...changes) => proposeAs(k.agent, changes),
    /** Without reading again. */
    send: (...changes) => suggestions.propose(k.agent.reader, { title: 'Set', changes }),
    read: (path) => reads.read(k.agent.reader, path),
    decide: (id, decision, options = undefined) =>
      id.startsWith('c')
        ? decisions.decideChangeSet(k.owner, id, decision, options)
        : decisions.decide(k.owner, id, decision, options),
    bytes: async (path) => Buffer.from((await k.library.files.read(k.owner, await k.idOf(path))).bytes).toString(),
    paths: async () => (await k.library.documents.list(k.owner)).documents.map(({ path }) => path),
  }
}

describe('a whole text', () => {
  const word = fc.constantFrom('salt', 'oil', 'a', ' ', ' ', '.', '-', '🍲', '👩‍🍳', 'e', '\u0301', '塩')
  const lines = fc.array(
    fc.array(word, { maxLength: 8 }).map((words) => words.join('').replace(/^-+/, '')),
    { maxLength: 6 },
  )
  const changed = (old) =>
    fc.oneof(
      lines,
      fc.shuffledSubarray(old),
      lines.map((more) => old.map((line, at) => line + (more[at] ?? ''))),
    )
  const half = lines.chain((old) => fc.tuple(fc.constant(old), changed(old)))
  const options = {
    top: half,
    bottom: half,
    ends: fc.tuple(fc.boolean(), fc.boolean()),
    crlf: fc.boolean(),
    typed: fc.boolean(),
  }

  test('rejected gives the old bytes, accepted the content, and both keep what was typed since the read', async () => {
    const k = await place()
    let count = 0
    await fc.assert(
      fc.asyncProperty(fc.record(options), async ({ top, bottom, ends, crlf, typed }) => {
        // The lines in the middle are longer than all else, so that the agent's text leaves them where they are.
        const middle = Array.from({ length: 14 }, (_, at) => `Line ${at}`)
        const [old, content] = [0, 1].map(
          (side) => [...top[side], ...(typed ? middle : []), ...bottom[side]].join('\n') + (ends[side] ? '\n' : ''),
        )
        fc.pre(old !== content)
        const lineEnd = crlf && old.includes('\n') ? '\r\n' : '\n'
        const saved = (text) => Buffer.from(encodeFile(text, { lineEnd })).toString()
        const path = `${count++}.md`
        await k.library.documents.create(k.owner, path, saved(old))
        await k.read(path)
        if (typed) {
          const cook = await k.open(path)
          await cook.typeBefore('Line 7', 'Typed. ')
          cook.provider.destroy()
        }
        for (const [decision, text] of [
          ['reject', old],
          ['accept', content],
        ]) {
          const { id } = await k.send({ path, content: saved(content) })
          expect(await k.text(path, 'base')).toBe(old.replace('Line 7', 'Typed. Line 7'))
          await k.decide(id, decision)
          expect(await k.bytes(path)).toBe(saved(text.replace('Line 7', 'Typed. Line 7')))
        }
      }),
      { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 200) / 4) },
    )
  })

  test('marks only what differs, and each piece can be decided by itself', async () => {
    const k = await place({ 'a.md': 'Add 2 tsp salt, stir for a good while, and serve hot.\nRest.\nEat.\n' })
    const { suggestions } = await k.propose({
      path: 'a.md',
      content: 'Add 3 tbsp salt, stir for a good while, and serve cold.\nRest.\nEat.\n',
      note: 'Why',
    })
    expect(suggestions.map((one) => [one.old, one.new, one.note])).toEqual([
      ['2 tsp', '3 tbsp', 'Why'],
      ['hot', 'cold', 'Why'],
    ])
    await k.decide(suggestions[0].id, 'reject')
    await k.decide(suggestions[1].id, 'accept')
    expect(await k.text('a.md')).toBe('Add 2 tsp salt, stir for a good while, and serve cold.\nRest.\nEat.\n')
  })

  test('is refused for a line that someone has changed, or for the place of their suggestion', async () => {
    const k = await place({ 'a.md': 'One\nTwo\nThree\n' })
    await k.read('a.md')
    await (await k.open('a.md')).typeBefore('Two', 'Just ')
    await expect(k.send({ path: 'a.md', content: 'One\n2\nThree\n' })).rejects.toMatchObject(conflict('changed line 2'))
    const theirs = await (await k.member('Other')).suggest('a.md', 'Three', '3')
    await expect(k.send({ path: 'a.md', content: 'One\nTwo\nFour\n' })).rejects.toMatchObject(conflict(theirs))
    await k.send({ path: 'a.md', content: '1\nTwo\n{--Three--}{++3++}\n' })
    expect(await k.text('a.md')).toBe('{--One--}{++1++}\nJust Two\n{--Three--}{++3++}\n')
  })

  test('sent again is the same set, and with another word a revision', async () => {
    const k = await place({ 'a.md': 'One\nTwo\n' })
    const first = await k.propose({ path: 'a.md', content: '1\nTwo\nThree\n' })
    expect((await k.send({ path: 'a.md', content: '1\nTwo\nThree\n' })).id).toBe(first.id)
    await k.send({ path: 'a.md', content: 'Uno\nTwo\nThree\n' })
    expect((await k.pending()).map(({ id }) => id)).toEqual(first.suggestions.map(({ id }) => id))
    expect(await k.text('a.md', 'accepted')).toBe('Uno\nTwo\nThree\n')
  })

  test('leaves the CRLF that an editor has typed', async () => {
    const k = await place({ 'a.md': '' })
    await (await k.open('a.md')).append('One\r\nTwo\r\nTwo\r\nEnd')
    await k.decide((await k.propose({ path: 'a.md', content: '1\nTwo' })).id, 'accept')
    expect(await k.text('a.md')).toBe('1\r\nTwo')
  })

  test('that changes a thousand lines is still few suggestions', async () => {
    const text = (word) => Array.from({ length: 1000 }, (_, at) => `${word} number ${at}\n`).join('')
    const k = await place({ 'a.md': text('Row') })
    const { id, suggestions } = await k.propose({ path: 'a.md', content: text('Line') })
    expect(suggestions.length).toBeLessThanOrEqual(200)
    await k.decide(id, 'accept')
    expect(await k.text('a.md')).toBe(text('Line'))
  })

  test('for a path that its file has left makes no second file', async () => {
    const k = await place({ 'a.md': 'One\n' })
    await k.read('a.md')
    await k.library.moves.move(k.owner, 'a.md', 'b.md')
    await expect(k.send({ path: 'a.md', content: 'Two\n' })).rejects.toMatchObject(conflict('has moved to b.md'))
    await k.read('b.md')
    await k.send({ path: 'a.md', content: 'Two\n' })
    expect(await k.paths()).toEqual(['a.md', 'b.md'])
  })

  test('that moves and edits a line is one decision, and no half of it can be accepted', async () => {
    const old = 'Chop the red onions.\nBoil.\nDrain.\nServe.\n'
    const k = await place({ 'a.md': old })
    const move = () => k.propose({ path: 'a.md', content: 'Boil.\nDrain.\nServe.\nChop the white onions.\n' })
    await k.decide((await move()).suggestions[1].id, 'reject')
    expect(await k.text('a.md')).toBe(old)
    await k.library.decisions.withdraw(k.agent.principal, (await move()).suggestions[0].id)
    expect(await k.text('a.md')).toBe(old)
    const { id, suggestions } = await move()
    await (await k.open('a.md')).erase('{----}{++Chop the white onions.\n++}')
    for (const which of [id, suggestions[0].id])
      await expect(k.decide(which, 'accept')).rejects.toMatchObject(conflict('typed over'))
    await k.decide(id, 'reject')
    expect(await k.text('a.md')).toBe(old)
  })
})

describe('appends', () => {
  test.each([
    ['a\n', 'a\nx\ny\n', 'a\ny\n'],
    ['z\r\na', 'z\r\na\r\nx\r\ny', 'z\r\na\r\ny'],
    ['', 'x\ny\n', 'y\n'],
  ])('two to %j can be decided in either order', async (text, both, second) => {
    const cases = [
      ['reject', 'reject', text],
      ['reject', 'accept', second],
      ['accept', 'accept', both],
    ].flatMap((one) => [
      [...one, 0],
      [...one, 1],
    ])
    const k = await place(Object.fromEntries(cases.map((_, at) => [`${at}.md`, text])))
    const other = await k.member('Other')
    for (const [at, [x, y, result, first]] of cases.entries()) {
      const path = `${at}.md`
      const sets = [
        [await k.propose({ path, append: 'x\n' }), x],
        [await k.proposeAs(other, [{ path, append: 'y' }]), y],
      ]
      for (const [{ id }, decision] of [sets[first], sets[1 - first]]) await k.decide(id, decision)
      expect(await k.bytes(path)).toBe(result)
    }
  })

  test('one locks no line, even a last line with no end, and is not doubled by a retry', async () => {
    const k = await place({ 'a.cook': '---\ntitle: A\n---\nStir.\n\nServe hot.' })
    const { id } = await k.propose({ path: 'a.cook', append: 'Eat.' })
    expect((await k.send({ path: 'a.cook', append: 'Eat.' })).id).toBe(id)
    const writer = await k.member('Writer', 'recipes:write')
    await k.library.recipeWrites.update(writer.reader, {
      slug: 'a',
      category: 'uncategorized',
      content: '---\ntitle: A\n---\nStir.\n\nServe it cold.',
    })
    await writer.suggest('a.cook', 'cold.', 'warm.')
    expect(await k.text('a.cook', 'accepted')).toBe('---\ntitle: A\n---\nStir.\n\nServe it warm.\nEat.')
  })
})

test('every occurrence is a suggestion, and what is only suggested is left alone', async () => {
  const k = await place({ 'a.md': 'aaa, salt and aa\n' })
  await (await k.member('Other')).suggest('a.md', 'salt', 'aa')
  const change = { path: 'a.md', old: 'aa', new: 'b', all: true }
  const { id } = await k.propose(change)
  expect((await k.send(change)).id).toBe(id)
  expect(await k.text('a.md')).toBe('{--aa--}{++b++}a, {--salt--}{++aa++} and {--aa--}{++b++}\n')
})

describe('a suggested move', () => {
  const files = { 'in/a.md': 'Text\n', 'in/links.md': 'See [[a]].\n' }
  const move = { path: 'in/a.md', moveTo: 'out/b.md' }

  test('changes nothing until it is accepted, and then takes the latest typing and links along', async () => {
    const k = await place(files)
    await k.decide((await k.propose(move)).id, 'reject')
    const { id } = await k.propose(move)
    expect((await k.send(move)).id).toBe(id)
    expect(await k.pending()).toMatchObject([{ kind: 'file_move', old: 'in/a.md', new: 'out/b.md', state: 'intact' }])
    expect([await k.paths(), await k.text('in/a.md')]).toEqual([Object.keys(files), 'Text\n'])
    await k.library.documents.create(k.owner, 'late.md', '')
    await (await k.open('late.md')).append('[a](in/a.md)')
    await (await k.open('in/a.md')).append('More\n')
    for (const _ of [1, 2]) await k.decide(id, 'accept')
    expect(await k.paths()).toEqual(['in/links.md', 'late.md', 'out/b.md'])
    expect(await Promise.all(['out/b.md', 'in/links.md', 'late.md'].map((path) => k.text(path)))).toEqual([
      'Text\nMore\n',
      'See [[b]].\n',
      '[a](out/b.md)',
    ])
  })

  test('whose target is taken leaves its whole set pending', async () => {
    const k = await place(files)
    await expect(k.propose({ ...move, moveTo: 'in/links.md' })).rejects.toMatchObject(conflict('already exists'))
    await expect(k.propose(move, { path: 'out/B.md', content: 'x' })).rejects.toMatchObject(conflict('takes too'))
    const { id, suggestions } = await k.propose({ path: 'in/a.md', append: 'x' }, move)
    await k.library.documents.create(k.owner, 'out/b.md', 'Mine')
    await expect(k.decide(id, 'accept')).rejects.toMatchObject(conflict('has taken that name'))
    expect(
      (
        await k.library.decisions.decideMany(
          k.owner,
          suggestions.map(({ id }) => ({ id })),
          'accept',
        )
      ).skipped,
    ).toHaveLength(2)
    expect([await k.text('in/a.md', 'base'), await k.text('out/b.md'), (await k.pending()).length]).toEqual([
      'Text\n',
      'Mine',
      2,
    ])
  })

  test('of a file that has moved since must be seen again, and waits while the file is in the trash', async () => {
    const k = await place(files)
    const [{ id, document_id }] = (await k.propose(move)).suggestions
    await k.library.moves.move(k.owner, 'in/a.md', 'in/c.md')
    await expect(k.decide(id, 'accept')).rejects.toMatchObject(conflict('moved'))
    await k.library.files.trash(k.owner, document_id)
    await expect(k.decide(id, 'accept')).rejects.toMatchObject(conflict('trash'))
    await k.library.trash.restore(k.owner, document_id)
    const [seen] = await k.pending()
    expect(seen).toMatchObject({ old: 'in/c.md', state: 'edited' })
    expect(await k.decide(id, 'accept', { seen })).toMatchObject({
      old: 'in/c.md',
      path: 'out/b.md',
      status: 'accepted',
    })
  })

  test('keeps to folders', async () => {
    const k = await place(files)
    const [inside, outside] = [
      await k.member('In', 'recipes:write', ['in']),
      await k.member('Out', 'recipes:write', ['out']),
    ]
    await expect(k.proposeAs(inside, [move])).rejects.toMatchObject({ code: 'forbidden' })
    const { id } = await k.propose(move)
    const { decisions } = k.library
    const refusal = await decisions.decideChangeSet(inside.principal, id, 'accept').catch((error) => error)
    expect(refusal.code).toBe('forbidden')
    expect(
      JSON.stringify([
        refusal.message,
        await decisions.list(inside.principal),
        await k.library.reads.read(inside.reader, 'in/a.md'),
      ]),
    ).not.toContain('out/')
    await k.decide(id, 'accept')
    expect((await decisions.list(outside.principal, { status: 'accepted' })).suggestions).toMatchObject([
      { old: '', new: 'out/b.md' },
    ])
  })
})

describe('a suggested deletion', () => {
  const deletion = { path: 'a.md', delete: true }

  test('takes no text that its reviewer has not seen, and the trash gives all back', async () => {
    const k = await place({ 'a.md': 'Old\n' })
    const {
      id,
      suggestions: [first],
    } = await k.propose(deletion)
    await (await k.open('a.md')).append('New\n')
    for (const seen of [undefined, { [first.id]: first }])
      await expect(k.decide(id, 'accept', { seen })).rejects.toMatchObject({ code: 'conflict' })
    const [now] = await k.pending()
    expect(now).toMatchObject({ kind: 'file_deletion', old: 'Old\nNew\n', state: 'edited' })
    await k.decide(id, 'accept', { seen: { [now.id]: now } })
    expect(await k.paths()).toEqual([])
    await k.library.trash.restore(k.owner, now.document_id)
    expect([await k.text('a.md'), await k.pending()]).toEqual(['Old\nNew\n', []])
  })

  test('is of the text that was read, and can always be rejected', async () => {
    const k = await place({ 'a.md': 'Old\n' })
    const cook = await k.open('a.md')
    await k.read('a.md')
    await cook.append('New\n')
    await expect(k.send(deletion)).rejects.toMatchObject(conflict('since you read it'))
    await expect(k.propose(deletion, { path: 'a.md', append: 'x' })).rejects.toMatchObject(
      conflict('another change edits'),
    )
    const [seen] = (await k.propose(deletion)).suggestions
    await cook.append('Newer\n')
    await k.decide(seen.id, 'reject')
    expect(await k.text('a.md')).toBe('Old\nNew\nNewer\n')
  })
})

test('accept applies all of a set or none of it, and needs the write scope', async () => {
  const files = { 'a.md': 'A\n', 'b.md': 'B\n', 'c.md': 'C\n' }
  const k = await place(files)
  const writer = await k.member('Writer', 'recipes:write')
  const changes = [
    { path: 'a.md', content: 'A [[b]]\n' },
    { path: 'b.md', moveTo: 'd.md' },
    { path: 'c.md', delete: true },
    { path: 'e.md', content: 'E [[b]]\n' },
  ]
  await expect(k.proposeAs(k.agent, changes, true)).rejects.toMatchObject({ code: 'insufficient_scope' })
  await expect(k.proposeAs(writer, [...changes, { path: 'b.md', old: 'none', new: 'x' }], true)).rejects.toThrow(
    'Change 5',
  )
  expect([await k.paths(), await k.text('a.md'), await k.pending()]).toEqual([Object.keys(files), 'A\n', []])
  const { suggestions } = await k.proposeAs(writer, changes, true)
  expect(new Set(suggestions.map(({ status }) => status))).toEqual(new Set(['accepted']))
  expect([await k.paths(), await k.text('a.md'), await k.text('e.md'), await k.pending()]).toEqual([
    ['a.md', 'd.md', 'e.md'],
    'A [[d]]\n',
    'E [[d]]\n',
    [],
  ])
})

test('my own decided suggestions come in pages, and a path is found past its quotes', async () => {
  const k = await place({ 'Nan’s 50%_!.md': 'a a a\n' })
  await k.read('Nan’s 50%_!.md')
  const { id, suggestions } = await k.send({ path: "Nan's 50%_!.md", old: 'a', new: 'b', all: true })
  await k.decide(id, 'reject')
  const ids = []
  for (let cursor = ''; cursor !== undefined; ) {
    const page = await k.library.decisions.list(k.agent.principal, { mine: true, status: 'decided', limit: 2, cursor })
    ids.push(...page.suggestions.map((one) => one.id))
    cursor = page.next_cursor
  }
  expect(ids).toEqual(suggestions.map((one) => one.id).reverse())
})
