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
