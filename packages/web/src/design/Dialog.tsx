import { signal } from '@preact/signals'
import { messageOf } from '@stockpot/core'
import { X } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button, IconButton } from './Button.tsx'
import { Notice } from './states.tsx'

interface ModalProps {
  label: string
  class: string
  /** A press on the backdrop does not close it. */
  persistent?: boolean
  onClose(): void
  children: ComponentChildren
}

/** A bare modal, open while it is rendered. Escape and a press on the backdrop close it. */
export function Modal({ label, persistent, onClose, children, ...rest }: ModalProps): VNode {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const opener = document.activeElement
    const dialog = ref.current
    dialog?.showModal()
    return () => {
      dialog?.close()
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true })
    }
  }, [])
  const pressed = useRef(false)
  // A double click that opens a dialog must not also answer or close it.
  const ignoreOpeningClick = (event: MouseEvent): void => {
    pressed.current ||= event.detail === 1
    if (pressed.current || event.detail === 0) return
    event.preventDefault()
    event.stopPropagation()
  }
  const closeFromBackdrop = ({ target, clientX: x, clientY: y }: MouseEvent): void => {
    if (persistent || !pressed.current || !ref.current || target !== ref.current) return
    const box = ref.current.getBoundingClientRect()
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) onClose()
  }
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onClose={onClose}
      onMouseDownCapture={ignoreOpeningClick}
      onClickCapture={ignoreOpeningClick}
      onMouseDown={closeFromBackdrop}
      {...rest}
    >
      {children}
    </dialog>
  )
}

interface DialogProps extends Pick<ModalProps, 'persistent'> {
  title: string
  onClose(): void
  children: ComponentChildren
}

export function Dialog({ title, persistent, onClose, children }: DialogProps): VNode {
  return (
    <Modal label={title} class="dialog" persistent={persistent} onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      {children}
    </Modal>
  )
}

interface FormDialogProps extends DialogProps {
  /** The label of the button that submits. */
  action: string
  danger?: boolean
  /** The dialog closes when this resolves. If it throws, the dialog shows why and keeps what was typed. */
  onSubmit(): unknown
}

export function FormDialog({ title, action, danger, onSubmit, onClose, children }: FormDialogProps): VNode {
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault()
    setBusy(true)
    try {
      await onSubmit()
      onClose()
    } catch (error) {
      setFailure(messageOf(error))
      setBusy(false)
    }
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        {failure && <Notice failure>{failure}</Notice>}
        <div class="row dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} disabled={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}

const shown = signal<{ key: number; content: VNode }>()
let opened = 0

/** Shows a dialog from anywhere, in place of any that is open. */
export function openDialog(render: (close: () => void) => VNode): void {
  const key = ++opened
  const close = (): void => {
    if (shown.value?.key === key) shown.value = undefined
  }
  shown.value = { key, content: render(close) }
}

/** Asks before doing something that is hard to take back. */
export function confirmThen(question: Omit<FormDialogProps, 'onClose' | 'children'> & { text: string }): void {
  openDialog((close) => (
    <FormDialog {...question} onClose={close}>
      <p>{question.text}</p>
    </FormDialog>
  ))
}

export function OpenDialog(): VNode | null {
  return shown.value ? <div key={shown.value.key}>{shown.value.content}</div> : null
}
