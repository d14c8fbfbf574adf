import { accent, adoptStyles, agent, failure, font, ink, line, notice, soft, surface, wash } from '../styles.ts'

const STYLES = `
.stockpot-thread, .stockpot-composer, .stockpot-bar, .stockpot-offer {
  box-sizing: border-box; color: ${ink}; font: 0.9rem / 1.45 ${font}; white-space: normal;
  & :is(p, blockquote) { margin: 0; }
  & [hidden] { display: none; }
}
.stockpot-commented {
  border-bottom: 2px solid #e0a800b0; background: #f5c51824;
  &.stockpot-active { background: light-dark(#f5c51859, #f5c51833); }
  /* A second tint over a suggestion's would leave its words hard to read. */
  :is(del, ins) &, :is(del, ins) &.stockpot-active { background: none; }
}
.stockpot-button {
  min-width: 2rem; min-height: 2rem; padding: 0 0.6rem; border: 0; border-radius: 8px; background: none; color: ${soft};
  font: inherit; font-weight: 600; cursor: pointer;
  &:hover { background: ${wash(ink, 7)}; color: ${ink}; }
  &.stockpot-primary { background: ${accent}; color: ${surface}; }
  &:disabled { opacity: 0.5; cursor: default; }
  @media (pointer: coarse) { min-width: 2.5rem; min-height: 2.5rem; }
}
.stockpot-avatar {
  display: grid; flex: none; place-items: center; width: 1.5rem; height: 1.5rem; border-radius: 50%;
  background: ${wash(accent, 14)}; color: ${accent}; font-size: 0.75rem; font-weight: 700;
  &.stockpot-agent { background: ${wash(agent, 16)}; color: ${agent}; }
}
.stockpot-thread {
  display: flex; flex-direction: column; gap: 0.55rem; overflow-wrap: anywhere;
  &.stockpot-resolved .stockpot-text { color: ${soft}; }
}
.stockpot-subject {
  color: ${soft}; font-size: 0.8125rem;
  & > blockquote, &:is(p) { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
  & > blockquote { padding-left: 0.55rem; border-left: 3px solid #e0a800b0; }
}
.stockpot-body { position: relative; }
.stockpot-resolve { position: absolute; top: 0.75rem; right: -0.4rem; font-size: 0.8125rem; translate: 0 -50%; }
.stockpot-resolve + * > :first-child > .stockpot-byline { padding-right: 4rem; }
.stockpot-comments {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem;
  & > .stockpot-button { justify-self: start; margin-left: 1.35rem; color: ${accent}; }
}
.stockpot-byline {
  display: flex; align-items: center; gap: 0.45rem; white-space: nowrap;
  & > strong { overflow: hidden; font-weight: 650; text-overflow: ellipsis; }
  & > time { color: ${soft}; font-size: 0.75rem; }
}
.stockpot-text {
  padding-left: 1.95rem; white-space: pre-wrap;
  & > b { color: ${accent}; font-weight: 600; }
}
.stockpot-status { display: grid; gap: 0.3rem; color: ${soft}; font-size: 0.8125rem; &:empty { margin-top: -0.55rem; } }
.stockpot-notice { padding: 0.35rem 0.6rem; border-radius: 8px; background: ${wash('#f5c518', 16)}; color: ${notice}; }
.stockpot-answering { padding-left: 1.95rem; color: ${agent}; }
.stockpot-failure { color: ${failure}; font-size: 0.8125rem; &:empty { display: none; } }
.stockpot-composer {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.4rem;
  & > textarea {
    box-sizing: border-box; width: 100%; max-height: 12rem; padding: 0.4rem 0.65rem; border: 1px solid ${line}; border-radius: 10px;
    background: ${surface}; color: inherit; font: inherit; outline-offset: -1px; resize: none; field-sizing: content;
    &::placeholder { color: ${soft}; }
    /* A phone zooms in on a box with smaller type. */
    @media (pointer: coarse) { font-size: 1rem; }
  }
}
.stockpot-choices:not([hidden]) {
  display: flex; flex-wrap: wrap; gap: 0.4rem;
  & > .stockpot-button { padding-block: 0.3rem; border: 1px solid ${accent}; color: ${accent}; overflow-wrap: anywhere; }
}
.stockpot-actions { display: flex; gap: 0.3rem; }
/* The buttons come with the first word, not with the focus, whose loss would shift what is being clicked. */
:not(.stockpot-new) > .stockpot-composer:not(.stockpot-drafted) > .stockpot-actions { display: none; }
.stockpot-names {
  padding: 0.2rem; border: 1px solid ${line}; border-radius: 10px; background: ${surface};
  & > div { display: flex; align-items: center; gap: 0.5rem; min-height: 2.25rem; padding: 0 0.45rem; border-radius: 7px; cursor: pointer; }
  & > :is([aria-selected="true"], :hover) { background: ${wash(ink, 7)}; }
  & small { flex: none; margin-left: auto; color: ${soft}; }
}
.stockpot-offer {
  & > .stockpot-button { background: ${surface}; color: ${ink}; }
  .cm-editor:not(.cm-focused) & { display: none; }
}
.stockpot-margin {
  flex: none; width: clamp(17rem, 33%, 22rem); overflow: clip;
  & > .stockpot-bar { display: none; }
  & > .stockpot-cards { position: relative; min-height: 100%; }
  & .stockpot-thread {
    position: absolute; right: 1rem; left: 0.9rem; padding: 0.7rem 0.8rem; border: 1px solid ${line}; border-radius: 12px;
    background: ${surface};
  }
  & .stockpot-thread.stockpot-active { z-index: 1; right: 1.4rem; left: 0.5rem; box-shadow: 0 2px 10px #0002; }
  & .stockpot-thread:not(.stockpot-active) {
    cursor: pointer;
    & > .stockpot-composer:not(.stockpot-drafted) { display: none; }
    & .stockpot-text { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 4; }
  }
  & .stockpot-placed:not(.stockpot-new) > :first-child { display: none; }
}
.stockpot-sheet {
  display: flex; flex: none; flex-direction: column; max-height: 62%; border-top: 1px solid ${line}; background: ${surface};
  & > .stockpot-cards { min-height: 0; overflow-y: auto; }
  & .stockpot-thread { padding: 0 1rem 0.8rem; outline-offset: -2px; }
}
.stockpot-bar {
  display: flex; flex: none; padding: 0.2rem 0.4rem;
  & > .stockpot-title { flex: 1; text-align: left; }
  & > span { font-size: 1.25rem; }
  & > .stockpot-alone > :not(:last-child) { display: none; }
}
@media print { .stockpot-margin, .stockpot-sheet { display: none; } }
`

export function adoptThreadStyles(root: DocumentOrShadowRoot): void {
  adoptStyles(root, STYLES)
}
