import type { Diagnostic } from '@codemirror/lint'
import type { EditorView } from '@codemirror/view'
import { CircleAlert, Info } from 'lucide-preact'
import type { VNode } from 'preact'

/** The worst problem in words, for fingers and keys, which cannot hover over an underline. */
export function Problems({ view, problems }: { view: EditorView; problems: Diagnostic[] }): VNode | null {
  const worst = problems.find(({ severity }) => severity === 'error') ?? problems[0]
  if (!worst) return null
  const { doc } = view.state
  const show = async (): Promise<void> => {
    const { nextDiagnostic } = await import('./underlines.ts')
    nextDiagnostic(view)
    view.focus()
  }
  return (
    <button type="button" class={`editor-problems ${worst.severity}`} title="Go to the next problem" onClick={show}>
      {worst.severity === 'error' ? <CircleAlert /> : <Info />}
      <span>
        Line {doc.lineAt(Math.min(worst.from, doc.length)).number}: {worst.message}
        {problems.length > 1 && ` (${problems.length - 1} more)`}
      </span>
    </button>
  )
}
