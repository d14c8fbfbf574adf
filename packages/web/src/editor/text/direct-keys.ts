// The browser puts a typed character into the page, and the editor then reads the line back to learn what has changed.
// For a plain key of a real keyboard the change is known beforehand, so the editor makes it itself. Everything else is
// left to the browser: composing, dead keys, accent menus, dictation, and the corrections of a touch screen's keyboard.
import { EditorView, ViewPlugin } from '@codemirror/view'

class DirectKeys {
  /** The key that is down, until it has been typed. */
  key: string | undefined
  /** The browser's own menus offer Undo only once it has made an edit itself, so the first key is left to it. */
  private isFirst = true
  private readonly touchScreen = matchMedia('(pointer: coarse)')

  type(event: InputEvent, view: EditorView): boolean {
    const { key } = this
    const { state } = view
    this.key = undefined
    const isPlain = event.inputType === 'insertText' && event.data === key && event.cancelable && !event.isComposing
    if (!isPlain || this.touchScreen.matches || view.compositionStarted) return false
    if (state.readOnly || !state.selection.main.empty || state.facet(EditorView.inputHandler).length > 0) return false
    if (this.isFirst) {
      this.isFirst = false
      return false
    }
    view.dispatch(state.replaceSelection(key), { userEvent: 'input.type', scrollIntoView: true })
    return true
  }
}

export const directKeys = ViewPlugin.fromClass(DirectKeys, {
  eventObservers: {
    keydown({ key }) {
      this.key = key
    },
  },
  eventHandlers: {
    beforeinput(event, view) {
      return this.type(event, view)
    },
  },
})
