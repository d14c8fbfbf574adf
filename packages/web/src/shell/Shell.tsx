import './shell.css'
import { CloudOff, PanelLeft } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { online } from '../connection/api.ts'
import { followChanges } from '../connection/feed.ts'
import { Modal, OpenDialog } from '../design/Dialog.tsx'
import { Failed } from '../design/states.tsx'
import { UnsentEdits } from '../editor/unsent/UnsentEdits.tsx'
import { DropTarget } from '../library/DropTarget.tsx'
import { useSwitcherKeys } from '../library/QuickSwitcher.tsx'
import { useShoppingInBackground } from '../shopping/background.ts'
import { TimerTray } from '../timers/TimerTray.tsx'
import { address } from './router.ts'
import { pageAt } from './routes.tsx'
import { Sections, Sidebar } from './Sidebar.tsx'
import { usePhone } from './usePhone.ts'
import { useScrollMemory } from './useScrollMemory.ts'

function CurrentPage(): VNode {
  const [error, reset] = useErrorBoundary((error) => reportError(error))
  useEffect(() => error && reset(), [address.value])
  return error ? <Failed error={error} retry={() => location.reload()} /> : pageAt(address.value)
}

function TabBar(): VNode {
  const [open, setOpen] = useState(false)
  useLayoutEffect(() => setOpen(false), [address.value])
  return (
    <>
      <nav class="tab-bar screen-only" aria-label="Sections">
        <button type="button" class="section" aria-haspopup="dialog" onClick={() => setOpen(true)}>
          <PanelLeft />
          <span>Library</span>
        </button>
        <Sections />
      </nav>
      {open && (
        <Modal label="Library" class="drawer" onClose={() => setOpen(false)}>
          <Sidebar onClose={() => setOpen(false)} />
        </Modal>
      )}
    </>
  )
}

export function Shell({ audience }: { audience: string }): VNode {
  const phone = usePhone()
  const main = useRef<HTMLElement>(null)
  useScrollMemory(main)
  useSwitcherKeys()
  useShoppingInBackground()
  useLayoutEffect(() => {
    const stop = new AbortController()
    void followChanges(audience, stop.signal)
    return () => stop.abort()
  }, [audience])

  return (
    <div class="shell">
      <button type="button" class="button skip screen-only" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      {!phone && <Sidebar />}
      <div class="shell-column">
        <div role="status" class="screen-only">
          {!online.value && (
            <p class="offline">
              <CloudOff /> Offline. Documents that you have opened here still work.
            </p>
          )}
        </div>
        <UnsentEdits />
        <main ref={main} tabIndex={-1}>
          <CurrentPage />
        </main>
        <TimerTray />
        {phone && <TabBar />}
      </div>
      <OpenDialog />
      <DropTarget />
    </div>
  )
}
