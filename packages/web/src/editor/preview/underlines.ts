// Loaded only for a recipe, since a note has no problems to show.
export { nextDiagnostic, setDiagnostics } from '@codemirror/lint'
