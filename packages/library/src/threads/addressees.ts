// Whom a comment reaches.
import { findMentions, isAgent, type Principal } from '@stockpot/core'
import { ASSISTANT, mayWake } from './readers.ts'

const MOST_UNKNOWN_NAMED = 5

export interface Addressing {
  writer: Principal
  text: string
  /** Everyone who may see the document. */
  readers: readonly Principal[]
  /** The ids of those who took part before, with `ASSISTANT` if it did. */
  participants: readonly string[]
}

export interface Addressees {
  mentions: string[]
  told: { id: string; type: 'mention' | 'reply' }[]
  /** For the writer, about those who are not told. */
  notices: string[]
}

/** Why a comment by this writer does not reach a reader, if it does not. */
export function obstacleTo(writer: Principal, reader: Principal): string | undefined {
  if (!isAgent(reader)) return undefined
  if (isAgent(writer)) return agentsCannotWake(reader.name)
  if (mayWake(writer, reader)) return undefined
  return `${reader.name} was not woken, because it may see folders that you may not. Someone who sees them can mention it.`
}

function agentsCannotWake(name: string): string {
  return `${name} was not woken, because only a person's comment wakes an agent, and a token counts as an agent unless it was made for a person.`
}

export function addresseesOf({ writer, text, readers, participants }: Addressing): Addressees {
  const { names: mentions, unknown } = findMentions(text, [ASSISTANT, ...readers.map(({ name }) => name)])
  const told: Addressees['told'] = []
  const notices = new Set<string>()
  for (const reader of readers) {
    const type = mentions.includes(reader.name) ? 'mention' : participants.includes(reader.id) && 'reply'
    if (!type || reader.id === writer.id) continue
    const obstacle = obstacleTo(writer, reader)
    if (obstacle) notices.add(obstacle)
    else told.push({ id: reader.id, type })
  }
  // A reply that names someone else is not a question for the assistant.
  const asks = mentions.includes(ASSISTANT)
    ? 'mention'
    : mentions.length === 0 && participants.includes(ASSISTANT) && 'reply'
  if (asks && !isAgent(writer)) told.push({ id: ASSISTANT, type: asks })
  else if (asks === 'mention') notices.add(agentsCannotWake('The assistant'))
  for (const name of unknown.slice(0, MOST_UNKNOWN_NAMED)) notices.add(`@${name} is nobody who may see this document.`)
  return { mentions, told, notices: [...notices] }
}
