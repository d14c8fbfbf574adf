// Loaded only once someone asks who wrote the text.
export { authorship } from '@stockpot/editor'
