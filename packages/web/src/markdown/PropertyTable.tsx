import { Square, SquareCheck } from 'lucide-preact'
import type { ComponentChild, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { Part } from './parts.ts'
import { useRenderer } from './renderers/useRenderer.ts'

const LONGEST_SHOWN = 20_000

const load = (): Promise<typeof import('./properties.ts')> => import('./properties.ts')

export function PropertyTable({ yaml, render }: { yaml: string; render(part: Part): ComponentChild }): VNode | null {
  const { value: reader, failed } = useRenderer(load)
  const properties = useMemo(() => reader?.readProperties(yaml), [reader, yaml])
  if (!reader && !failed) return null
  if (!properties) {
    return (
      <div>
        <p class="small soft">These properties cannot be read as a table, so they are shown as written.</p>
        <pre>{yaml.length > LONGEST_SHOWN ? `${yaml.slice(0, LONGEST_SHOWN)}…` : yaml}</pre>
      </div>
    )
  }
  return (
    <table class="properties" aria-label="Properties">
      <tbody>
        {properties.map(({ name, values }, row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            <td>
              {values.length === 0 && <span class="soft">Empty</span>}
              {values.map((value, index) => (
                <span key={index} class="property-value">
                  {typeof value === 'boolean' ? (
                    value ? (
                      <SquareCheck role="img" aria-label="Yes" />
                    ) : (
                      <Square role="img" aria-label="No" />
                    )
                  ) : (
                    render(value)
                  )}
                </span>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
