import { signal } from '@preact/signals-core'
import type { SuggestionInfo } from '@stockpot/core'
import type { Server } from './server.ts'

/** What a card adds to a suggestion's record, such as its effect on the dish. It depends on the text and on who asks. */
export class SuggestionDetails {
  readonly list = signal<SuggestionInfo[]>([])
  private loading = false
  private outdated = false

  constructor(
    private readonly server: Server,
    private readonly document: number,
  ) {}

  /** A card works without details, so a failure leaves the last ones. */
  async load(): Promise<void> {
    this.outdated = true
    if (this.loading) return
    this.loading = true
    while (this.outdated) {
      this.outdated = false
      const query = { document_id: this.document }
      const listing = this.server.list<SuggestionInfo>('/api/suggestions', 'suggestions', query)
      this.list.value = await listing.catch(() => this.list.peek())
    }
    this.loading = false
  }
}
