import './few.css'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'

interface FewProps<T> {
  items: T[]
  /** How many show at first. */
  first: number
  children(item: T): ComponentChildren
}

/** The start of a list that may be long, with a button for more. */
export function Few<T>({ items, first, children }: FewProps<T>): VNode {
  const [most, setMost] = useState(first)
  return (
    <>
      {items.slice(0, most).map(children)}
      {items.length > most && (
        <Button look="quiet" class="few-more" once onClick={() => setMost(most * 3)}>
          Show more of the other {(items.length - most).toLocaleString('en')}
        </Button>
      )}
    </>
  )
}
