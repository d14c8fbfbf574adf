import { type LineRole, lineRoles, type TextLine } from '@stockpot/cooklang'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'

interface SourceLinesProps {
  source: string
  lines: TextLine[]
  onSource(source: string): void
  onRole(line: number, role: LineRole): void
}

const names: Record<TextLine['role'], string> = {
  title: 'Title',
  description: 'About',
  ingredient: 'Ingredient',
  step: 'Step',
  note: 'Note',
  omitted: 'Leave out',
  group: 'Heading',
  section: 'Heading',
  label: 'Label',
}

/** The pasted text, a line at a time, with what each was taken for. */
export function SourceLines({ source, lines, onSource, onRole }: SourceLinesProps): VNode {
  // A line that is emptied in order to be typed afresh must stay.
  const [focused, setFocused] = useState<number>()
  const written = source.split('\n')
  const byNumber = new Map(lines.map((line) => [line.number, line]))
  const row = (text: string, index: number): VNode | false => {
    const number = index + 1
    const line = byNumber.get(number)
    const chosen = lineRoles.find((role) => role === line?.role)
    return (
      (line !== undefined || number === focused) && (
        <li key={number} class={line?.doubt ? 'source-line doubtful' : 'source-line'}>
          <select
            aria-label={`What line ${number} is`}
            value={chosen ?? ''}
            onChange={(event) => onRole(number, event.currentTarget.value as LineRole)}
          >
            {!chosen && <option value="">{line && names[line.role]}</option>}
            {lineRoles.map((role) => (
              <option key={role} value={role}>
                {names[role]}
              </option>
            ))}
          </select>
          <textarea
            aria-label={`Line ${number}`}
            aria-describedby={line?.doubt && `doubt-${number}`}
            rows={Math.ceil(text.length / 32) || 1}
            value={text}
            onFocus={() => setFocused(number)}
            onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && event.preventDefault()}
            onInput={(event) =>
              onSource(written.with(index, event.currentTarget.value.replaceAll('\n', ' ')).join('\n'))
            }
          />
          {line?.doubt && (
            <p class="source-doubt small">
              <span id={`doubt-${number}`}>{line.doubt}</span>
              {chosen && (
                <Button compact onClick={() => onRole(number, chosen)}>
                  It is right
                </Button>
              )}
            </p>
          )}
        </li>
      )
    )
  }
  return <ol class="source-lines card">{written.map(row)}</ol>
}
