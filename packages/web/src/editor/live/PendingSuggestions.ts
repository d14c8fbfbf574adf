import { signal } from '@preact/signals'
import { type RecordChanges, RecordSet, type SuggestionInfo, type SuggestionRecord } from '@stockpot/core'
import { api } from '../../connection/api.ts'

/** A document's pending suggestions. */
export class PendingSuggestions {
  /** They come on the socket with the text that they describe. Undefined until the first do, or a copy has them. */
  readonly records = signal<SuggestionRecord[]>()
  /** What a card adds to a record, such as its effect on the dish. It depends on the text and on who asks. */
  readonly details = signal<SuggestionInfo[]>([])
  private readonly set = new RecordSet<SuggestionRecord>()
  private loading = false
  private outdated = false

  constructor(private readonly document: number) {}

  receive(changes: RecordChanges): void {
    this.set.apply(changes, changes.suggestions)
    this.records.value = this.set.records
    void this.loadDetails()
  }

  /** A card works without details, so a failure leaves the last ones. */
  async loadDetails(): Promise<void> {
    this.outdated = true
    if (this.loading) return
    this.loading = true
    while (this.outdated) {
      this.outdated = false
      const listing = api.list<SuggestionInfo>('/api/suggestions', 'suggestions', { document_id: this.document })
      this.details.value = await listing.catch(() => this.details.peek())
    }
    this.loading = false
  }
}
