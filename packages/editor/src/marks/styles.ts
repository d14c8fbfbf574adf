// How suggestions and other people's cursors look.
import type { Extension } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import { added, adoptStyles, agent, font, notice, removed, surface } from '../styles.ts'

function washOf(name: string, colour: string): string {
  return `var(--stockpot-${name}-wash, color-mix(in srgb, ${colour} 16%, ${surface}))`
}

const STYLES = `
:where(.cm-editor) .editor-side {
  padding: 0.12em 0;
  border-radius: 3px;
  box-decoration-break: clone;

  &:is(del) {
    --wash: ${washOf('removed', removed)};
    color: ${removed};
    text-decoration-thickness: 1px;
  }

  &:is(ins) {
    --wash: ${washOf('added', added)};
    color: ${added};
    text-decoration: none;

    & .editor-word {
      text-decoration: underline 1px;
      text-underline-offset: 0.25em;
    }
  }

  &:is(del, ins) {
    background: color-mix(in srgb, var(--wash) 45%, ${surface});

    & span {
      color: inherit;
      font-weight: inherit;
    }
  }

  &:is(del, ins).quiet {
    background: var(--wash);
  }

  &.chosen {
    box-shadow: 0 0 0 1px color-mix(in srgb, currentColor 35%, transparent);
  }

  &:is(del, ins) .editor-word {
    padding: 0.12em 0;
    border-radius: 3px;
    background: color-mix(in srgb, currentColor 9%, var(--wash));
    font-weight: 650;
  }
}

:where(.cm-editor) .editor-delimiter {
  padding-left: 4px;
}

:where(.cm-editor) .editor-label {
  display: inline-block;
  max-width: min(20rem, 90%);
  margin: 0 0.2em;
  padding: 0 0.6em;
  overflow: hidden;
  border-radius: 0.8em 0.8em 0.8em 0.15em;
  background: ${washOf('agent', agent)};
  color: ${agent};
  font: 500 0.8125rem / 1.7 ${font};
  text-overflow: ellipsis;
  vertical-align: middle;
  white-space: nowrap;

  &.damaged {
    border-radius: 0.8em;
    background: ${washOf('notice', notice)};
    color: ${notice};
  }
}

:where(.cm-editor) .editor-cursors {
  pointer-events: none;
}

:where(.cm-editor) .editor-selection {
  background: color-mix(in srgb, var(--collaborator) 18%, transparent);
}

:where(.cm-editor) .editor-caret {
  margin-left: -1px;
  border-left: 2px solid var(--collaborator);

  & > span {
    position: absolute;
    bottom: 100%;
    left: -2px;
    max-width: 8rem;
    padding: 0 0.35em;
    overflow: hidden;
    border-radius: 4px 4px 4px 0;
    background: color-mix(in srgb, var(--collaborator) 32%, ${surface});
    font: 600 0.7rem / 1.25 ${font};
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  &.leftward > span {
    right: 0;
    left: auto;
    border-radius: 4px 4px 0;
  }
}
`

export const markStyles: Extension = ViewPlugin.define((view) => {
  adoptStyles(view.root, STYLES)
  return {}
})
