import { createInterface } from 'node:readline'
import { painter } from '../terminal/text.ts'

type Action = 'accept' | 'reject' | 'comment' | 'done' | 'each' | 'skip' | 'quit'

interface Reply<A> {
  action: A
  /** A rejection's reason, or a comment. */
  words?: string
}

const synonyms: Partial<Record<Action, string>> = { accept: 'yes', reject: 'no' }

/**
 * A word or its first letter. Only a rejection or a comment takes more, so that a stray sentence like "a bit much"
 * accepts nothing.
 */
function parseReply<A extends Action>(line: string, offered: readonly A[]): Reply<A> | undefined {
  const [, word = '', words = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? []
  const isNamed = (name: string | undefined): boolean => [name, name?.[0]].includes(word.toLowerCase())
  const action = offered.find((one) => isNamed(one) || isNamed(synonyms[one]))
  const fits = action === 'reject' || (action === 'comment') === (words !== '')
  return action && fits ? { action, words: words || undefined } : undefined
}

/** Asks the reviewer, a line at a time. The end of the input quits. */
export class Prompt {
  private readonly keyboard = createInterface({ input: process.stdin, output: process.stdout })
  private readonly lines = this.keyboard[Symbol.asyncIterator]()

  async ask<A extends Action>(question: string, offered: readonly A[], hint: string): Promise<Reply<A | 'quit'>> {
    for (;;) {
      this.keyboard.setPrompt(`${painter()('cyan', question)} `)
      this.keyboard.prompt()
      const line = await this.lines.next()
      const reply = parseReply(line.done ? 'quit' : line.value, [...offered, 'quit' as const])
      if (line.done || !process.stdin.isTTY) console.log()
      if (reply) return reply
      console.log(`Type a letter, then Enter. ${hint}`)
    }
  }

  close(): void {
    this.keyboard.close()
  }
}
