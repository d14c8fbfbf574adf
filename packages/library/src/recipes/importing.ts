export { Imports } from '../importing/imports.ts'
