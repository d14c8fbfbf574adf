import { createInterface } from 'node:readline'
import type { Decision, SuggestionInfo } from '@stockpot/core'
import { isRefusal } from '@stockpot/core'
import { count, oneLine, painter } from '../terminal/text.ts'
import type { ReviewClient } from './client.ts'
import { type Item, itemsOf } from './render.ts'

type Reply = { action: Decision | 'each' | 'skip' | 'quit'; reason?: string }

const actions: Record<string, Reply['action']> = {
  accept: 'accept',
  yes: 'accept',
  reject: 'reject',
  no: 'reject',
  each: 'each',
  skip: 'skip',
  quit: 'quit',
}

/** A word or its first letter. Only a rejection takes more, so that a stray sentence like "a bit much" accepts nothing. */
function parseReply(line: string): Reply | undefined {
  const [word = '', ...rest] = line.trim().split(/\s+/)
  const action = Object.entries(actions).find(([name]) => [name, name[0]].includes(word.toLowerCase()))?.[1]
  if (!action || (rest.length > 0 && action !== 'reject')) return undefined
  return { action, reason: rest.join(' ') || undefined }
}

/** Shows each pending suggestion or change set, and does as the reviewer answers. */
export async function stepThrough(client: ReviewClient): Promise<void> {
  const waiting = itemsOf(await client.list())
  if (waiting.length === 0) return console.log(oneLine(`No pending suggestions in ${client.target.name}.`))
  const keyboard = createInterface({ input: process.stdin, output: process.stdout })
  const lines = keyboard[Symbol.asyncIterator]()
  const done = { accept: 0, reject: 0, skip: 0 }
  const ask = async (item: Item): Promise<Reply> => {
    const place = done.accept + done.reject + done.skip + 1
    const each = item.isSet ? ' (e)ach by itself,' : ''
    const question = `[${place}/${place + waiting.length}] (a)ccept, (r)eject [why],${each} (s)kip, (q)uit?`
    for (;;) {
      keyboard.setPrompt(`${painter()('cyan', question)} `)
      keyboard.prompt()
      const line = await lines.next()
      const answer = line.done ? { action: 'quit' as const } : parseReply(line.value)
      if (line.done || !process.stdin.isTTY) console.log()
      if (answer && (answer.action !== 'each' || item.isSet)) return answer
      console.log('Type a letter, then Enter. Words after "r" tell the author why, as in: r too salty')
    }
  }
  try {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const item = await asItIsNow(client, next)
      if (!item) continue
      await client.show(item)
      const { action, reason } = await ask(item)
      if (action === 'quit') break
      if (action === 'each') waiting.unshift(...item.suggestions.map(alone))
      else if (action === 'skip' || (await tryDeciding(client, item, action, reason))) done[action]++
      else waiting.unshift(item)
      console.log()
    }
  } finally {
    keyboard.close()
  }
  const left = count((await client.list()).length, 'suggestion')
  console.log(`${done.accept} accepted, ${done.reject} rejected. ${left} still pending.`)
}

function alone(suggestion: SuggestionInfo): Item {
  return { id: suggestion.id, isSet: false, suggestions: [suggestion] }
}

async function tryDeciding(client: ReviewClient, item: Item, decision: Decision, reason?: string): Promise<boolean> {
  try {
    await client.decide(item, decision, reason)
    return true
  } catch (error) {
    if (!isRefusal(error) || !['conflict', 'not_found', 'too_large'].includes(error.code)) throw error
    console.log(painter()('yellow', oneLine(error.message)))
    return false
  }
}

/** Decisions and typing go on while the reviewer reads. Undefined if it is no longer pending. */
async function asItIsNow(client: ReviewClient, item: Item): Promise<Item | undefined> {
  const listed = item.isSet
    ? (await client.changeSet(item.id))?.suggestions
    : await client.list({ path: item.suggestions[0]?.path })
  const suggestions = (listed ?? item.suggestions).filter(({ id, status }) => {
    return status === 'pending' && (item.isSet || id === item.id)
  })
  return suggestions.length === 0 ? undefined : { ...item, suggestions }
}
