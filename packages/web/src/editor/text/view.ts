import { standardKeymap } from '@codemirror/commands'
import { search, searchKeymap } from '@codemirror/search'
import { EditorState, type Extension, Prec } from '@codemirror/state'
import { EditorView, keymap, placeholder } from '@codemirror/view'
import { folderOf } from '@stockpot/core'
import type { LiveDocument } from '@stockpot/editor'
import { toastFailure } from '../../design/toasts.tsx'
import { importFiles } from '../../library/importing.tsx'
import { dropped } from '../../library/picked.ts'
import { withAdoptedStyles } from './adopted-styles.ts'
import { linkCompletion } from './completion.ts'
import { highlighting, type Syntax, syntaxOf } from './highlighting.ts'
import { links } from './links.ts'

const HINTS: Record<Syntax, string> = {
  cooklang: 'One step to a paragraph. Mark an @ingredient{200%g}, a #pan{} and a timer ~{10%minutes}.',
  markdown: 'Start writing. Type [[ to link to another file.',
  plain: 'Start writing.',
}

export function writing(live: LiveDocument): Extension {
  return [
    placeholder(HINTS[syntaxOf(live.path)]),
    EditorView.contentAttributes.of({ autocapitalize: 'sentences' }),
    EditorView.domEventHandlers({
      drop({ dataTransfer }) {
        if (!dataTransfer?.files.length) return false
        dropped(dataTransfer).then((picked) => importFiles(picked, folderOf(live.path)), toastFailure)
        return true
      },
    }),
  ]
}

/** For those who may not write. `onAttempt` hears what they tried to put in place of the selection. */
export function readOnly(onAttempt: (text: string) => void): Extension {
  const attempt = (text: string): true => {
    onAttempt(text)
    return true
  }
  return [
    EditorState.readOnly.of(true),
    placeholder('This document is empty.'),
    EditorView.contentAttributes.of({ inputmode: 'none' }),
    Prec.highest([
      keymap.of(['Backspace', 'Delete'].map((key) => ({ key, run: () => attempt('') }))),
      EditorView.domEventHandlers({
        beforeinput: ({ inputType, data }) => (inputType === 'insertText' ? attempt(data ?? '') : true),
        paste: ({ clipboardData }) => attempt(clipboardData?.getData('text/plain') ?? ''),
      }),
    ]),
  ]
}

export function createView(live: LiveDocument, text: string, more: Extension): EditorView {
  const extensions = [
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'Text', tabindex: '0' }),
    // Outside the role's extensions: its pending timers throw if it is removed when a writer becomes a reader.
    linkCompletion(() => live.path),
    more,
    highlighting(syntaxOf(live.path), text.length),
    links(() => live.path),
    search({ top: true }),
    // Commands that move text about, such as swapping two characters or lines, would carry delimiters with them.
    keymap.of([...searchKeymap, ...standardKeymap.filter(({ mac }) => mac !== 'Ctrl-t')]),
  ]
  return withAdoptedStyles(() => new EditorView({ doc: text, extensions }))
}
