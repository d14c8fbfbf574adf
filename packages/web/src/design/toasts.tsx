import { signal } from '@preact/signals'
import { messageOf } from '@stockpot/core'
import { X } from 'lucide-preact'
import type { VNode } from 'preact'
import { Button, IconButton } from './Button.tsx'

interface Toast {
  text: string
  /** A toast takes the place of one on the same topic, which is its text unless given. */
  topic: string
  failure?: boolean
  action?: { label: string; run(): unknown }
}

const toasts = signal<Toast[]>([])

function dismiss(toast: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== toast)
}

function show(toast: Toast): void {
  toasts.value = [...toasts.value.filter((other) => other.topic !== toast.topic).slice(-2), toast]
  setTimeout(() => dismiss(toast), toast.failure || toast.action ? 12_000 : 4000)
}

export function toast(text: string, action?: Toast['action'], topic = text): void {
  show({ text, action, topic })
}

export function toastFailure(error: unknown): void {
  const text = messageOf(error)
  show({ text, topic: text, failure: true })
}

export function Toasts(): VNode {
  return (
    <div class="toasts screen-only" role="status">
      {toasts.value.map((toast) => (
        <div key={toast.text} class={toast.failure ? 'toast failure' : 'toast'}>
          <p>{toast.text}</p>
          {toast.action && (
            <Button
              look="quiet"
              compact
              once
              onClick={() => {
                dismiss(toast)
                toast.action?.run()
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" compact onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  )
}
