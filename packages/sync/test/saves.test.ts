import fc from 'fast-check'
import { expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'

const changes = fc.array(fc.tuple(fc.constantFrom('add', 'remove', 'extend', 'rewrite', 'blank'), fc.nat(7)), {
  maxLength: 4,
})

/** Each change that writes something writes a word of its own, which starts with `author`. */
function changed(text, steps, author) {
  const lines = text.split('\n')
  for (const [index, [kind, place]] of steps.entries()) {
    const [at, word] = [place % (lines.length || 1), `${author}${index}`]
    if (kind === 'add') lines.splice(place, 0, word)
    else if (kind === 'blank') lines.splice(place, 0, '')
    else if (kind === 'remove') lines.splice(at, 1)
    else lines[at] = kind === 'extend' ? `${lines[at] ?? ''} ${word}` : word
  }
  return lines.join('\n')
}

test('whatever was typed and suggested meanwhile, a save loses no word of either side', async () => {
  const { library, owner, agent, member, text } = await kitchen()
  const { principal: suggester } = await member('Ana')
  const store = await library.feed.identity()
  let made = 0
  const story = fc.record({
    extension: fc.constantFrom('md', 'cook'),
    end: fc.constantFrom('', '\n'),
    seen: fc.subarray(['one', 'b\nthree', 'five e']),
    unseen: fc.subarray(['two', 'four d', 'a']),
    typed: changes,
    saved: changes,
    mayWrite: fc.boolean(),
    marks: fc.boolean(),
  })
  const property = fc.asyncProperty(story, async ({ extension, end, seen, unseen, typed, saved, mayWrite, marks }) => {
    const path = `${++made}.${extension}`
    const { id } = await library.documents.create(owner, path, `one a\ntwo b\nthree c\nfour d\nfive e${end}`)
    const suggest = async (olds) => {
      for (const old of olds) await library.suggestions.suggest(agent.principal, id, { old, new: 'X' }).catch(() => {})
    }
    const read = async () => (await library.saves.read(owner, store, [id], marks))[0].text
    const save = async (principal, ancestor, text, key) =>
      (
        await library.saves.save(principal, store, [
          { action: 'edit', id, path, key, text, ancestor, marks, format: {} },
        ])
      )[0]

    await suggest(seen)
    const ancestor = await read()
    await save(owner, ancestor, changed(ancestor, typed, 'typed'), 'typed')
    await suggest(unseen)
    const before = { stored: await text(id), base: await text(id, 'base') }
    const incoming = changed(ancestor, saved, 'saved')
    const result = await save(mayWrite ? owner : suggester, ancestor, incoming, 'saved')

    expect(result).not.toHaveProperty('error')
    const after = await text(id)
    const words = (text, author) => text.match(new RegExp(`${author}\\d`, 'g')) ?? []
    expect(words(after, 'typed').sort()).toEqual(words(before.stored, 'typed').sort())
    // Half a mark cannot be suggested, and then the sender keeps a copy.
    if (result.unplaced) expect(incoming).toMatch(/\{--|--\}/)
    else expect(words(after, 'saved')).toEqual(expect.arrayContaining(words(incoming, 'saved')))
    if (!mayWrite) expect(await text(id, 'base')).toBe(before.base)
    if (mayWrite && typed.length + unseen.length === 0) expect(await read()).toBe(incoming)
  })
  const besideHalfAMark = {
    ...{ extension: 'md', end: '', seen: ['b\nthree'], unseen: [], mayWrite: false, marks: true },
    typed: [
      ['remove', 0],
      ['remove', 0],
    ],
    saved: [
      ['add', 2],
      ['rewrite', 3],
      ['rewrite', 1],
    ],
  }
  await fc.assert(property, { numRuns: 150, examples: [[besideHalfAMark]] })
})

/** A document with suggestions, and a way to save texts over it as a folder does. */
async function suggested(k, path, start, edits, marks = false) {
  const { library, owner, agent } = k
  const store = await library.feed.identity()
  const { id } = await library.documents.create(owner, path, start)
  const ids = []
  for (const edit of edits) ids.push((await library.suggestions.suggest(agent.principal, id, edit)).id)
  const read = async () => (await library.saves.read(owner, store, [id], marks))[0].text
  let ancestor = await read()
  let saves = 0
  const save = async (text, git = true) => {
    const edit = { action: 'edit', id, path, key: `${++saves}`, text, ancestor, marks, git, format: {} }
    const [result] = await library.saves.save(owner, store, [edit])
    expect(result).toMatchObject({ suggested: 0, unplaced: false })
    ancestor = text
    return result
  }
  const states = async () => (await k.pending(id)).map(({ state }) => state)
  return { ids, read, save, states, text: (view) => k.text(id, view) }
}

test('hidden suggestions stay on their words, however lines are moved, joined, removed and brought back', async () => {
  const k = await kitchen()
  const LINES = [
    'flour 100 g',
    'sugar, 100 grams',
    'my draft wrod',
    'two pears here',
    'three plums here',
    'salt',
    'no salt',
  ]
  // Each has its line, and the words in it to replace.
  const EDITS = [
    [0, '100', '150'],
    [2, 'wrod', 'word'],
    [3, 'two pears here', 'quinces'],
    [4, 'three ', ''],
  ]
  const start = `${LINES.join('\n')}\n`
  const layout = fc.record({
    order: fc.shuffledSubarray([...LINES.keys()]),
    end: fc.constantFrom('', '\n'),
    git: fc.boolean(),
  })
  const laidOut = (lines, { order, end }, joined) =>
    order.map((line, at) => (at === 0 ? '' : joined.includes(at) ? ' ' : '\n') + lines[line]).join('') + end
  let made = 0
  // One of the saves also joins lines.
  const joins = fc.record({ step: fc.nat(3), lines: fc.subarray([...LINES.keys()], { maxLength: 3 }) })
  const story = [joins, fc.subarray(EDITS, { minLength: 1 }), fc.array(layout, { minLength: 1, maxLength: 4 })]
  const property = fc.asyncProperty(...story, async (join, chosen, layouts) => {
    const accepted = [...LINES]
    const edits = chosen.toReversed().map(([line, old, replacement]) => {
      accepted[line] = LINES[line].replace(old, replacement)
      const from = start.indexOf(old, start.indexOf(LINES[line]))
      return { old, new: replacement, at: { from, to: from + old.length } }
    })
    const { ids, save, states, text } = await suggested(k, `${++made}.md`, start, edits)
    const stored = await text()
    for (const [step, layout] of layouts.entries()) {
      const joined = step === join.step ? join.lines : []
      const saved = laidOut(LINES, layout, joined)
      await save(saved, layout.git)
      expect([await text('base'), await text('accepted')]).toEqual([saved, laidOut(accepted, layout, joined)])
    }
    await save(start)
    expect([await text(), await states()]).toEqual([stored, ids.map(() => 'intact')])
    for (const id of ids) await k.library.decisions.decide(k.owner, id, 'reject')
    expect(await text()).toBe(start)
  })
  await fc.assert(property, { numRuns: Number(process.env.FUZZ ?? 60), seed: 1 })
})

test.each([
  ['changed', 'a\nflour 90 g\nb\n', 'a\nflour {--90--}{++150++} g\nb\n'],
  ['taken out of their line', 'a\nflour g\nb\n', 'a\nflour g\nb\n'],
  ['rewritten with their line', 'a\nthree plums here\nb\n', 'a\nthree plums here\nb\n'],
  ['part of another number', 'a\nb\nflour 1000 g\n', 'a\nb\nflour 1000 g\n'],
  ['wrapped', 'a flour\n100 g\nb\n', 'a flour\n{--100--}{++150++} g\nb\n'],
])('a suggestion whose words were %s is intact when they come back', async (_, saved, meanwhile) => {
  const start = 'a\nflour 100 g\nb\n'
  const { save, states, text } = await suggested(await kitchen(), 'a.md', start, [{ old: '100', new: '150' }])
  const stored = await text()
  await save(saved)
  expect(await text()).toBe(meanwhile)
  await save(start)
  expect([await text(), await states()]).toEqual([stored, ['intact']])
})

test('a suggestion on a line that was edited goes back to that line, or to the one that it was made on', async () => {
  const { save, text } = await suggested(await kitchen(), 'a.md', 'flour 100 g\nb\n', [{ old: '100', new: '150' }])
  for (const saved of ['rye 100 g\nb\n', 'b\n', 'b\nrye 100 g\n']) await save(saved)
  expect(await text('accepted')).toBe('b\nrye 150 g\n')
  await save('flour 100 g\nb\nrye 100 g\n')
  expect(await text('accepted')).toBe('flour 150 g\nb\nrye 100 g\n')
})

test('a suggestion without its words cannot be accepted, and takes no line that was there all along', async () => {
  const k = await kitchen()
  const edit = { old: 'salt', new: 'miso', at: { from: 0, to: 4 } }
  const { ids, save, text } = await suggested(k, 'a.md', 'salt\nstir\nsalt\n', [edit])
  for (const saved of ['stir\nsalt\n', 'salt\nstir\n']) await save(saved)
  expect(await k.pending()).toMatchObject([{ id: ids[0], state: 'gone', old: 'salt', new: 'miso' }])
  await expect(k.library.decisions.decide(k.owner, ids[0], 'accept')).rejects.toThrow('nothing to accept')
  await k.library.decisions.decide(k.owner, ids[0], 'reject')
  expect([await k.pending(), await k.library.documents.get(k.owner, 'a.md')]).toMatchObject([[], { pending: 0 }])
  await save('salt\nstir\nsalt\n')
  expect(await text()).toBe('salt\nstir\nsalt\n')
})

test('a suggested line stays a line of its own', async () => {
  const edit = { old: '', new: 'new\n', at: { from: 4, to: 4 } }
  const { save, text } = await suggested(await kitchen(), 'a.md', 'one\ntwo\n', [edit])
  await save('one two\n')
  expect(await text('accepted')).toBe('one two\nnew\n')
})

test('with marks, git takes a mark away with its line and brings it back as the same suggestion', async () => {
  const k = await kitchen()
  const { ids, read, save, text } = await suggested(k, 'a.md', 'a wrod\nend\n', [{ old: 'wrod', new: 'word' }], true)
  const marked = await read()
  await save('end\n')
  await save(marked)
  expect([await text(), await k.pending()]).toMatchObject([marked, [{ id: ids[0], state: 'intact' }]])
  await save('a word\nend\n', false)
  expect([await text(), await k.pending()]).toEqual(['a word\nend\n', []])
})

test.each(['reject', 'accept'])(
  'with marks, one that git brings back after a decision (%s) is no text',
  async (way) => {
    const k = await kitchen()
    const start = 'flour 100 g\nend\n'
    const { ids, read, save, text } = await suggested(k, 'a.md', start, [{ old: '100', new: '150' }], true)
    const marked = await read()
    await k.library.decisions.decide(k.owner, ids[0], way)
    await save(await read())
    expect(await save(marked)).toMatchObject({ differs: false })
    expect([await text(), await k.pending()]).toEqual([start, []])
    await save(marked.replace('end', 'END'), false)
    expect([await text(), await k.pending()]).toEqual([start.replace('end', 'END'), []])
  },
)
