import { EditorView, type ViewUpdate } from '@codemirror/view'
import { signal } from '@preact/signals'
import type { Decision, Mark, SuggestionInfo } from '@stockpot/core'
import {
  asShown,
  cardOf,
  hasReading,
  type LiveDocument,
  marksAtCaret,
  marksField,
  setChosen,
  threadsField,
} from '@stockpot/editor'
import { may } from '../../connection/session.ts'
import { toastFailure } from '../../design/toasts.tsx'
import { decideSelection } from '../../review/decide.ts'
import { announce } from '../../review/undo.ts'
import { hasUserEvent } from '../user-events.ts'

export interface ReviewPosition {
  card: SuggestionInfo
  index: number
  total: number
}

/** A suggestion that has just come while the person is at a thread, which most likely asked for it. */
function answerInThread({ state, startState }: ViewUpdate): Mark | undefined {
  if (state.field(threadsField).active === undefined) return undefined
  const known = new Set(startState.field(marksField).map(({ id }) => id))
  return state.field(marksField).find(({ id, recorded }) => recorded && !known.has(id))
}

/** Which of a document's suggestions is under review, and the ways to move among them and decide. */
export class Review {
  readonly place = signal<ReviewPosition>()
  /** Whether the card shows, in a layout where it takes room from the text. */
  readonly unfolded = signal(true)
  /** What is typed in the card's reason field. */
  reason = ''
  private chosen: string | undefined
  /** Counts the person's own moves and edits. */
  private activity = 0
  /** Whether the card has yet to follow the caret to what the person has typed. */
  private typing = false
  private deciding = false
  /** Whether the card has been left as it was while the person's typing is being saved. */
  private isBehind = false
  readonly destroy: () => void

  constructor(
    private readonly view: EditorView,
    private readonly live: LiveDocument,
    private readonly isSuggesting: () => boolean,
  ) {
    this.destroy = live.saveState.subscribe(() => this.isBehind && this.choose(this.chosen))
  }

  /** Shows the first suggestion, once the view is on the page. */
  begin(): void {
    this.choose(undefined)
    const [first] = this.view.state.field(marksField)
    if (first) this.view.dispatch({ effects: EditorView.scrollIntoView(first.from, { yMargin: 80 }) })
  }

  follow(update: ViewUpdate): void {
    const { state, docChanged } = update
    const own = hasUserEvent(update, ['select', 'input', 'delete'])
    if (own) {
      this.activity++
      this.typing = docChanged
      // While someone types, a docked card would take the room of their text.
      this.unfolded.value =
        marksAtCaret(state).length > 0 && (!docChanged || (this.unfolded.peek() && !this.isSuggesting()))
    }
    // The card waits for the marks to be read again, and so is not drawn for each keystroke.
    const read = hasReading(update)
    if (!read && (!own || docChanged)) return
    const here = own || this.typing ? marksAtCaret(state) : []
    const answer = read && !this.typing && this.reason === '' ? answerInThread(update) : undefined
    this.typing = false
    const wanted = (answer ?? here.find(({ id }) => id === this.chosen) ?? here[0])?.id ?? this.chosen
    // Nothing can be decided from the card until the typing is saved, and the text shows the new words meanwhile.
    const typesInIt = !own && this.live.saveState.peek() === 'saving' && this.caretIsInChosen()
    if (typesInIt && this.isOnShow(wanted)) this.isBehind = true
    else this.choose(wanted)
    if (answer && this.view.dom.querySelector('.stockpot-margin')) this.unfolded.value = true
  }

  /** To the next suggestion or the one before, round the ends. */
  step(by: 1 | -1): void {
    const marks = this.view.state.field(marksField)
    this.goTo(marks.at(((this.place.peek()?.index ?? 0) + by) % marks.length)?.id)
  }

  /** The same by key: from a caret that is in no suggestion, to the nearest one that way. */
  stepFromCaret(by: 1 | -1): void {
    const { state } = this.view
    const marks = state.field(marksField)
    const { head } = state.selection.main
    const nearest = by === 1 ? marks.find(({ from }) => from >= head) : marks.findLast(({ to }) => to <= head)
    if (this.caretIsInChosen()) this.step(by)
    else this.goTo((nearest ?? marks.at(by === 1 ? 0 : -1))?.id)
  }

  goTo(id: string | undefined): void {
    this.choose(id)
    this.unfolded.value = true
    const mark = this.view.state.field(marksField).find((mark) => mark.id === this.chosen)
    if (!mark) return
    const effects = EditorView.scrollIntoView(mark.from, { yMargin: this.view.scrollDOM.clientHeight / 4 })
    this.view.dispatch({ selection: { anchor: mark.from }, effects })
  }

  /** Decides the suggestion on show. If the person is somewhere else in the text, it only takes them to it. */
  async decideByKey(decision: Decision, fromCard: boolean): Promise<void> {
    // The card may trail the person's own last keystrokes.
    if (this.typing || this.isBehind) this.choose(this.chosen)
    const place = this.place.peek()
    if (!place || this.deciding || !may('recipes:write')) return
    if (!fromCard && !this.caretIsInChosen()) return this.goTo(place.card.id)
    const { activity, reason } = this
    this.deciding = true
    try {
      await this.live.connection.committed()
      announce(await decideSelection({ suggestions: [place.card] }, decision, reason.trim()))
      if (activity === this.activity) this.moveOnFrom(place.card.id)
    } catch (error) {
      toastFailure(error)
    }
    this.deciding = false
  }

  moveOnFrom(id: string): void {
    // Its marks may have left the text already, and then the next one is on show.
    if (id === this.chosen) this.step(1)
    else this.goTo(this.chosen)
  }

  private caretIsInChosen(): boolean {
    return marksAtCaret(this.view.state).some(({ id }) => id === this.chosen)
  }

  private isOnShow(id: string | undefined): boolean {
    const marks = this.view.state.field(marksField)
    const place = this.place.peek()
    return place !== undefined && place.card.id === id && place.total === marks.length && marks[place.index]?.id === id
  }

  /** If that one is no longer there, the one that took its place. */
  private choose(wanted: string | undefined): void {
    const { state } = this.view
    const marks = state.field(marksField)
    this.isBehind = false
    const found = marks.findIndex(({ id }) => id === wanted)
    const last = this.place.peek()?.index ?? 0
    const following = last < marks.length ? last : 0
    const index = found === -1 ? following : found
    const mark = marks[index]
    const place = mark && { card: cardOf(this.live, asShown(state, mark)), index, total: marks.length }
    // Most readings leave the card as it is.
    if (JSON.stringify(place) !== JSON.stringify(this.place.peek())) this.place.value = place
    if (mark?.id === this.chosen) return
    this.chosen = mark?.id
    this.reason = ''
    this.view.dispatch({ effects: setChosen.of(this.chosen) })
  }
}
