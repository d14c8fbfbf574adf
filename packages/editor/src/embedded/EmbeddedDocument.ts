import { type Compartment, EditorState, type Extension, Facet, Prec } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import { computed, signal } from '@preact/signals-core'
import { canSee, hasScope, isRefusal, messageOf, type Principal, shapesNotice } from '@stockpot/core'
import { LiveEditor } from '../LiveEditor.ts'
import { Copy, copyName, type Unsent } from '../live/copies.ts'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { deliver, openDocument, recoverText } from '../live/open.ts'
import type { Identity } from '../live/server.ts'
import { removeUndeliverable, type Undeliverable, undeliverable } from '../live/undeliverable.ts'
import { watchUnsent } from '../live/unsent.ts'
import { announce } from '../presence/collaborators.ts'
import { findPlace, type Place } from './places.ts'
import type { Status, StockpotOptions } from './public-types.ts'
import { TokenServer } from './TokenServer.ts'

const RETRY_MS = 5000
const NOTICE_MS = 8000
const NOT_ONLY_TEXT = 'Another program has embedded something in this document. Remove it in the Stockpot web app.'

/** The way from a view to what it is bound to. Absent until the document is ready. */
export const boundTo = Facet.define<Bound, Bound | undefined>({ combine: ([first]) => first })

export interface Bound {
  editor: LiveEditor
  principal(): Principal
  notify(message: string): void
}

/** What is typed into a view that is bound to nothing would be lost. */
export const unbound: Extension = [EditorState.readOnly.of(true), EditorState.changeFilter.of(() => false)]

/** One view's document: finds it by its path, binds the view once it is ready, and lets go when it closes. */
export class EmbeddedDocument {
  private readonly server: TokenServer
  private readonly live = signal<LiveDocument>()
  private readonly editor = signal<LiveEditor>()
  private readonly failure = signal<string>()
  private readonly notice = signal<string>()
  /** Every principal that this view has been: the edits of others who used this browser are not its to offer. */
  private readonly principals = signal<string[]>([])
  private stops: (() => void)[] = []
  private retry: ReturnType<typeof setTimeout> | undefined
  private noticeEnd: ReturnType<typeof setTimeout> | undefined
  private attempts = 0
  /** The switch outlasts a binding, so that nobody comes back to editing unawares. */
  private suggesting: boolean

  readonly status = computed((): Status => {
    const live = this.live.value
    const closed = this.failure.value ?? (live?.hasEmbeds.value ? NOT_ONLY_TEXT : undefined)
    const shapes = live?.otherShapes.value ?? []
    const otherShapes = shapes.length > 0 ? `This document ${shapesNotice(shapes)}` : undefined
    return {
      state: closed ? 'closed' : (live?.saveState.value ?? 'connecting'),
      mode: this.editor.value?.mode.value ?? 'reading',
      message: closed ?? this.notice.value ?? this.server.noToken.value ?? otherShapes,
      undelivered: undeliverable.value
        .filter(({ name: [store, , principal] }) => this.principals.value.includes(`${store} ${principal}`))
        .map((edits) => ({
          path: edits.path,
          reason: edits.reason,
          text: edits.text,
          discard: () => this.discard(edits),
        })),
    }
  })

  constructor(
    private readonly view: EditorView,
    private readonly slot: Compartment,
    private readonly options: StockpotOptions,
  ) {
    this.server = new TokenServer(options.url, options.token)
    this.suggesting = options.suggesting === true
    // A view cannot be changed while it is being made.
    const attempt = this.attempts
    queueMicrotask(() => {
      if (attempt !== this.attempts) return
      void this.open()
      this.show('')
    })
  }

  /** `refused` is a copy that the server has just turned away, and would again. */
  async open(refused?: { name: string; reason: string }): Promise<void> {
    this.unbind()
    this.release()
    const attempt = this.attempts
    this.failure.value = undefined
    try {
      const place = await findPlace(this.server, this.options.path)
      if (attempt !== this.attempts) return
      if (copyName(place.identity, place.id).join() === refused?.name) this.fail(refused.reason)
      else this.hold(place)
    } catch (error) {
      if (attempt !== this.attempts) return
      this.fail(messageOf(error))
      if (isRefusal(error, 'unavailable') || isRefusal(error, 'rate_limited'))
        this.retry = setTimeout(() => this.open(), RETRY_MS)
    }
  }

  destroy(): void {
    clearTimeout(this.noticeEnd)
    this.release()
    this.editor.peek()?.destroy()
  }

  private fail(reason: string): void {
    this.failure.value = reason
    this.show('')
  }

  /** Only while the view is unbound. */
  private show(text: string): void {
    const { doc, selection } = this.view.state
    const anchor = Math.min(selection.main.head, text.length)
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, selection: { anchor }, filter: false })
  }

  private hold({ identity, id, path }: Place): void {
    const { live, release } = openDocument(this.server, copyName(identity, id), path)
    const attempt = this.attempts
    const principal = computed(() => this.server.identity.value?.principal ?? identity.principal)
    this.live.value = live
    this.principals.value = [...this.principals.peek(), `${identity.store.id} ${identity.principal.id}`]
    announce(live.awareness, identity.principal)
    const follow = (): void => {
      if (attempt !== this.attempts) return
      const ended = live.connection.fatalClose.peek()
      if (ended) void this.open(ended.setAside ? undefined : { name: live.name.join(), reason: ended.reason })
      else if (live.hasEmbeds.peek()) {
        this.unbind()
        this.show('')
      } else if (live.ready.peek() && !this.editor.peek())
        this.bind(new LiveEditor(live, { principal, notify: this.notify }), () => principal.value)
    }
    this.stops = [
      ...[live.ready, live.hasEmbeds, live.connection.fatalClose].map((one) =>
        one.subscribe(() => queueMicrotask(follow)),
      ),
      watchUnsent((found) => {
        for (const unsent of found) this.resume(identity, unsent)
      }),
      () => live.awareness.setLocalState(null),
      release,
    ]
  }

  /** Sends what this person left unsent on an earlier visit, in any document that this token could write it to. */
  private resume({ store, principal }: Identity, unsent: Unsent): void {
    const [storeId, epoch, author] = unsent.name
    if (storeId !== store.id || author !== principal.id || !canSee(principal, unsent.path)) return
    if (epoch !== store.epoch) recoverText(unsent).catch((error) => this.notify(messageOf(error)))
    else if (hasScope(principal, 'recipes:write')) deliver(this.server, unsent)
  }

  private bind(editor: LiveEditor, principal: Bound['principal']): void {
    if (this.suggesting) editor.suggesting.value = true
    this.show(editor.marked.peek().text)
    // Ahead of the page's own keys, or its undo would answer before ours.
    const extension = [Prec.high(editor.extension), boundTo.of({ editor, principal, notify: this.notify })]
    this.view.dispatch({ effects: this.slot.reconfigure(extension), filter: false })
    this.editor.value = editor
  }

  private unbind(): void {
    if (this.slot.get(this.view.state) !== unbound)
      this.view.dispatch({ effects: this.slot.reconfigure(unbound), filter: false })
    this.suggesting = this.editor.peek()?.suggesting.peek() ?? this.suggesting
    this.editor.peek()?.destroy()
    this.editor.value = undefined
  }

  private release(): void {
    this.attempts++
    clearTimeout(this.retry)
    for (const stop of this.stops.splice(0)) stop()
    this.live.value = undefined
  }

  private async discard({ name }: Undeliverable): Promise<void> {
    await new Copy(name).remove()
    removeUndeliverable(name)
    if (this.failure.peek() && this.view.dom.isConnected) await this.open()
  }

  private readonly notify = (message: string): void => {
    this.notice.value = message
    clearTimeout(this.noticeEnd)
    this.noticeEnd = setTimeout(() => {
      this.notice.value = undefined
    }, NOTICE_MS)
  }
}
