import './editor.css'
import './text.css'
import { extensionOf, isMenuPath, nameOf, shapesNotice } from '@stockpot/core'
import { announce, copyName, isUndeliverable, type LiveDocument, openDocument } from '@stockpot/editor'
import {
  CalendarDays,
  CircleAlert,
  CloudOff,
  CodeXml,
  CookingPot,
  History,
  Keyboard,
  MessagesSquare,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useState } from 'preact/hooks'
import { isRecipeAt, useFileField } from '../connection/files.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { currentSession, may } from '../connection/session.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { Menu } from '../design/Menu.tsx'
import { useTitle } from '../design/Page.tsx'
import { Empty, Loading } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { fileActions } from '../library/actions.tsx'
import { isNoteAt } from '../notes/notes.ts'
import { navigate } from '../shell/router.ts'
import { usePhone } from '../shell/usePhone.ts'
import { DocumentHead } from './DocumentHead.tsx'
import { EditorLayout, type OpenFile } from './EditorLayout.tsx'
import { showKeys } from './keys.tsx'
import { showsSource } from './live-preview/mode.ts'
import { Missing } from './Missing.tsx'
import { Collaborators, SaveIndicator } from './Status.tsx'
import { server } from './server.ts'

function showThreads(id: number): void {
  import('../threads/DocumentThreads.tsx').then((threads) => threads.showThreads(id), toastFailure)
}

function Refused({ live, reopen }: { live: LiveDocument; reopen(): void }): VNode {
  const fatalClose = live.connection.fatalClose.value
  const offered = isUndeliverable(live.name)
  // With the refused edits set aside or discarded, the server's text opens again.
  useEffect(() => {
    if (fatalClose?.setAside || (live.unsent.value && !offered)) reopen()
  }, [offered])
  const title = fatalClose?.gone ? 'This document is not here' : 'The server closed this document'
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title={title} actions={<Button onClick={reopen}>Try again</Button>}>
        {plainMessage(fatalClose?.reason ?? '')}{' '}
        {offered && 'Get the text of your edits above. Once you discard them, the document opens without them.'}
      </Empty>
    </div>
  )
}

function NotOnlyText({ live }: { live: LiveDocument }): VNode {
  const remove = may('recipes:write') && (
    <Button onClick={() => live.removeEmbeds()}>Remove it and keep the text</Button>
  )
  return (
    <Empty icon={CircleAlert} title="This document holds more than text" actions={remove}>
      Another program has embedded something in it that this editor cannot show. It opens once someone who may write has
      removed that.
    </Empty>
  )
}

function OtherShapes({ live }: { live: LiveDocument }): VNode | null {
  const shapes = live.otherShapes.value
  if (shapes.length === 0) return null
  return (
    <p class="editor-problems" role="status">
      <CircleAlert /> This document {shapesNotice(shapes)} That content does not show here, to agents or in files.
    </p>
  )
}

function Body({ live, file, reopen }: { live: LiveDocument; file: OpenFile; reopen(): void }): VNode {
  if (live.connection.fatalClose.value) return <Refused live={live} reopen={reopen} />
  if (live.hasEmbeds.value) return <NotOnlyText live={live} />
  // A new extension is a new language.
  if (live.ready.value)
    return <EditorLayout key={`${extensionOf(file.path)} ${isRecipeAt(file.path)}`} live={live} file={file} />
  if (live.connection.state.value === 'offline') {
    return (
      <Empty icon={CloudOff} title="No connection">
        This device has no copy of this document yet. It opens by itself once Stockpot can be reached.
      </Empty>
    )
  }
  return <Loading />
}

function OpenDocument({ file }: { file: OpenFile }): VNode | null {
  const { id, path } = file
  const session = currentSession()
  const phone = usePhone()
  const [attempt, setAttempt] = useState(0)
  const [live, setLive] = useState<LiveDocument>()
  useLayoutEffect(() => {
    const { live, release } = openDocument(server, copyName(session, id), path)
    setLive(live)
    return () => {
      live.awareness.setLocalState(null)
      release()
    }
  }, [attempt])
  useEffect(() => live && announce(live.awareness, session.principal), [live, session.principal.name])
  if (!live) return null
  live.path = path
  const history = `/d/${id}/history`
  const sourceSwitch = {
    label: showsSource.value ? 'Hide the source' : 'Show the source',
    icon: CodeXml,
    run: () => (showsSource.value = !showsSource.peek()),
  }
  const ended = live.connection.fatalClose.value !== undefined
  return (
    <>
      <DocumentHead file={file} status={!ended && <SaveIndicator live={live} />}>
        <Collaborators live={live} />
        {isRecipeAt(path) && (
          <LinkButton icon={CookingPot} compact href={`/r/${id}`}>
            Recipe
          </LinkButton>
        )}
        {isMenuPath(path) && (
          <LinkButton icon={CalendarDays} compact href={`/plan/${id}`}>
            Plan
          </LinkButton>
        )}
        {!phone && (
          <LinkButton icon={History} compact href={history}>
            History
          </LinkButton>
        )}
        <Menu
          label="More"
          items={[
            phone
              ? { label: 'History', icon: History, run: () => navigate(history) }
              : { label: 'Keys', icon: Keyboard, run: showKeys },
            ...(phone && isNoteAt(path) ? [sourceSwitch] : []),
            { label: 'All comments', icon: MessagesSquare, run: () => showThreads(id) },
            ...fileActions(file),
          ]}
        />
      </DocumentHead>
      <OtherShapes live={live} />
      <Body key={live.doc.guid} live={live} file={file} reopen={() => setAttempt(attempt + 1)} />
    </>
  )
}

export function DocumentPage({ id }: { id: number }): VNode {
  const [path, kind] = [useFileField(id, 'path'), useFileField(id, 'kind')]
  const proposed = useFileField(id, 'proposed')
  useTitle(path && nameOf(path))
  const file = path !== undefined && kind === 'document' && { id, path, proposed }
  return <div class="editor">{file ? <OpenDocument file={file} /> : <Missing />}</div>
}
