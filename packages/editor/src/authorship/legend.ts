import { EditorView, type Panel } from '@codemirror/view'
import { authorshipField, creditAtCaret, describeCredit } from './field.ts'

/** People's hues come first, and agents' are all near violet. Beyond these, hues are shared. */
export const hues = { person: [205, 42, 140, 5, 178, 85], agent: [268, 312, 238] }

export const tintTheme = EditorView.baseTheme({
  '.stockpot-tint': { borderRadius: '2px', background: 'hsl(var(--stockpot-hue) 75% 55% / 0.22)' },
  // Colour alone must not be what tells an agent from a person.
  '.stockpot-tint-agent': { borderBottom: '2px dotted hsl(var(--stockpot-hue) 60% 58%)' },
  '.stockpot-tint-unknown': { background: 'repeating-linear-gradient(135deg, #8883 0 2px, transparent 2px 6px)' },
  ...Object.fromEntries(
    [...hues.person, ...hues.agent].map((hue) => [`.stockpot-hue-${hue}`, { '--stockpot-hue': `${hue}` }]),
  ),
  '.stockpot-legend': {
    display: 'flex',
    flexWrap: 'wrap',
    gap: '0.2rem 0.5rem',
    maxHeight: '6rem',
    padding: '0.45rem 1rem',
    overflowY: 'auto',
    font: '0.8125rem / 1.5 var(--stockpot-font, system-ui, sans-serif)',
  },
  '.stockpot-legend > span': { padding: '0 0.4rem' },
  '.stockpot-legend > p': { flex: '1 0 100%', margin: '0', color: 'var(--stockpot-soft, inherit)' },
})

/** Names each tint, and says who wrote the text at the caret, since a phone has no tooltips. */
export function legendPanel(view: EditorView): Panel {
  const dom = document.createElement('section')
  dom.className = 'stockpot-legend'
  dom.ariaLabel = 'Who wrote this'
  const status = document.createElement('p')
  status.role = 'status'
  let shown: unknown = null
  const update = ({ state }: Pick<EditorView, 'state'>): void => {
    const { legend, failure } = state.field(authorshipField)
    if (legend !== shown) {
      const names = (legend ?? []).map(({ name, tint }) =>
        Object.assign(document.createElement('span'), { className: tint, textContent: name }),
      )
      dom.replaceChildren(...names, status)
      shown = legend
    }
    const credit = creditAtCaret(state)
    const idle = legend ? 'Put the cursor in a passage to see who wrote it.' : 'Finding out who wrote this…'
    const text = failure ?? (credit ? `${describeCredit(credit)}.` : idle)
    if (status.textContent !== text) status.textContent = text
  }
  update(view)
  return { dom, top: true, update }
}
