import type { EditorState } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import { outside, overlaps } from '@stockpot/core'
import element from 'crelt'
import { marksIn, sliceOf } from '../marks/field.ts'
import { Composer } from './Composer.ts'
import { button } from './elements.ts'
import {
  DRAFT,
  goToThread,
  mayChoose,
  mayComment,
  type PlacedThread,
  quotedAs,
  setActiveThread,
  threadsField,
} from './field.ts'
import { stack } from './stacking.ts'
import { adoptThreadStyles } from './styles.ts'
import { quoteElement, ThreadCard } from './ThreadCard.ts'
import type { ThreadPlaces } from './ThreadPlaces.ts'

/** In a narrower editor the margin would leave the text too little. */
const WIDTH_FOR_MARGIN = 720

interface Card {
  dom: HTMLElement
  composer: Composer | undefined
  update(thread: PlacedThread): void
}

/** The passage as it reads now, without its pending suggestions. */
function quoteOf(state: EditorState, { range, quote, suggestion_id }: PlacedThread): string | null {
  if (!range || suggestion_id) return quote
  const suggested = marksIn(state, range).flatMap(({ markup, newSide }) => markup.concat(newSide))
  return sliceOf(state, outside({ from: range.from, to: Math.min(range.to, range.from + 300) }, suggested)) || quote
}

/** The threads' cards: beside their passages where there is room, and else one at a time under the text. */
export class ThreadMargin {
  private readonly cards = new Map<string, Card>()
  private readonly list = element('div', { class: 'stockpot-cards' })
  private readonly title = button('', () => this.step(0), { class: 'stockpot-button stockpot-title' })
  private readonly steps = element(
    'span',
    button('‹', () => this.step(-1), { 'aria-label': 'Previous comment' }),
    button('›', () => this.step(1), { 'aria-label': 'Next comment' }),
    button('×', () => this.leave(), { 'aria-label': 'Hide the comment' }),
  )
  private readonly dom = element(
    'aside',
    { 'aria-label': 'Comments', 'data-own-keys': '' },
    element('div', { class: 'stockpot-bar' }, this.title, this.steps),
    this.list,
  )
  private readonly resizes = new ResizeObserver(() => this.measure())
  private readonly room = new ResizeObserver(() => this.keepInSight())
  /** Where the text's window ended, on the screen, when it last changed size. */
  private bottom = 0
  private beside = false

  constructor(
    private readonly view: EditorView,
    private readonly places: ThreadPlaces,
  ) {
    this.resizes.observe(view.dom)
    this.room.observe(view.scrollDOM)
  }

  update({ state, startState, viewportChanged, geometryChanged }: ViewUpdate): void {
    const changed = state.field(threadsField) !== startState.field(threadsField)
    if (!changed && state.field(threadsField).all.length === 0) return
    const rightsChanged = [mayComment, mayChoose].some((right) => state.facet(right) !== startState.facet(right))
    if (rightsChanged) for (const id of this.cards.keys()) this.remove(id)
    if (changed || rightsChanged || viewportChanged) this.draw()
    if (changed || rightsChanged || geometryChanged) this.measure()
  }

  destroy(): void {
    this.resizes.disconnect()
    this.room.disconnect()
    this.dom.remove()
  }

  focusDraft(): void {
    this.arrange(this.view.dom.offsetWidth)
    this.cards.get(DRAFT)?.composer?.focus()
  }

  private step(by: number): void {
    const { all, active } = this.view.state.field(threadsField)
    const index = all.findIndex(({ id }) => id === active)
    goToThread(this.view, all.at(index === -1 ? 0 : (index + by) % all.length)?.id)
  }

  private leave(): void {
    this.places.leaveComment()
    if (matchMedia('(pointer: fine)').matches) this.view.focus()
  }

  /** Only the cards near the screen exist, however many threads there are. */
  private shown(): PlacedThread[] {
    const { state, viewport } = this.view
    const { all, active } = state.field(threadsField)
    const near = { from: viewport.from - 1, to: viewport.to + 1 }
    const inMargin = ({ id, range }: PlacedThread): boolean =>
      overlaps(range ?? { from: 0, to: 1 }, near) || this.cards.get(id)?.dom.matches(':focus-within') === true
    return all.filter((thread) => thread.id === active || (this.beside && inMargin(thread)))
  }

  private draw(): void {
    const { state } = this.view
    const { all, active } = state.field(threadsField)
    if (all.length === 0) this.dom.remove()
    else this.attach()
    const shown = this.shown()
    const ids = new Set(shown.map(({ id }) => id))
    for (const id of this.cards.keys()) if (!ids.has(id)) this.remove(id)
    let next: HTMLElement | null = null
    for (const thread of shown.toReversed()) {
      const card: Card = this.cards.get(thread.id) ?? this.add(thread, next)
      const quote = quoteOf(state, thread)
      card.update({ ...thread, quote: quote && (state.facet(quotedAs)[0]?.(quote) ?? quote) })
      card.dom.classList.toggle('stockpot-active', thread.id === active)
      card.dom.classList.toggle('stockpot-placed', thread.range !== null && !thread.detached)
      next = card.dom
    }
    const index = all.findIndex(({ id }) => id === active)
    const total = all.length === 1 ? '1 comment' : `${all.length} comments`
    this.title.textContent =
      index === -1 ? total : active === DRAFT ? 'New comment' : `Comment ${index + 1} of ${all.length}`
    this.steps.hidden = index === -1
    this.steps.classList.toggle('stockpot-alone', all.length === 1)
  }

  private attach(): void {
    const { view, dom, beside } = this
    const parent = beside ? view.scrollDOM : view.dom
    dom.className = beside ? 'stockpot-margin' : 'stockpot-sheet'
    if (dom.parentElement === parent) return
    adoptThreadStyles(view.root)
    const focused = dom.querySelector<HTMLElement>(':focus')
    parent.append(dom)
    focused?.focus({ preventScroll: true })
  }

  private add(thread: PlacedThread, before: HTMLElement | null): Card {
    const { view, places } = this
    const { id } = thread
    const options = {
      mayComment: view.state.facet(mayComment),
      mayChoose: view.state.facet(mayChoose),
      onLeave: () => this.leave(),
    }
    const card = id === DRAFT ? this.draftCard() : new ThreadCard(places.conversations, thread, options)
    const activate = (): void => {
      if (view.state.field(threadsField).active !== id) view.dispatch({ effects: setActiveThread.of(id) })
    }
    // On a click and not a press: the card moves when it becomes active, and must not slip from under the pointer.
    card.dom.addEventListener('click', activate, { capture: true })
    card.dom.addEventListener('keyup', ({ key }) => key === 'Tab' && activate())
    card.dom.tabIndex = 0
    this.cards.set(id, card)
    this.list.insertBefore(card.dom, before)
    this.resizes.observe(card.dom)
    return card
  }

  private draftCard(): Card {
    const { places } = this
    const send = (text: string): Promise<void> => places.sendComment(text)
    const composer = new Composer(places.conversations, {
      draftKey: DRAFT,
      action: 'Comment',
      send,
      onLeave: () => this.leave(),
    })
    const subject = element('div')
    const attributes = { class: 'stockpot-thread stockpot-new', role: 'group', 'aria-label': 'New comment' }
    return {
      dom: element('div', attributes, subject, composer.dom),
      composer,
      update: ({ quote, detached }) => subject.replaceChildren(quoteElement(quote, detached)),
    }
  }

  private remove(id: string): void {
    const dom = this.cards.get(id)?.dom
    this.cards.delete(id)
    if (dom) this.resizes.unobserve(dom)
    dom?.remove()
  }

  private arrange(width: number): void {
    // An editor that is hidden has no width.
    if (width === 0 || this.beside === width >= WIDTH_FOR_MARGIN) return
    this.beside = !this.beside
    this.draw()
    this.measure()
  }

  /** A card that opens or grows under the text must not cover the caret, or the passage that it is about. */
  private keepInSight(): void {
    const { view, bottom: before } = this
    const { all, active } = view.state.field(threadsField)
    const thread = all.find(({ id }) => id === active)
    this.bottom = view.scrollDOM.getBoundingClientRect().bottom
    if (!thread || this.bottom >= before) return
    const covered = [thread.range?.from, view.hasFocus ? view.state.selection.main.head : undefined].findLast((at) => {
      const line = at === undefined ? null : view.coordsAtPos(at)
      return line && line.bottom > this.bottom && line.top < before
    })
    if (covered !== undefined) view.dispatch({ effects: EditorView.scrollIntoView(covered, { yMargin: 24 }) })
  }

  private topOf(position: number): number {
    const { view } = this
    const line = view.coordsAtPos(position, 1)?.top ?? view.lineBlockAt(position).top + view.documentTop
    return line - this.list.getBoundingClientRect().top - 8
  }

  private measure(): void {
    const { view, list } = this
    view.requestMeasure({
      key: this,
      read: () => {
        const boxes = (this.beside ? this.shown() : []).flatMap(({ id, range }) => {
          const dom = this.cards.get(id)?.dom
          return dom ? [{ id, dom, range, height: dom.offsetHeight, wanted: range ? this.topOf(range.from) : 0 }] : []
        })
        const { active } = view.state.field(threadsField)
        return {
          width: view.dom.offsetWidth,
          boxes,
          tops: stack(
            boxes,
            boxes.findIndex(({ id }) => id === active),
          ),
        }
      },
      write: ({ width, boxes, tops }) => {
        for (const [index, { dom }] of boxes.entries()) dom.style.top = `${tops[index]}px`
        list.style.height = this.beside ? `${(tops.at(-1) ?? 0) + (boxes.at(-1)?.height ?? 0) + 24}px` : ''
        this.arrange(width)
      },
    })
  }
}
