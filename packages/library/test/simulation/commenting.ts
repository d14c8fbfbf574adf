import { expect } from 'vitest'
import { editing } from './typing.ts'
import { lettersOf, refusal } from './world.ts'

/** Runs a change to threads, and checks that it changes no view of the text. */
async function keepingViews(world, change) {
  const views = () => Promise.all(['stored', 'base', 'accepted', 'authored'].map(world.text))
  const before = await views()
  const thread = await change().catch(refusal)
  expect(await views()).toEqual(before)
  return thread
}

/** On a passage as a typist sees it, on a suggestion, or in an earlier thread. */
async function comment(world, { contents }) {
  const { k, screen } = world
  world.threads ??= new Map()
  const from = world.below(contents.length + 1)
  const quote = contents.toString().substr(from, 1 + world.below(8))
  const target = world.pick([
    ...Array(2).fill({ file: world.id, quote, at: { from, to: from + quote.length } }),
    ...screen.slice(0, 1).map(({ id }) => ({ suggestion: id })),
    ...[...world.threads.keys()].slice(-1).map((thread) => ({ thread })),
  ])
  const by = world.pick([k.owner, ...world.agents.map(({ principal }) => principal)])
  const thread = await keepingViews(world, () => k.library.threads.comment(by, target, '@Agent {++hm++}'))
  if (!thread) return
  world.count('commented')
  const text = await world.text()
  const ends = 'file' in target && thread.at ? [text[thread.at.from], text[thread.at.to - 1]] : []
  const known = world.threads.get(thread.id) ?? { ends: lettersOf(ends.join('')), comments: 0 }
  world.threads.set(thread.id, { ...known, comments: known.comments + 1 })
}

/** A typist deletes the whole of a thread's passage. */
async function erasePassage(world, typist) {
  const { library, owner } = world.k
  const { threads } = await library.threads.list(owner, { file: world.id, status: 'all' })
  const quote = threads.length > 0 && world.pick(threads).quote
  const at = quote ? typist.contents.toString().indexOf(quote) : -1
  if (at !== -1) editing(world, typist, () => typist.contents.delete(at, quote.length))
}

async function review(world) {
  const { library, owner } = world.k
  if (!world.threads?.size) return
  const [id, status] = [world.pick([...world.threads.keys()]), world.pick(['open', 'resolved'])]
  await keepingViews(world, () => library.threads.setStatus(owner, id, status))
  const { threads } = await library.threads.list(owner, { file: world.id, status: 'all' })
  const text = await world.text()
  expect(threads.map(({ id }) => id)).toEqual([...world.threads.keys()])
  for (const { id, at, detached, quote, comments } of threads) {
    const known = world.threads.get(id)
    expect(comments).toHaveLength(known.comments)
    if (detached) {
      expect(quote).toBeTruthy()
      world.count('thread detached')
    }
    // An undo may write a letter twice, and then either may be the passage's.
    const stands = (letter) =>
      text.includes(letter) &&
      world.writtenBy.get(letter).length === 1 &&
      !world.erased.has(letter) &&
      !world.rewritten.has(letter)
    if (known.ends.length < 2 || !known.ends.every(stands)) continue
    const [first, last] = known.ends.map((letter) => text.indexOf(letter))
    expect(at, 'a thread whose ends stand lies between them').toEqual({ from: first, to: last + 1 })
    world.count('thread followed')
  }
}

export const commenting = {
  actions: [comment, erasePassage, review],
  cases: ['commented', 'thread followed', 'thread detached'],
}
