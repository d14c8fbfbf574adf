import { added, font, ink, line, soft, surface, wash } from '../styles.ts'

export const PANEL_STYLES = `
.stockpot-panel {
  background: ${surface}; color: ${ink}; font: 0.9rem / 1.45 ${font};
  & [hidden] { display: none; }
  & p { margin: 0; }
  & .stockpot-notice { border-radius: 0; overflow-wrap: anywhere; &:empty { padding: 0; } }
  & textarea { box-sizing: border-box; width: 100%; height: 8rem; margin-top: 0.4rem; }
  & > .stockpot-bar { flex-wrap: wrap; align-items: center; }
  & .stockpot-button[aria-checked="true"] { background: ${wash(added, 14)}; color: ${added}; }
}
.stockpot-saved { flex: 1; padding-left: 0.3rem; color: ${soft}; white-space: nowrap; }
.stockpot-suggestion {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0.4rem 1rem; padding: 0.5rem 0.7rem; border-bottom: 1px solid ${line};
  & > :first-child { flex: 1 1 16rem; max-height: 7rem; overflow-y: auto; overflow-wrap: anywhere; }
  & span { color: ${soft}; }
  & input {
    width: 9rem; min-width: 0; padding: 0 0.5rem; border: 1px solid ${line}; border-radius: 8px;
    background: none; color: inherit; font: inherit;
  }
}
`
