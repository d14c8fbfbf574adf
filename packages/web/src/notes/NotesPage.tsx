// The first page of a library that has no recipes: its notes, the last changed first.
import '../library/library.css'
import { folderOf } from '@stockpot/core'
import { SearchX } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { withQuery } from '../connection/api.ts'
import { files, places } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { More } from '../design/More.tsx'
import { Page } from '../design/Page.tsx'
import { SearchBox } from '../design/SearchBox.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { useSettled } from '../design/useSettled.ts'
import { timeAgo } from '../design/wording.ts'
import { usePasteToImport } from '../importing/pasted.ts'
import { folderOnShow, NewMenu } from '../library/create.tsx'
import { FileIcon, Pending } from '../library/FileIcon.tsx'
import { Snippet, searchText } from '../library/search.tsx'
import { displayName } from '../library/tree.ts'
import { address, hrefOf, navigate } from '../shell/router.ts'
import { isNoteAt } from './notes.ts'

const PAGE = 100

function Row({ file, children }: { file: { id: number; path: string }; children: ComponentChildren }): VNode {
  return (
    <li>
      <FileIcon file={file} />
      <a class="listing-text" href={hrefOf(file)}>
        <strong class="clipped">{displayName(file.path)}</strong>
        <span class="soft small">{children}</span>
      </a>
      <Pending count={files.value.get(file.id)?.pending} />
    </li>
  )
}

function Latest(): VNode {
  const [most, setMost] = useState(PAGE)
  // Rows keep their places while others type.
  const notes = useMemo(() => {
    const all = [...files.peek().values()].filter(({ path }) => isNoteAt(path))
    return all.sort((a, b) => b.updated_at.localeCompare(a.updated_at) || a.id - b.id)
  }, [places.value])
  return (
    <>
      <ul class="listing card" aria-label="Notes">
        {notes.slice(0, most).map((file) => (
          <Row key={file.id} file={file}>
            {[folderOf(file.path), timeAgo((files.value.get(file.id) ?? file).updated_at)].filter(Boolean).join(' · ')}
          </Row>
        ))}
      </ul>
      {notes.length > most && <More shown={most} onMore={() => setMost(most + PAGE)} />}
    </>
  )
}

function Found({ query }: { query: string }): VNode {
  const { value: hits, error, reload } = useAnswer((signal) => searchText(query, PAGE, signal), [query])
  if (error) return <Failed error={error} retry={reload} />
  if (!hits) return <Loading />
  if (hits.length === 0) {
    return (
      <Empty icon={SearchX} title="Nothing matches">
        Try fewer words.
      </Empty>
    )
  }
  return (
    <>
      <ul class="listing card" aria-label="Found">
        {hits.map((hit) => (
          <Row key={hit.id} file={hit}>
            <Snippet hit={hit} />
          </Row>
        ))}
      </ul>
      {hits.length === PAGE && <p class="small soft">These are the best {PAGE}. Add a word to find others.</p>}
    </>
  )
}

export function NotesPage(): VNode {
  usePasteToImport(folderOnShow)
  const asked = address.value.searchParams.get('q') ?? ''
  const [typed, setTyped] = useState(asked)
  const query = useSettled(typed.trim())
  useEffect(() => {
    if (query !== asked) navigate(withQuery('/', { q: query }), { replace: true })
  }, [query])
  useEffect(() => {
    if (asked !== query) setTyped(asked)
  }, [asked])
  return (
    <Page narrow title="Notes" actions={<NewMenu />}>
      <search class="stack library-filters screen-only">
        <SearchBox label="Search notes" value={typed} onValue={setTyped} />
      </search>
      {query ? <Found query={query} /> : <Latest />}
    </Page>
  )
}
