import { signal } from '@preact/signals'
import { messageOf } from '@stockpot/core'
import { X } from 'lucide-preact'
import type { VNode } from 'preact'
import { Button, IconButton } from './Button.tsx'

interface Toast {
  text: string
  failure?: boolean
  action?: { label: string; run(): unknown }
}

const toasts = signal<Toast[]>([])

function dismiss(toast: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== toast)
}

function show(toast: Toast): void {
  toasts.value = [...toasts.value.filter((other) => other.text !== toast.text).slice(-2), toast]
  setTimeout(() => dismiss(toast), toast.failure || toast.action ? 12_000 : 4000)
}

export function toast(text: string, action?: Toast['action']): void {
  show({ text, action })
}

export function toastFailure(error: unknown): void {
  show({ text: messageOf(error), failure: true })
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
