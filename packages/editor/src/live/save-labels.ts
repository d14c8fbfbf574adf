import type { SaveState } from './LiveDocument.ts'

export const SAVE_LABELS: Record<SaveState, string> = {
  connecting: 'Connecting…',
  saving: 'Saving…',
  saved: 'Saved',
  offline: 'Offline',
  kept: 'Kept on this device',
  unsaved: 'Not saved: keep this tab open',
  refused: 'Suggestion not saved',
}
