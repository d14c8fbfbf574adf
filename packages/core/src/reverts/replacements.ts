// What a change did to a text, by the Yjs ids of its characters, so that it can be found again whatever came after.
import type { CharacterId, Characters } from '../marks/characters.ts'
import { type IdEntry, IdMap, type IdRange, lengthOf } from '../marks/id-map.ts'
import type { Mark } from '../marks/marked-text.ts'
import type { Range, Splice } from '../splices.ts'

/** A change at one place. Either side may be empty. */
export interface Replacement {
  added: IdRange[]
  removed: IdRange[]
  removedText: string
  /** The characters on either side of it. Null at an end of the text. */
  beside: [CharacterId | null, CharacterId | null]
}

/** A text, and the id of each of its characters in order. */
export interface IdentifiedText {
  text: string
  ids: IdRange[]
}

function besideOf(characters: Characters, { from, to }: Range): Replacement['beside'] {
  return [from > 0 ? characters.idAt(from - 1) : null, to < characters.text.length ? characters.idAt(to) : null]
}

/** What these splices are about to do. What they insert will be numbered from `first`. */
export function replacementsOf(characters: Characters, splices: readonly Splice[], first: CharacterId): Replacement[] {
  let clock = first[1]
  return splices.flatMap(({ at, remove = 0, insert = '' }) => {
    const range = { from: at, to: at + remove }
    const added: IdRange[] = insert === '' ? [] : [[first[0], clock, insert.length]]
    clock += insert.length
    if (remove === 0 && insert === '') return []
    // A copy, since a slice would keep the whole text in memory.
    const removedText = structuredClone(characters.text.slice(range.from, range.to))
    return { added, removed: characters.idsOf([range]), removedText, beside: besideOf(characters, range) }
  })
}

/** What accepting a mark does to the base view. */
export function replacementOfMark(characters: Characters, mark: Mark): Replacement {
  const removed = characters.idsOf(mark.oldSide)
  return {
    added: characters.idsOf(mark.newSide),
    removed,
    removedText: removed.length > 0 ? mark.old : '',
    beside: besideOf(characters, mark),
  }
}

/** The characters of one text that the other lacks, keyed by how many shared ones come before them. */
function gapsIn({ text, ids }: IdentifiedText, other: IdentifiedText) {
  const shared = IdMap.of(other.ids)
  const gaps = new Map<number, IdentifiedText & Pick<Replacement, 'beside'>>()
  let [at, count] = [0, 0]
  let last: CharacterId | null = null
  for (const [client, clock, length, isShared] of ids.flatMap((range) => shared.split(range))) {
    const gap = gaps.get(count)
    if (isShared) {
      if (gap) gap.beside[1] = [client, clock]
      count += length
      last = [client, clock + length - 1]
    } else if (gap) {
      gap.ids.push([client, clock, length])
      gap.text += text.slice(at, at + length)
    } else gaps.set(count, { ids: [[client, clock, length]], text: text.slice(at, at + length), beside: [last, null] })
    at += length
  }
  return gaps
}

/** What happened between two states of one document. Characters that both have are in the same order in both. */
export function replacementsBetween(before: IdentifiedText, after: IdentifiedText): Replacement[] {
  const [removals, additions] = [gapsIn(before, after), gapsIn(after, before)]
  const places = [...new Set([...removals.keys(), ...additions.keys()])].sort((a, b) => a - b)
  return places.flatMap((place) => {
    const [removed, added] = [removals.get(place), additions.get(place)]
    const beside = (removed ?? added)?.beside
    if (!beside || removed?.text === added?.text) return []
    return { added: added?.ids ?? [], removed: removed?.ids ?? [], removedText: removed?.text ?? '', beside }
  })
}

/** One writer's share of a replacement that several may have had a hand in. */
export function shareOf<T>(
  { added, removed, removedText, beside }: Replacement,
  writer: T,
  adders: IdMap<T>,
  removers: IdMap<T>,
): Replacement[] {
  const idsOf = ([client, clock, length]: IdEntry<unknown>): IdRange => [client, clock, length]
  let share: Replacement = { added: [], removed: [], removedText: '', beside }
  const shares = [share]
  let at = 0
  for (const part of removed.flatMap((range) => removers.split(range))) {
    if (part[3] === writer) {
      share.removed.push(idsOf(part))
      share.removedText += removedText.slice(at, at + part[2])
    }
    at += part[2]
  }
  for (const part of added.flatMap((range) => adders.split(range))) {
    const [client, clock, length, adder] = part
    if (adder === writer) share.added.push(idsOf(part))
    else {
      share.beside = [share.beside[0], [client, clock]]
      share = { added: [], removed: [], removedText: '', beside: [[client, clock + length - 1], beside[1]] }
      shares.push(share)
    }
  }
  return shares.filter((own) => lengthOf(own.added) + lengthOf(own.removed) > 0)
}
