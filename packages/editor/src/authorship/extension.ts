import type { EditorState, Extension } from '@codemirror/state'
import { Decoration, type EditorView, showPanel, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { type AuthorSpan, isRefusal, messageOf, outside } from '@stockpot/core'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { marksIn } from '../marks/field.ts'
import { toView } from '../suggesting/offsets.ts'
import { type Authorship, authorshipField, type Credit, nameOf, setAuthorship, tintOf } from './field.ts'
import { hues, legendPanel, tintTheme } from './legend.ts'

/** While the text keeps changing, the server is asked again this often. */
const REFRESH_MS = 1000
const OFFLINE = 'Who wrote the latest changes will show once the server can be reached.'

/** Tints the text by who wrote it. Only the server can say, since a client chooses its own Yjs ids. */
export function authorship(live: LiveDocument): Extension {
  return [authorshipField, tintTheme, showPanel.of(legendPanel), ViewPlugin.define((view) => new Loader(view, live))]
}

class Loader {
  /** Someone keeps their tint for as long as the switch is on. */
  private readonly tints = { person: new Map<string, string>(), agent: new Map<string, string>() }
  private readonly unsubscribe: () => void
  private timer: ReturnType<typeof setTimeout> | undefined
  private isStale = false
  private isDestroyed = false

  constructor(
    private readonly view: EditorView,
    private readonly live: LiveDocument,
  ) {
    this.unsubscribe = live.connection.state.subscribe(() => this.schedule(0))
  }

  update({ docChanged }: ViewUpdate): void {
    if (docChanged) this.schedule(REFRESH_MS)
  }

  destroy(): void {
    this.isDestroyed = true
    clearTimeout(this.timer)
    this.unsubscribe()
  }

  private schedule(delay: number): void {
    this.isStale = true
    this.timer ??= setTimeout(() => void this.load(), delay)
  }

  private async load(): Promise<void> {
    const { live, view } = this
    this.isStale = false
    let answer: AuthorSpan[] | string
    try {
      await live.connection.committed()
      answer = await live.server.list<AuthorSpan>(`/api/documents/${live.id}/authorship`, 'spans', { anchors: 'true' })
    } catch (error) {
      answer = isRefusal(error, 'unavailable') ? OFFLINE : messageOf(error)
    }
    if (this.isDestroyed) return
    const found = typeof answer === 'string' ? { failure: answer } : this.place(view.state, answer)
    view.dispatch({ effects: setAuthorship.of(found) })
    this.timer = undefined
    if (this.isStale) this.schedule(REFRESH_MS)
  }

  private place(state: EditorState, spans: readonly AuthorSpan[]): Authorship {
    const { characters } = this.live.read()
    const legend = new Map<string, string>()
    const ranges = spans.flatMap((span) => {
      const [first, last] = (span.anchors ?? []).map((id) => characters.find(id))
      if (!first || !last) return []
      const range = { from: toView(state, first.at, 1), to: toView(state, last.at + Number(last.alive)) }
      const tint = this.tintFor(span)
      legend.set(nameOf(span), tint)
      // A pending suggestion keeps its own colours.
      return outside(range, marksIn(state, range)).map(({ from, to }) => tintOf(span, tint).range(from, to))
    })
    const names = [...legend].map(([name, tint]) => ({ name, tint }))
    return { tints: Decoration.set(ranges, true), legend: names, failure: undefined }
  }

  private tintFor({ author, agent }: Credit): string {
    if (author === null) return 'stockpot-tint stockpot-tint-unknown'
    const kind = agent ? 'agent' : 'person'
    const known = this.tints[kind]
    const hue = hues[kind][known.size % hues[kind].length]
    if (!known.has(author)) known.set(author, `stockpot-tint stockpot-tint-${kind} stockpot-hue-${hue}`)
    return known.get(author) as string
  }
}
