// What `stockpot/codemirror` exports. Users get public-types.ts as its types, so each export is checked against that.
import { storeCopiesIn } from '../live/copies.ts'
import * as threads from '../threads/extension.ts'
import * as commands from './commands.ts'
import * as extension from './extension.ts'
import * as places from './places.ts'
import type * as Public from './public-types.ts'
import * as text from './text.ts'

// The page's own databases share this origin.
storeCopiesIn('stockpot-documents')

export const stockpot: typeof Public.stockpot = extension.stockpot
export const acceptSuggestion: typeof Public.acceptSuggestion = commands.settling('accept')
export const rejectSuggestion: typeof Public.rejectSuggestion = commands.settling('reject')
export const withdrawSuggestion: typeof Public.withdrawSuggestion = commands.settling('withdraw')
export const nextSuggestion: typeof Public.nextSuggestion = commands.stepping(1)
export const previousSuggestion: typeof Public.previousSuggestion = commands.stepping(-1)
export const switchSuggesting: typeof Public.switchSuggesting = commands.switchSuggesting
export const undo: typeof Public.undo = commands.travelling('undo')
export const redo: typeof Public.redo = commands.travelling('redo')
export const startComment: typeof Public.startComment = threads.startComment
export const documentText: typeof Public.documentText = text.documentText
export const forgetDocuments: typeof Public.forgetDocuments = places.forgetDocuments
