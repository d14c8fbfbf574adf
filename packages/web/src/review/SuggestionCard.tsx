import { frontMatterEnd, isMenuPath, type SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { isRecipeAt, useFileField } from '../connection/files.ts'
import { lazyPage } from '../shell/lazyPage.tsx'
import { useDiscussion } from '../threads/Discussion.tsx'
import { Byline, DocumentLink } from './Byline.tsx'
import { Decisions } from './Decisions.tsx'
import type { Decided } from './decide.ts'
import { NewRecipe } from './NewRecipe.tsx'
import { Reconsider } from './Reconsider.tsx'
import { isRemark } from './remarks.ts'
import { Outcome, SuggestionBody } from './SuggestionBody.tsx'
import { announce } from './undo.ts'

const PlanChange = lazyPage(async () => (await import('../plan/PlanChange.tsx')).PlanChange)

export interface CardProps {
  /** Names the document and links to it, for use outside its editor. */
  showPath?: boolean
  /** Its buttons wait, as they must while the person's typing has not reached the server. */
  disabled?: boolean
  /** Called once it is decided or withdrawn. */
  onDecided?(decided: Decided): void
  /** Given, a decided card offers to take its decision back, and calls this once it has. */
  onReconsidered?(): void
}

function useWholeFile({ document_id, kind, old, new: text, context, status }: SuggestionInfo): boolean {
  const proposed = useFileField(document_id, 'proposed') === true
  if (kind.startsWith('file_') || old !== '' || context?.before || context?.after) return false
  // A decided one has no context to show that it stood alone, but only a file's start has front matter.
  return status === 'pending' ? proposed : frontMatterEnd(text) > 0 && frontMatterEnd(text) < text.trimEnd().length
}

export function SuggestionCard(props: CardProps & { suggestion: SuggestionInfo }): VNode {
  const { suggestion: given, showPath, disabled, onDecided, onReconsidered } = props
  // The answer to a decision shows at once, and gives way to whatever the parent learns next.
  const [answer, setAnswer] = useState<{ to: SuggestionInfo; decided?: SuggestionInfo }>()
  const suggestion = (answer?.to === given && answer.decided) || given
  const { author, status, path } = suggestion
  const wholeFile = useWholeFile(suggestion)
  const discussion = useDiscussion([suggestion])
  const noun = isRemark(suggestion) ? 'Comment' : 'Suggestion'
  const settle = (decided: Decided): void => {
    setAnswer({ to: given, decided: decided.suggestions[0] })
    announce(decided)
    onDecided?.(decided)
  }
  return (
    <article class="suggestion" aria-label={author ? `${noun} by ${author}` : noun}>
      <Byline suggestion={suggestion}>{showPath && <DocumentLink to={suggestion} />}</Byline>
      <SuggestionBody suggestion={suggestion} wholeFile={wholeFile}>
        {isMenuPath(path) && !isRemark(suggestion) && !suggestion.kind.startsWith('file_') ? (
          <PlanChange suggestion={suggestion} wholeFile={wholeFile} />
        ) : (
          wholeFile && isRecipeAt(path) && <NewRecipe suggestion={suggestion} />
        )}
      </SuggestionBody>
      {status === 'pending' ? (
        <Decisions
          suggestions={[suggestion]}
          object={suggestion.group && 'all its parts'}
          disabled={disabled}
          onDecided={settle}
        >
          {discussion.button}
        </Decisions>
      ) : (
        <div class="row decided">
          <Outcome suggestion={suggestion} />
          {onReconsidered && (
            <div class="row">
              {discussion.button}
              <Reconsider suggestions={[suggestion]} onChanged={onReconsidered} />
            </div>
          )}
        </div>
      )}
      {discussion.threads}
    </article>
  )
}
