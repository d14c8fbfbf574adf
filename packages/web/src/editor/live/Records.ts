import { signal } from '@preact/signals'
import type { Characters, SuggestionInfo } from '@stockpot/core'
import { anchorsAt, DELIMITER_LENGTH, type MarkRecord, type Starts } from '@stockpot/core'
import { api } from '../../connection/api.ts'
import type { Pending } from './copies.ts'

/**
 * A document's pending suggestions, as the server lists them. Their marks come and go by the socket and their records
 * by HTTP, in either order. This covers the time between, in which the delimiters would otherwise show.
 */
export class Records {
  readonly pending = signal<Pending>()
  readonly error = signal<unknown>()
  /** Stand-ins for marks that have arrived before their records. */
  private expected: MarkRecord[] = []
  /** Records that the server has dropped, while their marks may still be in this browser's text. */
  private dropped: MarkRecord[] = []
  private loading = false
  private again = false

  constructor(private readonly document: number) {}

  expect(characters: Characters, arrived: Starts[]): void {
    for (const starts of arrived) {
      const side = (index: 0 | 2): string => characters.text.slice(starts[index] + DELIMITER_LENGTH, starts[index + 1])
      const anchors = anchorsAt(characters, starts)
      this.expected.push({ id: `expected ${anchors[0]}`, old: side(0), new: side(2), anchors })
    }
  }

  /** The records by which to read this text. */
  of(characters: Characters): MarkRecord[] {
    const listed = this.pending.peek()?.records ?? []
    const stands = ({ anchors }: MarkRecord): boolean => anchors.some((anchor) => characters.find(anchor)?.alive)
    this.dropped = this.dropped.filter(stands)
    const known = new Set(listed.map(({ anchors }) => String(anchors[0])))
    return listed.concat(
      this.dropped,
      this.expected.filter(({ anchors }) => !known.has(String(anchors[0]))),
    )
  }

  async refresh(): Promise<void> {
    this.again = this.loading
    if (this.loading) return
    this.loading = true
    const answered = this.expected.length
    try {
      const [records, suggestions] = await Promise.all([
        api.list<MarkRecord>(`/api/documents/${this.document}/records`, 'records'),
        api.list<SuggestionInfo>('/api/suggestions', 'suggestions', { document_id: this.document }),
      ])
      const ids = new Set(records.map(({ id }) => id))
      this.dropped = this.dropped.concat(this.pending.peek()?.records ?? []).filter(({ id }) => !ids.has(id))
      this.expected = this.expected.slice(answered)
      this.pending.value = { records, suggestions }
      this.error.value = undefined
    } catch (error) {
      this.error.value = error
    }
    this.loading = false
    if (this.again) await this.refresh()
  }
}
