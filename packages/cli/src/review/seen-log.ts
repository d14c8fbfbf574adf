import { join } from 'node:path'
import type { SuggestionInfo } from '@stockpot/core'
import { fingerprint, stockpotHome } from '../local/locations.ts'
import { readPrivate, writePrivate } from '../local/private-files.ts'
import { seenOf } from './client.ts'

/** What one command showed, so that a later one decides that text, and not what the suggestion has become since. */
export class SeenLog {
  private readonly file: string
  private readonly texts: Map<string, string>

  constructor(targetName: string) {
    this.file = join(stockpotHome(), 'shown', fingerprint(targetName))
    const lines = (readPrivate(this.file) ?? '').split('\n').filter(Boolean)
    this.texts = new Map(lines.map((line) => line.split(' ') as [string, string]))
  }

  /** One that was never shown here counts as seen while it is as its author first made it. */
  covers(suggestion: SuggestionInfo): boolean {
    const shown = this.texts.get(suggestion.id)
    return shown === undefined ? suggestion.state !== 'edited' && !suggestion.revised : shown === textOf(suggestion)
  }

  /** If these are `all` that is pending, the rest is forgotten. */
  remember(suggestions: SuggestionInfo[], { all = false } = {}): void {
    if (all) this.texts.clear()
    for (const suggestion of suggestions) this.texts.set(suggestion.id, textOf(suggestion))
    writePrivate(this.file, [...this.texts].map((entry) => entry.join(' ')).join('\n'))
  }
}

function textOf(suggestion: SuggestionInfo): string {
  return fingerprint(JSON.stringify(seenOf(suggestion)))
}
