import { expect } from 'vitest'
import { lettersOf, lostBetween, refusal } from './world.ts'

/** Takes a change back, and checks that only letters that it `added` go, or that nothing changes if it is refused. */
async function takingBack(world, what, added, revert) {
  const before = await world.text()
  const outcome = await revert().catch(refusal)
  const after = await world.text()
  if (!outcome) expect(after).toBe(before)
  if (after !== before || !outcome) world.count(`${what} ${outcome ? 'taken back' : 'refused'}`)
  for (const letter of lostBetween(before, after)) {
    expect(added, `what taking back ${what} removed was its own`).toContain(letter)
    world.erased.add(letter)
  }
  return outcome
}

async function revertAccept(world) {
  const { library, owner } = world.k
  const accepted = world.decided.filter(({ status }) => status === 'accepted')
  if (accepted.length === 0) return
  const { id, new: added } = world.pick(accepted)
  await takingBack(world, 'an accept', added, () => library.undos.suggestion(owner, id, 'revert'))
}

async function reopen(world) {
  const { library, owner } = world.k
  if (world.decided.length === 0) return
  const [stored, base] = [await world.text(), await world.text('base')]
  await library.undos.suggestion(owner, world.pick(world.decided).id, 'reopen').catch(refusal)
  const after = await world.text()
  if (after !== stored) world.count('reopened')
  expect([await world.text('base'), lostBetween(stored, after)]).toEqual([base, []])
}

async function revertVersion(world) {
  const { library, owner } = world.k
  const versions = await library.history.list(owner, world.id)
  if (versions.length < 2) return
  const index = world.below(versions.length - 1)
  const textAt = async (index) => (await library.history.read(owner, world.id, versions[index].revision)).text
  const [text, earlier] = [await textAt(index), await textAt(index + 1)]
  // Counted, since an undo may write a letter a second time.
  const added = lettersOf(text).filter((letter) => text.split(letter).length > earlier.split(letter).length)
  await takingBack(world, 'a version', added, () => library.reverts.version(owner, world.id, versions[index].revision))
}

async function revertPrincipal(world) {
  const { library, owner } = world.k
  const { principal } = world.pick([...world.typists, ...world.agents])
  const written = [...world.writtenBy].flatMap(([letter, names]) => (names.includes(principal.name) ? letter : []))
  const accepted = world.decided.filter(({ author }) => author === principal.name).map((suggestion) => suggestion.new)
  const query = { principalId: principal.id, since: world.since }
  const before = await world.text()
  const plan = await library.reverts.all(owner, { ...query, dryRun: true })
  expect(await world.text()).toBe(before)
  const added = [...written, ...accepted].join('')
  const outcome = await takingBack(world, 'a principal', added, () =>
    library.reverts.all(owner, { ...query, until: Date.parse(plan.until) }),
  )
  expect(outcome).toEqual(plan)
}

async function checkAuthors(world) {
  const { library, owner } = world.k
  const { spans } = await library.authors.spans(owner, world.id)
  const base = await world.text('base')
  expect(spans.at(-1)?.to ?? 0).toBe(base.length)
  for (const { from, to, author } of spans)
    for (const letter of lettersOf(base.slice(from, to))) expect(world.writtenBy.get(letter)).toContain(author)
}

export const reverting = {
  actions: [revertAccept, reopen, revertVersion, (world) => (world.below(3) ? checkAuthors : revertPrincipal)(world)],
  cases: ['an accept', 'a version']
    .flatMap((what) => [`${what} taken back`, `${what} refused`])
    .concat('a principal taken back', 'reopened'),
}
