// It only shows. The host's credential is the model's, so deciding is left to the person's own sign-in in the web app.
import { isRecipePath, isRefusal, type Suggested, type SuggestionsCardData } from '@stockpot/core'
import { ExternalLink } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { useAnswer } from '../connection/useAnswer.ts'
import { LinkButton } from '../design/Button.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { Byline, DocumentLink } from '../review/Byline.tsx'
import { Few } from '../review/Few.tsx'
import { FoldBody } from '../review/FoldBody.tsx'
import { type Fold, foldSuggestions } from '../review/folding.ts'
import { countDocuments } from '../review/groups.ts'
import { NewRecipeView } from '../review/NewRecipeView.tsx'
import { Outcome, SuggestionBody } from '../review/SuggestionBody.tsx'
import { TimerTray } from '../timers/TimerTray.tsx'
import { loadData, webUrl } from './host.ts'

const CARDS_AT_FIRST = 4

function Shown({ fold, data }: { fold: Fold; data: SuggestionsCardData }): VNode {
  const [first] = fold.suggestions
  const isWhole = data.new_files.includes(first.id)
  return (
    <article class="suggestion">
      <Byline suggestion={first}>{countDocuments(fold.suggestions) === 1 && <DocumentLink to={first} />}</Byline>
      {fold.kind === 'single' ? (
        <SuggestionBody suggestion={first.note === data.note ? { ...first, note: null } : first} wholeFile={isWhole}>
          {isWhole && isRecipePath(first.path) && (
            <NewRecipeView suggestion={first} parse={(draft, signal) => loadData({ draft }, signal)} />
          )}
        </SuggestionBody>
      ) : (
        <FoldBody fold={{ ...fold, kind: fold.kind }} />
      )}
      {first.status !== 'pending' && <Outcome suggestion={first} />}
    </article>
  )
}

function Decide({ suggested }: { suggested: Suggested }): VNode {
  if (!webUrl.value) {
    return (
      <p class="soft small">
        To decide, run <code>stockpot review</code>, or start <code>stockpot serve</code> and open the inbox.
      </p>
    )
  }
  return (
    <div class="row">
      <LinkButton
        look="primary"
        icon={ExternalLink}
        href={'id' in suggested ? `/d/${suggested.document_id}` : `/inbox?set=${suggested.change_set}`}
      >
        Decide in Stockpot
      </LinkButton>
      <span class="soft small">Nothing changes until someone accepts.</span>
    </div>
  )
}

export function SuggestionsCard({ suggested }: { suggested: Suggested }): VNode {
  const { value, error, reload } = useAnswer((signal) => loadData<SuggestionsCardData>(suggested, signal), [])
  useEffect(() => {
    // The person comes back from deciding.
    const unmounted = new AbortController()
    for (const type of ['focus', 'visibilitychange'])
      addEventListener(type, () => document.hidden || reload(), { signal: unmounted.signal })
    return () => unmounted.abort()
  }, [])

  if (isRefusal(error, 'not_found') || value?.suggestions.length === 0)
    return <p class="host-card-aside">This suggestion is no longer here.</p>
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  return (
    <>
      {value.title && (
        <header>
          <h1>{value.title}</h1>
          {value.note && <p class="soft">{value.note}</p>}
        </header>
      )}
      <Few items={foldSuggestions(value.suggestions)} first={CARDS_AT_FIRST}>
        {(fold) => <Shown key={fold.key} fold={fold} data={value} />}
      </Few>
      {value.has_more && <p class="soft small">The set has more changes than show here.</p>}
      {(value.has_more || value.suggestions.some(({ status }) => status === 'pending')) && (
        <Decide suggested={suggested} />
      )}
      {value.new_files.length > 0 && <TimerTray />}
    </>
  )
}
