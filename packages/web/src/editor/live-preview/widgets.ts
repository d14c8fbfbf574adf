// What the live preview draws in the place of some text.
import { type EditorView, WidgetType } from '@codemirror/view'
import { h, render } from 'preact'
import { capitalized } from '../../design/wording.ts'
import { calloutLook } from '../../markdown/callouts.ts'
import type { Embed, Formula } from '../../markdown/parts.ts'
import { loadMaths } from '../../markdown/renderers/Rendered.tsx'
import { setBox } from '../text/tasks.ts'

/** Equal to another of its class that shows the same. A click on it moves the caret there, which brings the text back. */
abstract class Shown<Value> extends WidgetType {
  private readonly key: string

  constructor(protected readonly value: Value) {
    super()
    this.key = JSON.stringify(value)
  }

  override eq(other: Shown<Value>): boolean {
    return other.key === this.key
  }

  override ignoreEvent(): boolean {
    return false
  }
}

export class TextWidget extends Shown<string> {
  override toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { textContent: this.value })
  }
}

export class CalloutWidget extends Shown<{ type: string; titled: boolean }> {
  override toDOM(): HTMLElement {
    const { type, titled } = this.value
    const element = Object.assign(document.createElement('span'), { className: 'live-callout-icon' })
    // A view is made while the page around it renders, and one rendering cannot start inside another.
    queueMicrotask(() => render([h(calloutLook(type).icon, null), !titled && ` ${capitalized(type)}`], element))
    return element
  }
}

export class TaskWidget extends Shown<boolean> {
  override toDOM(view: EditorView): HTMLElement {
    const box = Object.assign(document.createElement('input'), { type: 'checkbox', className: 'live-task' })
    Object.assign(box, { checked: this.value, tabIndex: -1, ariaLabel: this.value ? 'Done' : 'To do' })
    box.addEventListener('mousedown', (event) => event.preventDefault())
    box.addEventListener('click', (event) => {
      const at = view.posAtDOM(box)
      const bracket = view.state.sliceDoc(at, view.state.doc.lineAt(at).to).indexOf('[')
      // The box follows the text: it is drawn anew if the change is made.
      event.preventDefault()
      setBox(view, at + bracket + 1, !this.value)
    })
    return box
  }

  override ignoreEvent(): boolean {
    return true
  }
}

export class PictureWidget extends Shown<Pick<Embed, 'width' | 'height'> & { src: string; alt: string }> {
  override toDOM(view: EditorView): HTMLElement {
    const { src, alt, width, height } = this.value
    const picture = Object.assign(new Image(width, height), { src, alt, className: 'live-picture', draggable: false })
    picture.addEventListener('load', () => view.requestMeasure())
    return picture
  }
}

export class MathsWidget extends Shown<Formula> {
  override toDOM(view: EditorView): HTMLElement {
    const { tex, display } = this.value
    const element = Object.assign(document.createElement('span'), { className: 'maths', textContent: tex })
    element.toggleAttribute('data-display', display)
    // While a view is being made `document.head` is hidden, and loading needs it for the style sheet.
    Promise.resolve()
      .then(loadMaths)
      .then(
        ({ drawMaths }) => {
          drawMaths(element, tex, display)
          view.requestMeasure()
        },
        () => element.classList.add('unrendered'),
      )
    return element
  }
}
